"""Settings and a table in; a run, a saved model or statistics out."""

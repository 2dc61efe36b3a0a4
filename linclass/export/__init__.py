"""Results to take away: the tables that the terminal and the report share, and a script."""

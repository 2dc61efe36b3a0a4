"""The guesses on which lessons of formats 1 and 2 rest. They must never change."""

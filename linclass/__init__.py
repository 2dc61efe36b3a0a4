"""Train a linear classifier on your own data and see it learn."""

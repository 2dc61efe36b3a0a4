"""Scores, inference and region views: arrays in, plain data out."""

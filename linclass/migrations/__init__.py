"""Every older stored format, and nothing else. Each is loaded only when one is opened."""

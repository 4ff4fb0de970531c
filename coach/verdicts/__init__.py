"""A run's verdict: when it has one, how it is stored, and its words."""

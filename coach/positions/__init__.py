"""A 4×4 position by itself: its code, its eight orientations, and reading one that a person typed."""

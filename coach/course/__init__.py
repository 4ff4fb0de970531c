"""The course: five lessons, their positions, and the tips that lead to them."""

"""Clubs, challenges and player pages."""

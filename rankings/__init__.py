"""Verified scores and their boards, and each player's totals and Bests."""

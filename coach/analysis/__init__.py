"""Judging moves. It loads Numba, so only the coach's worker and the commands import it."""

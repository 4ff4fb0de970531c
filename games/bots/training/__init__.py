"""Learning the value tables from self-play, by temporal differences.

All randomness comes from one fixed generator and none from a seed's tile list, so the result is repeatable and
is independent of the games that the coach is measured on.
"""

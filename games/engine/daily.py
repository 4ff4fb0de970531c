"""How a date becomes a puzzle."""

from datetime import date, timedelta
from hashlib import sha256

_DAY_ZERO = date(2026, 10, 31)


def puzzle_number(day: date) -> int:
    """The number of that day's puzzle; below 1 before the first."""
    return (day - _DAY_ZERO).days


def puzzle_date(number: int) -> date:
    return _DAY_ZERO + timedelta(days=number)


def daily_seed(day: date, salt: str = "") -> int:
    return int.from_bytes(sha256(f"daily:{salt}:{day.isoformat()}".encode()).digest()[:4], "big")

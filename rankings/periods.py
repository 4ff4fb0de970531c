"""The names of the boards."""

from datetime import UTC, datetime

from games.engine import MODES

PERIODS = {"all": "All time", "month": "This month", "week": "This week"}
PERIOD_MODES = [key for key, mode in MODES.items() if mode.has_rankings and not mode.dated]
_PATTERNS = {"all": "all", "month": "%Y-%m", "week": "%G-W%V"}  # ISO weeks, which start on Monday.


def period_key(mode: str, period: str, moment: datetime) -> str:
    return f"{mode}:{moment.astimezone(UTC).strftime(_PATTERNS[period])}"


def daily_key(puzzle: int) -> str:
    return f"daily:{puzzle}"


def keys_for(mode: str, puzzle: int | None, played_at: datetime) -> list[str]:
    """The boards that a run belongs on."""
    return [daily_key(puzzle)] if puzzle else [period_key(mode, period, played_at) for period in PERIODS]

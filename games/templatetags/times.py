"""Playing times, written as static/js/play/stopwatch.js writes them."""

from django import template

from games.times import Split

register = template.Library()


@register.filter
def as_splits(stored: list[list[int]]) -> list[Split]:
    return [Split(*split) for split in stored]


@register.filter
def duration(milliseconds: int) -> str:
    """Such as 4:07.5, or 1:04:07.5."""
    seconds, tenths = divmod(milliseconds // 100, 10)
    minutes, seconds = divmod(seconds, 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}.{tenths}" if hours else f"{minutes}:{seconds:02}.{tenths}"


@register.filter
def time_gap(milliseconds: int) -> str:
    return ("−" if milliseconds < 0 else "+") + duration(abs(milliseconds))


@register.filter
def has_gaps(stored: list[list[int]]) -> bool:
    """Whether any of its splits had a best to beat."""
    return any(split.gap is not None for split in as_splits(stored))

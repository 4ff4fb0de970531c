"""Time zones as devices name them."""

from functools import cache
from importlib.resources import files


@cache
def _names() -> dict[str, str]:
    # tzdata's own list is the same on every machine, and has the older names that browsers still send.
    names = files("tzdata").joinpath("zones").read_text().split()
    return {name.lower(): name for name in names if name != "Factory"}


def known_zone(name: str) -> str | None:
    """The IANA name, whatever its letter case, or None if there is no such zone."""
    return _names().get(name.strip().lower())

"""The course's positions, all with home at the bottom left."""

import json
from functools import cache
from importlib.resources import files
from typing import Any

TIDY_TILES = (256, 512, 1024)


@cache
def _stored() -> Any:
    return json.loads(files("coach").joinpath("course/positions.json").read_text(encoding="utf-8"))


def tidy_starts(tile: int) -> list[list[int]]:
    """Boards from which to start a guided game, with one of TIDY_TILES in the corner."""
    return list(_stored()["starts"][str(tile)])

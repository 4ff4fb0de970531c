"""The ladder of a Sprint or a Daily: the player's score among the bots'."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from django import template

register = template.Library()

_ALWAYS_SHOWN = {"", "coach", "par"}  # The player's own rung has no bot.


class Rung(NamedTuple):
    bot: str
    score: int
    length: int  # Of its bar, out of 100.


class Ladder(NamedTuple):
    shown: list[Rung]
    folded: list[Rung]


@register.filter
def as_ladder(lines: Sequence[Mapping[str, Any]]) -> Ladder:
    top = max(line["score"] for line in lines) or 1
    rungs = [Rung(line["bot"], line["score"], 100 * line["score"] // top) for line in lines]
    return Ladder(
        shown=[rung for rung in rungs if rung.bot in _ALWAYS_SHOWN],
        folded=[rung for rung in rungs if rung.bot not in _ALWAYS_SHOWN],
    )

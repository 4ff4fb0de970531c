"""What each move from a lesson's position shows and says. No sentence names a direction, so each suits any corner."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from coach.habits.rules import HABITS, HOME_SQUARE, LINES, SMALLEST_IN_CHAIN, SNAKE, chain, keep, known, open_moves
from coach.habits.squares import why_good
from games.engine import Cells, is_locked, slide


class Outcome(NamedTuple):
    """The `Outcome` of static/js/learn/lesson-board.js. The squares to light are those of the board after the move."""

    words: str
    right: bool = False
    good: Sequence[int] = ()
    bad: Sequence[int] = ()
    tile: Sequence[int] = ()  # The square and value of a new tile that makes the point.
    reply: str = ""  # A next move that makes the point.


def broken_habits(cells: Cells, lesson: int) -> dict[str, str]:
    """For each open move, the first habit that rules it out, or "" for a right answer."""
    moves = open_moves(cells)
    broken = dict.fromkeys(moves, "")
    for habit in known(lesson):
        kept = keep(moves, [habit])
        broken |= dict.fromkeys(moves.keys() - kept.keys(), habit)
        moves = kept
    return broken


def outcomes(cells: Cells, lesson: int, habit: str) -> dict[str, Outcome]:
    """`habit` is the one that the position is about."""
    broken = broken_habits(cells, lesson)
    return {
        way: _wrong(cells, way, name, lesson) if name else _right(cells, way, habit) for way, name in broken.items()
    }


def _right(cells: Cells, way: str, habit: str) -> Outcome:
    """The first lesson recommends two directions, so an answer in another says why it is right here."""
    after = slide(cells, way).cells
    if habit == "corner" and way == "R" and after[HOME_SQUARE:] == cells[HOME_SQUARE:]:
        return Outcome(_("Its row is full, so your biggest tile stays in its corner."), right=True, good=SNAKE[:4])
    outcome = _KEPT[habit](after)._replace(right=True)
    if habit == "danger" and way == "U":
        return outcome._replace(words=_("You usually avoid this swipe, but here it is the only safe one."))
    return outcome


def _wrong(cells: Cells, way: str, broken: str, lesson: int) -> Outcome:
    """A move may do all that the question asks, and be wrong only by an earlier lesson. Then that is named."""
    outcome, taught_in = _BROKEN[broken](slide(cells, way).cells), HABITS[broken].lesson
    if taught_in == lesson:
        return outcome
    words = _("Remember lesson %(number)d. %(reason)s") % {"number": taught_in, "reason": outcome.words}
    return outcome._replace(words=words)


def _free(cells: Cells) -> list[int]:
    return [square for square, tile in enumerate(cells) if not tile]


def best_reply(cells: Cells) -> str:
    return max("DL", key=lambda way: slide(cells, way).points)


def _paired(cells: Cells) -> list[int]:
    return why_good("room", cells, best_reply(cells))


def _chained(cells: Cells) -> Sequence[int]:
    return SNAKE[: len(chain(cells))]


def unchained(cells: Cells) -> list[int]:
    return [square for square in SNAKE[len(chain(cells)) :] if cells[square] >= SMALLEST_IN_CHAIN]


def trapped(cells: Cells) -> list[int]:
    """The tiles that lie between two bigger ones."""
    lines = (range(16)[line] for line in LINES)
    triples = (line[first : first + 3] for line in lines for first in (0, 1))
    return sorted({at for before, at, after in triples if 0 < cells[at] < min(cells[before], cells[after])})


def _at_home(after: Cells) -> Outcome:
    return Outcome(_("Your biggest tile is safe in its corner."), good=[HOME_SQUARE])


def _not_at_home(after: Cells) -> Outcome:
    top = after.index(max(after))
    if after[HOME_SQUARE]:
        return Outcome(_("Your biggest tile is not in its corner."), bad=[top])
    return Outcome(_("A new tile can take your corner."), bad=[HOME_SQUARE], tile=(HOME_SQUARE, 2))


def _fourth_direction(after: Cells) -> Outcome:
    words = _("Small tiles can get in behind your big ones.")
    return Outcome(words, bad=[square for square in SNAKE[:4] if not after[square]])


def _most_room(after: Cells) -> Outcome:
    count = after.count(0)
    words = ngettext("%(count)d square is free.", "%(count)d squares are free.", count)
    return Outcome(words % {"count": count}, good=_free(after))


def _less_room(after: Cells) -> Outcome:
    count = after.count(0)
    words = ngettext("Only %(count)d square is free.", "Only %(count)d squares are free.", count)
    return Outcome(words % {"count": count}, bad=_free(after))


def _pairs(after: Cells) -> Outcome:
    count = len(_paired(after)) // 2
    words = ngettext("%(count)d pair is ready to merge.", "%(count)d pairs are ready to merge.", count)
    return Outcome(words % {"count": count}, good=_paired(after), reply=best_reply(after))


def _no_pairs(after: Cells) -> Outcome:
    return Outcome(_("Nothing is ready to merge."))


def _whole_chain(after: Cells) -> Outcome:
    return Outcome(_("Your big tiles form one chain."), good=_chained(after))


def _short_chain(after: Cells) -> Outcome:
    return Outcome(_("A big tile is left out of the chain."), good=_chained(after), bad=unchained(after))


def _in_order(after: Cells) -> Outcome:
    return Outcome(_("Every row and column is in order."), good=[at for at, tile in enumerate(after) if tile])


def _out_of_order(after: Cells) -> Outcome:
    return Outcome(_("A small tile is trapped between bigger ones."), bad=trapped(after))


def _safe(after: Cells) -> Outcome:
    return Outcome(_("Whatever lands, you can still move."), good=_paired(after) or _free(after))


def _game_over(after: Cells) -> Outcome:
    tile = next(tile for tile in (2, 4) if is_locked(tuple(value or tile for value in after)))
    return Outcome(_("One new tile, and the game is over."), bad=_free(after), tile=(after.index(0), tile))


_KEPT: dict[str, Callable[[Cells], Outcome]] = {
    "corner": _at_home,
    "room": _most_room,
    "pairs": _pairs,
    "chain": _whole_chain,
    "zigzag": _in_order,
    "danger": _safe,
}
_BROKEN: dict[str, Callable[[Cells], Outcome]] = {
    "corner": _not_at_home,
    "directions": _fourth_direction,
    "room": _less_room,
    "pairs": _no_pairs,
    "chain": _short_chain,
    "zigzag": _out_of_order,
    "danger": _game_over,
}

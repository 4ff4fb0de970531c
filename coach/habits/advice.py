"""What the habits say about a board, for any home corner and number of lessons known."""

from typing import NamedTuple

from coach.habits.corners import HOME, MIRRORS, Mirror
from coach.habits.rules import LAST_LESSON, SMALLEST_IN_CHAIN, Moves, chain, keep, known, open_moves
from coach.habits.squares import why_bad, why_good
from games.engine import Cells

_COSTLY = ("danger", "corner", "directions", "chain")


class Advice(NamedTuple):
    """The move to make, the habit at stake, and the squares that show it on the present board."""

    direction: str
    habit: str | None
    squares: list[int]


def kept_moves(cells: Cells, corner: str = HOME, lessons: int = LAST_LESSON) -> str:
    """The directions among which a pupil picks by chance. Empty on a locked board."""
    mirror = MIRRORS[corner]
    return "".join(mirror.directions[way] for way in keep(open_moves(mirror.board(cells)), known(lessons)))


def suggest(cells: Cells, corner: str = HOME, lessons: int = LAST_LESSON) -> Advice | None:
    """A kept move, with the last habit that ruled another out, if any did. None on a locked board."""
    mirror = MIRRORS[corner]
    board, decider = mirror.board(cells), None
    if not (moves := open_moves(board)):
        return None
    for habit in known(lessons):
        if len(kept := keep(moves, [habit])) < len(moves):
            moves, decider = kept, habit
    best = next(iter(moves))
    return _advice(mirror, best, decider, why_good(decider, board, best) if decider else [])


def slip(cells: Cells, direction: str, corner: str = HOME, lessons: int = LAST_LESSON) -> Advice | None:
    """If the move is a costly slip, the habit that it breaks and the move that `suggest` gives instead."""
    mirror = MIRRORS[corner]
    board, played = mirror.board(cells), mirror.mirrored_directions[direction]
    moves = open_moves(board)
    if played not in moves or not (habit := broken_habit(board, moves, played, lessons)):
        return None
    return _advice(mirror, next(iter(keep(moves, known(lessons)))), habit, why_bad(habit, board, played))


def broken_habit(board: Cells, moves: Moves, played: str, lessons: int = LAST_LESSON) -> str | None:
    """Nothing is costly while every tile is small. Nor is it a slip to leave the chain as heavy as it was."""
    if max(board) < SMALLEST_IN_CHAIN:
        return None
    for habit in (habit for habit in known(lessons) if habit in _COSTLY):
        if played not in (kept := keep(moves, [habit])):
            return None if habit == "chain" and sum(chain(moves[played].cells)) >= sum(chain(board)) else habit
        moves = kept
    return None


def _advice(mirror: Mirror, direction: str, habit: str | None, squares: list[int]) -> Advice:
    return Advice(mirror.directions[direction], habit, sorted({mirror.squares[square] for square in squares}))

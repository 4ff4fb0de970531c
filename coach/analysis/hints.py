"""A hint for one board, by the same playouts as a review's."""

from typing import Any

from coach.analysis.move_comparison import Scales
from games.bots.coach import UNLIMITED, Coach
from games.bots.packed import WAYS, CannotPack, pack
from games.engine import SPRINT_MOVES, Cells, is_locked


class CannotHint(ValueError):
    """There is no hint for a board. `code` is "size", "tiles" or "over"."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code


def hint(cells: Cells | list[int], moves_left: int | None = None) -> dict[str, Any]:
    """The move to make and every move's figure, ready for JSON. `moves_left` counts this move, and is None if endless.

    The move is the coach's own, which also looks after the long run, unless playouts show that it loses something.
    """
    board, left = _packed(tuple(cells)), _left(moves_left)
    scales = Scales(board, left)
    scales.weigh_all()
    options, choice = scales.options(), WAYS[Coach().choose(board, left)]
    best = choice if options[choice]["loses_nothing"] else scales.best
    return {"best": best, "measure": scales.measure.name, "moves_left": moves_left, "options": options}


def _packed(cells: Cells) -> int:
    try:
        board = pack(cells)
    except CannotPack as error:
        raise CannotHint("tiles" if len(cells) == 16 else "size", str(error)) from None
    if is_locked(cells) or not any(cells):
        raise CannotHint("over", "This board has no move to make.")
    return board


def _left(moves_left: int | None) -> int:
    if moves_left is not None and not 0 < moves_left <= SPRINT_MOVES:
        raise CannotHint("over", f"A hint needs 1 to {SPRINT_MOVES} moves left, not {moves_left}.")
    return moves_left or UNLIMITED

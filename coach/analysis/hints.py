"""A hint for one board, by playouts like a review's."""

from coach.analysis.move_comparison import MoveComparison
from coach.positions.orientations import orientation_of, standard_form
from coach.reports.records import HintReport
from games.bots.coach import UNLIMITED, Coach
from games.bots.packed import WAYS, CannotPack, pack
from games.engine import SPRINT_MOVES, Cells, is_locked


class CannotHint(ValueError):
    """There is no hint for a board. `code` is "size", "tiles" or "over"."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code


def hint(cells: Cells | list[int], moves_left: int | None = None) -> HintReport:
    """The move to make and every move's figure. `moves_left` counts this move, and is None if endless.

    The move is the coach's own, which also counts long-term value, unless playouts show that it loses something.
    Playouts are a sample, so they start from the standard form: a turned board, and the study board, then agree.
    """
    _require_playable(cells := tuple(cells))
    board, left = pack(standard_form(cells)), _checked_moves_left(moves_left)
    comparison = MoveComparison(board, left)
    comparison.compare_all()
    options, choice = comparison.options(), WAYS[Coach().choose(board, left)]
    best, turned = choice if options[choice]["loses_nothing"] else comparison.best, orientation_of(cells).way
    options = {turned(way): option for way, option in options.items()}
    return {"best": turned(best), "measure": comparison.measure.name, "moves_left": moves_left, "options": options}


def _require_playable(cells: Cells) -> None:
    try:
        pack(cells)
    except CannotPack as error:
        raise CannotHint("tiles" if len(cells) == 16 else "size", str(error)) from None
    if is_locked(cells) or not any(cells):
        raise CannotHint("over", "This board has no move to make.")


def _checked_moves_left(moves_left: int | None) -> int:
    if moves_left is not None and not 0 < moves_left <= SPRINT_MOVES:
        raise CannotHint("over", f"A hint needs 1 to {SPRINT_MOVES} moves left, not {moves_left}.")
    return moves_left or UNLIMITED

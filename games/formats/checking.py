"""Playing what a reader found through our engine."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from accounts.formatting import grouped
from games.engine import MODES, IllegalMove, Record, RecordError, State, replay, slide
from games.names import mode_name


class Reading(NamedTuple):
    """What a reader gives: the moves that it could read, and why it stopped early, if it did."""

    record: Record
    fault: str = ""


class Game(NamedTuple):
    """A record whose every move is legal, and where it ends."""

    record: Record
    state: State


class PartlyRead(RecordError):
    """The game is cut short or illegal. The message names the move, and `game` is what came before it."""

    def __init__(self, message: str, game: Game) -> None:
        super().__init__(message)
        self.game = game


def check(reading: Reading) -> Game:
    record, fault = reading
    try:
        game = Game(record, replay(record))
    except IllegalMove as error:
        game = Game(record.first(error.number - 1), error.before)
        fault = _why_illegal(record, error.before) % {"move": grouped(error.number), "mode": mode_name(record.mode)}
    if fault:
        raise PartlyRead(fault, game) if game.record.moves else RecordError(fault)
    return game


def _why_illegal(record: Record, before: State) -> str:
    if before.move_count == MODES[record.mode].move_limit:
        return _("Move %(move)s is illegal: %(mode)s has ended by then.")
    if before.locked:
        return _("Move %(move)s is illegal: the game is over by then.")
    if slide(before.cells, record.moves[before.move_count]).cells == before.cells:
        return _("Move %(move)s is illegal: it slides no tile.")
    return _("Move %(move)s is illegal: its new tile lands on a square that is taken.")


def cut_short(move: int) -> str:
    return _("The game is cut short at move %(move)s.") % {"move": grouped(move)}


def damaged(move: int) -> str:
    return _("Move %(move)s is damaged, and cannot be read.") % {"move": grouped(move)}


def wrong_shape(rows: int, columns: int) -> RecordError:
    words = _("This game is on a %(rows)d×%(columns)d board, which cannot be imported.")
    return RecordError(words % {"rows": rows, "columns": columns})

"""A position's code: one base-36 exponent a square, row by row, and 0 for an empty square."""

from string import ascii_lowercase, digits

from django.utils.translation import gettext as _

from accounts.formatting import grouped
from games.engine import Cells, is_locked

SQUARES = 16
TILES = tuple(2**exponent for exponent in range(1, 17))
EMPTY_BOARD: Cells = (0,) * SQUARES

_DIGITS = digits + ascii_lowercase


class BadPosition(ValueError):
    """The message tells the player what is wrong with it."""


def code_of(cells: Cells) -> str:
    return "".join(_DIGITS[tile.bit_length() - 1] if tile else "0" for tile in cells)


def cells_of(code: str) -> Cells:
    return tuple(0 if digit == "0" else 2 ** int(digit, 36) for digit in code)


def read_code(code: str) -> Cells:
    """As `cells_of`, for a code that a player gave. Raises `BadPosition`."""
    if stray := next((each for each in code.lower() if each not in _DIGITS), ""):
        raise BadPosition(_("A code has only digits and letters, but this one has “%(text)s”.") % {"text": stray})
    if len(code) != SQUARES:
        words = _("A 4×4 board’s code has 16 characters, one for each square. This one has %(count)d.")
        raise BadPosition(words % {"count": len(code)})
    return checked(cells_of(code))


def checked(cells: Cells) -> Cells:
    """The same cells, if each is empty or a tile that the coach knows."""
    for square, tile in enumerate(cells):
        if tile and tile not in TILES:
            place = {"row": square // 4 + 1, "column": square % 4 + 1, "tile": grouped(tile)}
            raise BadPosition(_why_no_tile(tile) % (place | {"largest": grouped(TILES[-1])}))
    return cells


def _why_no_tile(number: int) -> str:
    if number > TILES[-1] and number.bit_count() == 1:
        return _("Row %(row)s, column %(column)s has %(tile)s. The largest tile that you can study is %(largest)s.")
    return _("Row %(row)s, column %(column)s has %(tile)s, which is not a tile. Tiles are 2, 4, 8, 16 and so on.")


def why_no_move(cells: Cells) -> str:
    """Empty if some direction changes the board."""
    if not any(cells):
        return _("The board is empty. Set some tiles first.")
    return _("Game over: the board is full, and no tiles can merge.") if is_locked(cells) else ""

"""A club's day as a text to paste into a chat. It holds no move, and not the invite link."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.formatting import grouped
from clubs.boards import Board, Row
from clubs.models import Club
from games.names import run_title

MOST_ROWS = 20
MOST_NAMED = 8


def text(club: Club, puzzle: int, board: Board, waiting: list[Row], address: str) -> str:
    lines = [f"{club.name} · {run_title('daily', puzzle)}"]
    lines += [f"{row.rank}. {row.username} {grouped(row.score or 0)}" for row in board.rows[:MOST_ROWS]]
    if (more := len(board.rows) - MOST_ROWS) > 0:
        lines.append(ngettext("and %d more", "and %d more", more) % more)
    if len(waiting) > MOST_NAMED:
        lines.append(ngettext("%d has yet to play", "%d have yet to play", len(waiting)) % len(waiting))
    elif waiting:
        lines.append(_("Yet to play: %(names)s") % {"names": ", ".join(row.username for row in waiting)})
    return "\n".join([*lines, address])

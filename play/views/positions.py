"""Practice on fresh tiles, from the study board's position or from a move of a replay."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from accounts.http import Malformed, whole_number
from accounts.visitors import player_of, stored_player_of
from coach.fairness import why_no_study
from coach.positions.codes import why_no_move
from coach.views.study import cells_or_404
from games.engine import Cells
from games.errors import Refused
from games.lookups import own_ended_run
from games.models import Run
from play import flow
from play.views.form_actions import form_action


@form_action
def play_out(request: HttpRequest, position: str) -> flow.Outcome | HttpResponse:
    cells = cells_or_404(position)
    if cause := why_no_move(cells) or why_no_study(player_of(request), cells):
        messages.warning(request, cause)
        return redirect("study-position", position)
    return flow.practise_position(stored_player_of(request).pk, cells)


@form_action
def try_fresh(request: HttpRequest, run_id: UUID) -> flow.Outcome:
    """The page sends its board, since a web process does not replay a long run."""
    source = own_ended_run(request, run_id)
    move_count = min(whole_number(request.POST.get("move_count", ""), "position"), source.move_count)
    cells = _board_of(source, request.POST.get("cells", ""))
    if source.rules.size == 4 and (cause := why_no_study(source.player, cells)):
        raise Refused(cause, source)
    return flow.practise_position(source.player_id, cells, origin=source, origin_move=move_count)


def _board_of(run: Run, text: str) -> Cells:
    tiles = {"0", *(str(2**exponent) for exponent in range(1, run.top_tile.bit_length()))}
    words = text.split(",")
    if len(words) != len(run.cells) or not tiles.issuperset(words):
        raise Malformed(_("That is not a board from this run."))
    return tuple(map(int, words))

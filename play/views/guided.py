"""The form that starts a guided game. With a service worker, the browser starts it from a ticket instead."""

from django.db import transaction
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts.http import Malformed, whole_number
from accounts.models import Player
from accounts.visitors import stored_player_of
from coach.course.guided import tidy_start
from coach.course.positions import TIDY_TILES
from coach.habits import HOME
from games import runs
from games.engine import MODES
from games.kinds import Kind
from play import flow
from play.sync.batches import read_corner
from play.views.form_actions import form_action


@form_action
def start(request: HttpRequest) -> flow.Outcome:
    corner = read_corner(request.POST.get("corner", "")) or HOME
    tile = whole_number(request.POST.get("tile") or "0", "tile")
    if tile and tile not in TIDY_TILES:
        raise Malformed(_("A guided game starts from the beginning, or from 256, 512 or 1024."))
    return _begin(stored_player_of(request).pk, tile, corner)


@transaction.atomic
def _begin(player_id: int, tile: int, corner: str) -> flow.Outcome:
    """If the same start is still waiting for its first move, as when the form is sent twice, that is the game."""
    player = Player.objects.lock(player_id)
    latest = player.runs.open_guided().first()
    if latest and not latest.revision and (latest.guide_corner, max(latest.start, default=0)) == (corner, tile):
        return flow.Outcome(player, latest)
    cells = tidy_start(tile, corner) if tile else ()
    run = runs.draft(player, MODES["classic"], runs.new_seed(), cells, kind=Kind.PRACTICE, guide_corner=corner)
    return flow.begin(player, run)

"""Finding a request's own run."""

from uuid import UUID

from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts.http import Forbidden, Missing
from accounts.visitors import player_of
from games.models import Run
from games.models.runs import RunQuerySet


def own_run(request: HttpRequest, run_id: UUID, among: RunQuerySet | None = None) -> Run:
    """The player's run, or a 404 that is the same whether it is another's or nobody's."""
    player = player_of(request)
    run = Run.objects.find(player.pk, run_id) if among is None else among.of(player).filter(pk=run_id).first()
    if run is None:
        raise Missing(_("You have no such run. It may belong to another player."))
    return run


def own_ended_run(request: HttpRequest, run_id: UUID) -> Run:
    if (run := own_run(request, run_id)).is_open:
        raise Forbidden(_("This run is still in play. You can watch and review it once it has ended."))
    return run

"""Fair-play checks of the scores on clubs' boards. A ranked score gets its check from verification instead."""

from django.db import transaction
from django.db.models import Min
from django.utils import timezone

from accounts.models import Player
from clubs.models import Membership
from clubs.visibility import runs_for_boards
from games.bot_scores import MOST_WAITING
from games.models import Run
from games.models.runs import RunQuerySet
from hosting.fairplay.holds import FEWEST_MOVES
from hosting.models import Check
from hosting.tasks import request_checks
from rankings.models import Entry

_RUNS_A_TURN = 5
_PLAYERS_A_SWEEP = 200


def check_if_in_a_club(run: Run) -> None:
    """For an unranked run that has just ended. The caller holds the player's lock."""
    if run.move_count < FEWEST_MOVES or not Membership.objects.filter(player=run.player_id).exists():
        return
    if _unchecked().filter(pk=run.pk).exists():
        request_checks([run])


def check_earlier_runs() -> None:
    """Check the runs that new members played before they joined, newest first.

    Members take turns, and only while few checks are waiting, so that a long history delays no new score's check.
    """
    room = MOST_WAITING - Check.objects.pending()[:MOST_WAITING].count()
    due = Membership.objects.filter(unchecked_since__isnull=False).values("player")
    players = due.annotate(since=Min("unchecked_since")).order_by("since").values_list("player", flat=True)
    for player_id in players[:_PLAYERS_A_SWEEP]:
        if room <= 0:
            return
        room -= _check_some_runs(player_id)


@transaction.atomic
def _check_some_runs(player_id: int) -> int:
    """Returns the number of checks that it asked for."""
    if not Player.objects.select_for_update(no_key=True).filter(pk=player_id):
        return 0
    runs = list(_unchecked().filter(player=player_id).order_by("-ended_at")[:_RUNS_A_TURN])
    request_checks(runs)
    more = len(runs) == _RUNS_A_TURN
    Membership.objects.filter(player=player_id).update(unchecked_since=timezone.now() if more else None)
    return len(runs)


def _unchecked() -> RunQuerySet:
    runs = runs_for_boards().filter(move_count__gte=FEWEST_MOVES, fair_play=None, withdrawn=False, rejected=False)
    return runs.exclude(entry__status=Entry.Status.PENDING)

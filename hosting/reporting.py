"""Making reports, and settling them."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.http import Missing
from accounts.limits import TooMany
from accounts.models import Player
from games import showing
from games.models import Run
from hosting import moderation, renaming
from hosting.models import Report

REPORTS_A_DAY = 10
KEPT_DAYS = 90
Outcome = Report.Outcome


@transaction.atomic
def file(reporter_id: int, player: Player, run: Run | None, note: str) -> bool:
    """Report the run's score, or else the name. False if this reporter has done so before."""
    # The new row refers to both players. Lock both, so that it cannot race the deletion of either.
    both = Player.objects.filter(pk__in=[reporter_id, player.pk]).order_by("pk").select_for_update(no_key=True)
    if len(both) < 2:
        raise Missing(_("That player has been deleted."))
    if run and not showing.is_shown(run):
        raise Missing(_("That run is not listed in the rankings."))
    made = Report.objects.filter(reporter=reporter_id)
    if (made.filter(run=run) if run else made.filter(player=player, name=str(player), run=None)).exists():
        return False
    if made.filter(created_at__gt=timezone.now() - timedelta(days=1)).count() >= REPORTS_A_DAY:
        message = ngettext(
            "You can send %(count)d report a day. Try again tomorrow.",
            "You can send %(count)d reports a day. Try again tomorrow.",
            REPORTS_A_DAY,
        )
        raise TooMany(message % {"count": REPORTS_A_DAY}, 3600)
    Report.objects.create(reporter_id=reporter_id, player=player, name=str(player), run=run, note=note)
    return True


def outcomes_for(report: Report) -> list[Outcome]:
    if report.outcome:
        return []
    if report.run_id:
        return [Outcome.HIDDEN, Outcome.BARRED, Outcome.DISMISSED]
    return [Outcome.RENAMED, Outcome.DISMISSED] if report.name == str(report.player) else [Outcome.DISMISSED]


@transaction.atomic
def settle(report: Report, outcome: str) -> int:
    """Act, and close every open report of the same thing. Returns how many; 0 if this is no longer possible."""
    player = Player.objects.lock(report.player_id)
    current = moderation.lock(player.reports.open()).filter(pk=report.pk).first()
    if current is None or outcome not in outcomes_for(current):
        return 0
    if outcome == Outcome.BARRED:
        return moderation.bar(player.pk)
    if outcome == Outcome.HIDDEN and current.run:
        return moderation.hide(current.run)
    if outcome == Outcome.RENAMED:
        renaming.require_new_name(player.user_id or 0)
    return moderation.close(_same_subject(current), outcome)


def _same_subject(report: Report) -> QuerySet[Report]:
    same = Report.objects.filter(player=report.player_id, run=report.run_id)
    return same if report.run_id else same.filter(name=report.name)


def forget(player_id: int) -> None:
    """Delete the reports by and about a player who is being deleted. The caller holds the player's lock."""
    moderation.lock(Report.objects.filter(Q(player=player_id) | Q(reporter=player_id))).delete()


@transaction.atomic
def forget_old(now: datetime) -> None:
    moderation.lock(Report.objects.filter(closed_at__lt=now - timedelta(days=KEPT_DAYS))).delete()

"""Making reports, and settling them."""

from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import ngettext

from accounts.limits import TooMany
from accounts.models import Player
from hosting import renaming
from hosting.models import Report
from rankings import standings
from rankings.models import Entry

REPORTS_A_DAY = 10
KEPT_DAYS = 90
Outcome = Report.Outcome


@transaction.atomic
def file(reporter_id: int, player: Player, entry: Entry | None, note: str) -> bool:
    """Report the score, or else the name. False if this reporter has done so before."""
    made = Player.objects.lock(reporter_id).reports_made
    if (made.filter(entry=entry) if entry else made.filter(player=player, name=str(player), entry=None)).exists():
        return False
    if made.filter(created_at__gt=timezone.now() - timedelta(days=1)).count() >= REPORTS_A_DAY:
        words = ngettext(
            "You can send %(count)d report a day. Try again tomorrow.",
            "You can send %(count)d reports a day. Try again tomorrow.",
            REPORTS_A_DAY,
        )
        raise TooMany(words % {"count": REPORTS_A_DAY}, 3600)
    made.create(player=player, name=str(player), entry=entry, note=note)
    return True


def outcomes_for(report: Report) -> list[Outcome]:
    if report.outcome:
        return []
    if report.entry_id:
        return [Outcome.HIDDEN, Outcome.BARRED, Outcome.DISMISSED]
    return [Outcome.RENAMED, Outcome.DISMISSED] if report.name == str(report.player) else [Outcome.DISMISSED]


@transaction.atomic
def settle(report: Report, outcome: str) -> int:
    """Act, and close every open report of the same thing. Returns how many; 0 if this is no longer possible."""
    player = Player.objects.lock(report.player_id)
    report = Report.objects.get(pk=report.pk)
    if outcome not in outcomes_for(report):
        return 0
    if outcome == Outcome.RENAMED:
        renaming.require_new_name(player.user_id or 0)
    elif outcome == Outcome.HIDDEN:
        Entry.objects.filter(pk=report.entry_id).update(hidden=True)
    elif outcome == Outcome.BARRED:
        Player.objects.filter(pk=player.pk).update(barred=True)
    if outcome in {Outcome.HIDDEN, Outcome.BARRED}:
        standings.sync(Player.objects.get(pk=player.pk))
    return _alike(report).update(outcome=outcome, closed_at=timezone.now())


def _alike(report: Report) -> QuerySet[Report]:
    same = Report.objects.open().filter(player=report.player_id, entry=report.entry_id)
    return same if report.entry_id else same.filter(name=report.name)


def forget_old() -> None:
    Report.objects.filter(closed_at__lt=timezone.now() - timedelta(days=KEPT_DAYS)).delete()

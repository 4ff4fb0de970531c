"""What staff do to a score or a player. Each function is one transaction, which also corrects the boards.

Locks are taken in one order, as in deleting a player: the player, then reports by id, then boards.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from uuid import UUID

from django.contrib.auth.models import AnonymousUser
from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from accounts.models import Player, User
from games.models import Run
from hosting.models import Check, Report
from rankings import standings


@contextmanager
def changing(player_id: int) -> Iterator[Player]:
    """Lock a player for a change to what others see of them. Player.DoesNotExist means that they were deleted."""
    with transaction.atomic():
        player = Player.objects.lock(player_id)
        yield player
        standings.sync(player)


def hide(run: Run) -> int:
    """Returns the number of reports that this closed."""
    with changing(run.player_id):
        Run.objects.filter(pk=run.pk).update(hidden=True, held=False)
        return close(Report.objects.filter(run=run), Report.Outcome.HIDDEN)


def release(run: Run) -> None:
    """Undo both a hiding and a hold."""
    with changing(run.player_id):
        Run.objects.filter(pk=run.pk).update(hidden=False, held=False)
        Check.objects.with_finding().filter(run=run, released_at=None).update(released_at=timezone.now())


def bar(player_id: int) -> int:
    """Returns the number of reports that this closed: those of the player's scores, but not of their name."""
    with changing(player_id) as player:
        Player.objects.filter(pk=player_id).update(barred=True)
        return close(player.reports.exclude(run=None), Report.Outcome.BARRED)


def lift_bar(player_id: int) -> None:
    with changing(player_id):
        Player.objects.filter(pk=player_id).update(barred=False)


def close(reports: QuerySet[Report], outcome: str) -> int:
    still_open = lock(reports.filter(outcome=""))
    return still_open.update(outcome=outcome, closed_at=timezone.now())


def lock(reports: QuerySet[Report]) -> QuerySet[Report]:
    """A report belongs to two players, so one player's lock does not cover it."""
    return Report.objects.filter(pk__in=list(reports.order_by("pk").select_for_update().values_list("pk", flat=True)))


def may_open(user: User | AnonymousUser, app: str, model: str) -> bool:
    """Whether the user can open that list in the admin."""
    return any(user.has_perm(f"{app}.{action}_{model}") for action in ("view", "change"))


def run_to_judge(user: User | AnonymousUser, run_id: UUID) -> Run | None:
    """The run, if it was brought to staff in a list that the user can open. They may then watch its replay."""
    entries, grounds = may_open(user, "rankings", "entry"), Q()
    if entries:
        grounds |= Q(hidden=True) | Q(entry__too_fast=True)
    if entries or may_open(user, "hosting", "report"):
        grounds |= Q(Exists(Report.objects.filter(run=OuterRef("pk"))))
    if entries or may_open(user, "hosting", "check"):
        grounds |= Q(Exists(Check.objects.with_finding().filter(run=OuterRef("pk"))))
        grounds |= Q(Exists(Check.objects.held().filter(copied_run=OuterRef("pk"))))
    runs = Run.objects.select_related("player__user").filter(pk=run_id, player__queued_at=None)
    return runs.filter(grounds).first() if grounds else None

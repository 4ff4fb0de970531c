"""Deleting a player. They are hidden at once, and a task removes a large history in batches.

Rows that cascade from the user, the player or a run need no mention here, unless others can see them: see `_hide`.
"""

from itertools import groupby

from celery import shared_task
from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db import transaction
from django.db.models import Model
from django.utils import timezone

from accounts.models import Player, User
from background import batched_work
from background.queueing import enqueue
from clubs import player_data
from dailies.models import ShareLink
from games.models import Run
from hosting import reporting
from rankings import entries, standings
from rankings.tasks import relisting
from rooms import player_data as room_data

_RUNS_A_STEP = 40


@transaction.atomic
def delete(player_id: int) -> bool:
    """Returns False if a task has to finish the work."""
    # The full lock, unlike the usual one, also blocks new rows that would point at the player or their user.
    player = Player.objects.select_for_update().get(pk=player_id)
    user = User.objects.select_for_update().filter(pk=player.user_id or 0).first()
    _anonymise_admin_log([player, *filter(None, [user]), *player.awards.all()])
    _hide(player)
    Player.objects.filter(pk=player_id).update(user=None, rankings_opt_in=False, queued_at=timezone.now())
    if user:
        user.delete()
    standings.sync(player)
    if entries.has_large_history(player):
        enqueue(remove, player_id, player=player_id)
        return False
    player.delete()
    return True


def _hide(player: Player) -> None:
    """Delete everything through which others could see the player. It runs under their lock, and must be quick."""
    player_data.forget(player.pk)
    room_data.forget(player.pk)
    player.tokens.all().delete()
    player.awards.all().delete()
    reporting.forget(player.pk)
    ShareLink.objects.filter(run__player=player).delete()


def _anonymise_admin_log(rows: list[Model]) -> None:
    """The log keeps each row's label, and those of these rows hold the username."""
    for model, alike in groupby(rows, type):
        logged = LogEntry.objects.filter(content_type=ContentType.objects.get_for_model(model))
        logged.filter(object_id__in=[str(row.pk) for row in alike]).update(object_repr="(of a deleted player)")


@shared_task(name="play.deleting.remove")
def remove(player_id: int) -> None:
    due = Player.with_deleted.deleted().filter(pk=player_id)
    if due.exists() and not batched_work.run_for_a_while(_removing(player_id)):
        due.update(queued_at=timezone.now())
        enqueue(remove, player_id, player=player_id)


def _removing(player_id: int) -> batched_work.Steps:
    yield from relisting(player_id)
    newest = Run.objects.filter(player=player_id).order_by("-created_at").values_list("pk", flat=True)
    while keys := list(newest[:_RUNS_A_STEP]):
        Run.objects.filter(pk__in=keys).delete()
        yield
    Player.with_deleted.filter(pk=player_id).delete()

"""What this app holds about a player: for their download, and for their deletion."""

from typing import Any

from django.db.models import QuerySet

from accounts.models import Player
from clubs import challenges, membership
from clubs.models import Attempt, Challenge
from games.kinds import Kind
from games.models import Run


def lists(player: Player) -> dict[str, QuerySet[Any, Any]]:
    return {
        "clubs": player.memberships.values("club_id", "club__name", "is_owner", "joined_at"),
        "club_removals": player.removals.values("club_id", "removed_at"),
        "challenges": Challenge.objects.filter(run__player=player).values("key", "run_id", "created_at", "language"),
        "challenge_attempts": player.attempts.values("challenge__key", "run_id", "nickname", "guest_number"),
    }


def forget(player_id: int) -> None:
    """Remove a player who is being deleted from their clubs and challenges. The caller holds the player's lock."""
    membership.leave_all(player_id)
    challenges.lock_all_of(player_id)
    challenges.withdraw(Challenge.objects.filter(run__player=player_id))
    Attempt.objects.filter(player=player_id).delete()
    _unlink_runs(player_id)


def _unlink_runs(player_id: int) -> None:
    """An attempt's run points at the maker's, even after a withdrawal.

    Left to the cascade, two players who delete at once would each update the run that the other is deleting.
    """
    own = Run.objects.filter(player=player_id)
    own_attempts = own.filter(kind=Kind.CHALLENGE, origin__isnull=False).values_list("pk", flat=True)
    others_attempts = Run.objects.filter(kind=Kind.CHALLENGE, origin__in=own).values_list("pk", flat=True)
    linked = Run.objects.filter(pk__in=[*own_attempts, *others_attempts])
    list(linked.order_by("pk").select_for_update(no_key=True).values_list("pk"))
    linked.update(origin=None)

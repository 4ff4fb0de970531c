"""Queries for the lists of a player's challenges: the recent ones, and those that need their attention."""

from datetime import timedelta

from django.db.models import Count, Exists, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.utils import timezone

from accounts.models import Player
from clubs.models import Attempt, Challenge, Membership
from clubs.visibility import Viewer
from games import showing
from games.models import Status

OFFERED_FOR = timedelta(days=7)  # A rematch from its finish, and an attempt from its last move.


def has_friends(player: Player) -> bool:
    """Whether they are in any club or challenge. This cheap query saves most title pages two costly ones."""
    clubs, attempts = (model.objects.of(player).order_by().values("player") for model in (Membership, Attempt))
    return clubs.union(attempts, all=True).exists()


def recent(player: Player) -> QuerySet[Attempt]:
    """The player's attempts, each with `others` who finished, how many of those are `unseen`, and `rematch_waits`."""
    others = (
        Attempt.objects.finished()
        .filter(showing.shown("run"), challenge=OuterRef("challenge"))
        .exclude(pk=OuterRef("pk"))
    )
    answered = Attempt.objects.filter(challenge__rematch_of=OuterRef("challenge"), player=OuterRef("player"))
    sent = Q(
        showing.shown("challenge__rematch__run"), challenge__rematch__run__ended_at__gt=timezone.now() - OFFERED_FOR
    )
    attempts = (
        Attempt.objects.of(player)
        .filter(Viewer(player).sees("challenge__run"))
        .select_related("run", "challenge__run__player__user", "challenge__run__attempt")
        .select_related("challenge__rematch__run__player__user", "challenge__rematch__run__attempt")
    )
    return (
        attempts.defer("gains", "challenge__run__attempt__gains", "challenge__rematch__run__attempt__gains")
        .annotate(others=_count(others), unseen=_count(others.filter(seen=False, challenge__run=OuterRef("run"))))
        .annotate(rematch_waits=Q(sent, ~Exists(answered)))
        .order_by("-pk")
    )


def waiting(player: Player) -> QuerySet[Attempt]:
    """Attempts in play, new results of the player's own challenges, and rematches that they have been sent."""
    attempts = recent(player).alias(played_at=Coalesce("run__last_move_at", "run__created_at"))
    in_play = Q(run__status=Status.PLAYING, played_at__gt=timezone.now() - OFFERED_FOR)
    return attempts.filter(in_play | Q(unseen__gt=0) | Q(rematch_waits=True))


def has_recipients(rematch: Challenge) -> bool:
    """Whether anyone else played the challenge that it follows. Nobody has, once that is withdrawn."""
    return Attempt.objects.filter(challenge__rematch=rematch).exclude(player=rematch.run.player_id).exists()


def _count(attempts: QuerySet[Attempt]) -> Coalesce:
    return Coalesce(Subquery(attempts.values("challenge").annotate(count=Count("pk")).values("count")), 0)

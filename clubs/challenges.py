"""Making and withdrawing a challenge. Its attempts begin in play/challenging.py, which can start runs."""

from datetime import timedelta
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import limits
from accounts.http import Forbidden
from accounts.models import Player
from clubs import score_progress
from clubs.models import Attempt, Challenge
from clubs.visibility import Viewer
from games import showing
from games.errors import Refused
from games.models import Run, Status

MODES = ("classic", "sprint")
REMATCH_HELD_FOR = timedelta(minutes=15)  # From its last move, while it is unfinished.


def why_not_from(run: Run) -> str:
    if run.mode not in MODES or not run.counts:
        return _("A challenge is made from a Classic or a Sprint, and not from practice or another challenge.")
    if run.status != Status.FINISHED:
        return _("A challenge is made from a finished run.")
    return _("A run that used Undo cannot become a challenge.") if run.assisted else ""


def make(player_id: int, run_id: UUID) -> tuple[Challenge, bool]:
    """The challenge of one of the player's runs, and whether it is new."""
    with transaction.atomic():
        run = Player.objects.lock(player_id).runs.get(pk=run_id)
        if made := Challenge.objects.filter(run=run).first():
            return made, False
        if cause := why_not_from(run) or showing.why_not_shown(run):
            raise Refused(cause, run)
        challenge = store(run)
    if own := challenge.attempts.filter(run=run).first():
        score_progress.gains_of(own)  # Start now, so that a long run is replayed before the first attempt.
    return challenge, True


def store(run: Run, rematch_of: Challenge | None = None) -> Challenge:
    """The caller holds the maker's lock."""
    limits.count("new challenges", run.player_id)
    challenge = Challenge.objects.create(run=run, rematch_of=rematch_of)
    nickname = "" if run.player.is_member else Attempt.objects.of(run.player).latest_nickname()
    challenge.attempts.create(player_id=run.player_id, run=run, nickname=nickname, seen=True)
    return challenge


def gives_way(rematch: Challenge, player: Player) -> bool:
    """Whether this player may begin a rematch in place of one that another player has left unfinished."""
    run = rematch.run
    if run.status == Status.FINISHED or run.player_id == player.pk:
        return False
    return (run.last_move_at or run.created_at) < timezone.now() - REMATCH_HELD_FOR


def lock(player: Player, key: str) -> Challenge:
    """Lock a challenge, so that starting an attempt cannot race its withdrawal. Lock the player first."""
    Challenge.objects.filter(key=key.lower()).select_for_update(no_key=True).first()
    return Viewer(player).challenge(key)


def lock_all_of(*player_ids: int) -> None:
    """Every challenge that they made or attempted, in id order, so that two such changes cannot deadlock."""
    theirs = Attempt.objects.filter(player__in=player_ids).values("challenge")
    list(Challenge.objects.filter(pk__in=theirs).order_by("pk").select_for_update(no_key=True).values_list("pk"))


@transaction.atomic
def mark_seen(challenge: Challenge, attempt_ids: list[int]) -> None:
    """The lock keeps this from deadlocking with a withdrawal, which deletes the same rows in another order."""
    Challenge.objects.filter(pk=challenge.pk).select_for_update(no_key=True).first()
    Attempt.objects.filter(pk__in=attempt_ids).update(seen=True)


def require_maker(player: Player, challenge: Challenge) -> Challenge:
    if challenge.run.player_id != player.pk:
        raise Forbidden(_("Only the player who made a challenge can do that."))
    return challenge


def finished_run(player: Player, challenge: Challenge) -> Run:
    if run := Run.objects.of(player).filter(attempt__challenge=challenge, status=Status.FINISHED).first():
        return run
    raise Forbidden(_("Only those who have finished a challenge can do that."))


@transaction.atomic
def withdraw(challenges: QuerySet[Challenge]) -> None:
    """Delete their links and results. Each player keeps their run."""
    locked = challenges.order_by("pk").select_for_update(no_key=True, of=["self"])
    Challenge.objects.filter(pk__in=list(locked.values_list("pk", flat=True))).delete()

"""The run, and the queries on runs."""

import uuid
from dataclasses import replace
from datetime import datetime, timedelta
from functools import reduce
from operator import or_
from typing import Self

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import compiled
from accounts.models import OwnedQuerySet, Player
from games.engine import MODES, Mode, State, Trail
from games.kinds import KINDS, Kind
from games.models.choices import Status, Unranked
from games.names import mode_choices, run_title

KEPT_FROM_MOVE = 10
LATE_ALLOWANCE = timedelta(hours=48)
WITHHOLDING_FLAGS = ("held", "hidden", "rejected", "withdrawn")


def has_withholding_flag() -> Q:
    return reduce(or_, (Q(**{flag: True}) for flag in WITHHOLDING_FLAGS))


class RunQuerySet(OwnedQuerySet["Run"]):
    def lock(self, player_id: int, run_id: uuid.UUID) -> "Run":
        return _LOCKED_RUN.get(player=player_id, run=run_id)

    def find(self, player_id: int | None, run_id: uuid.UUID) -> "Run | None":
        return _OWN_RUN.first(player=player_id, run=run_id)  # A ticket's start comes by the move's route.

    def lock_replaced_by(self, run: "Run") -> list["Run"]:
        """Lock and return the player's open runs that this one would replace."""
        if run.puzzle or not run.counts:
            return list(self.filter(player=run.player_id).in_place_of(run).open().select_for_update(no_key=True))
        return _LOCKED_OPEN.all(player=run.player_id, mode=run.mode)

    def open(self) -> Self:
        return self.filter(status=Status.PLAYING)

    def recorded(self) -> Self:
        """Those that count: all but side runs."""
        return self.filter(kind=Kind.RECORDED)

    def practice(self) -> Self:
        return self.filter(kind=Kind.PRACTICE)

    def open_guided(self) -> Self:
        """Newest first."""
        return self.open().practice().exclude(guide_corner="").order_by("-created_at")

    def open_practice_of(self, puzzle: int) -> Self:
        """Those that began at the puzzle's opening, newest first."""
        return self.open().practice().filter(puzzle=puzzle, origin_move=0).order_by("-created_at")

    def imported(self) -> Self:
        return self.filter(kind=Kind.IMPORTED)

    def played_here(self) -> Self:
        return self.exclude(kind=Kind.IMPORTED)

    def in_place_of(self, run: "Run") -> Self:
        """The runs that this one would replace: its mode's open run, or its puzzle's recorded run."""
        if not run.counts:
            return self.none()
        return self.recorded().filter(puzzle=run.puzzle) if run.puzzle else self.recorded().open().filter(mode=run.mode)

    def pending(self) -> Self:
        return self.filter(queued_at__isnull=False)

    def scored(self) -> Self:
        """Those that have a result, to show and to share."""
        return self.played_here().filter(status__in=[Status.FINISHED, Status.ABANDONED])

    def held(self) -> Self:
        """Those that others will see once staff release them."""
        return self.filter(held=True, hidden=False, withdrawn=False)

    def expired(self, now: datetime) -> Self:
        return self.open().filter(deadline__lte=now - LATE_ALLOWANCE)


_MODE = compiled.Slot("mode", models.CharField())
_LOCKED_OPEN = compiled.Query(
    lambda: Run.objects.select_for_update(no_key=True).recorded().open().filter(player=compiled.PLAYER, mode=_MODE)
)
_OWN_RUN = compiled.Query(lambda: Run.objects.filter(player=compiled.PLAYER, pk=compiled.RUN))
_LOCKED_RUN = compiled.Query(
    lambda: Run.objects.select_for_update(no_key=True).filter(player=compiled.PLAYER, pk=compiled.RUN)
)


class Run(models.Model):
    """One game. The row holds all that the next move needs, so a move never reads the log."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="runs", db_index=False)
    mode = models.CharField(max_length=10, choices=mode_choices)
    seed = models.PositiveBigIntegerField()
    start = models.JSONField(default=list, blank=True)  # A set position's cells. Empty if the seed dealt the opening.
    puzzle = models.PositiveIntegerField(null=True, blank=True)
    kind = models.CharField(max_length=10, choices=Kind, default=Kind.RECORDED)
    # The run whose tiles a side run has, and how many of its moves it began with.
    origin = models.ForeignKey("self", models.SET_NULL, null=True, blank=True, related_name="+", db_index=False)
    origin_move = models.PositiveBigIntegerField(default=0)
    # For moves that lost a sync conflict: the origin's revision where the two diverged. Undos count in it.
    origin_revision = models.PositiveBigIntegerField(null=True, editable=False)
    # Finished offline, and synced while the mode has another open run, which it does not replace.
    passing = models.BooleanField(default=False, editable=False)
    # Set while a worker has yet to play the moves that the run begins with.
    queued_at = models.DateTimeField(null=True, editable=False)
    status = models.CharField(max_length=10, choices=Status, default=Status.PLAYING)
    assisted = models.BooleanField(default=False)
    # Whether an API token sent any move. `unranked` may not say, since it keeps only the first reason.
    by_token = models.BooleanField(default=False, editable=False)
    unranked = models.CharField("unranked because", max_length=12, choices=Unranked, blank=True)
    guide_corner = models.CharField(max_length=12, blank=True)  # Set only on a guided game.

    # Each of these keeps the score from other players: see games/showing.py.
    held = models.BooleanField("held for staff", default=False, editable=False)
    hidden = models.BooleanField("hidden by staff", default=False, editable=False)
    rejected = models.BooleanField("rejected by verification", default=False, editable=False)
    withdrawn = models.BooleanField("deleted from the online records", default=False, editable=False)

    cells = models.JSONField()
    score = models.PositiveBigIntegerField(default=0)
    move_count = models.PositiveBigIntegerField(default=0)
    merges = models.PositiveBigIntegerField(default=0)
    best_move = models.PositiveBigIntegerField(default=0)
    most_pairs = models.PositiveSmallIntegerField(default=0)
    top_tile = models.PositiveBigIntegerField(default=0)

    # Undo never lowers these.
    peak_tile = models.PositiveBigIntegerField(default=0)
    peak_score = models.PositiveBigIntegerField(default=0)
    peak_pairs = models.PositiveSmallIntegerField(default=0)
    peak_move = models.PositiveBigIntegerField(default=0)

    undo_base = models.JSONField(default=list)
    undo_moves = models.TextField(blank=True)
    revision = models.PositiveBigIntegerField(default=0)
    # The newest actions and batches, until there are enough for a LogChunk.
    log_tail = models.TextField(blank=True)
    batch_tail = models.TextField(blank=True)

    # By the player's device, in milliseconds: the playing time, if it was timed, and each new top tile with its time.
    play_time = models.PositiveBigIntegerField(null=True, blank=True)
    splits = models.JSONField(default=list, blank=True)

    created_at = models.DateTimeField(default=timezone.now)
    last_move_at = models.DateTimeField(null=True, blank=True)
    ended_at = models.DateTimeField(null=True, blank=True)
    deadline = models.DateTimeField(null=True, blank=True)

    objects = RunQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["player", "mode"],
                condition=Q(status="playing", kind="recorded", puzzle=None, passing=False),
                name="one_open_run_a_mode",
            ),
            models.UniqueConstraint(
                fields=["player", "puzzle"], condition=Q(kind="recorded"), name="one_recorded_run_a_puzzle"
            ),
            models.CheckConstraint(
                condition=Q(status="playing", ended_at=None) | Q(status__in=Status.values[1:], ended_at__isnull=False),
                name="ended_runs_have_an_end",
            ),
            models.CheckConstraint(
                condition=Q(mode="daily", puzzle__isnull=False) | (~Q(mode="daily") & Q(puzzle=None)),
                name="only_dailies_have_puzzles",
            ),
            models.CheckConstraint(condition=Q(seed__lt=2**32), name="seed_has_32_bits"),
        ]
        indexes = [
            models.Index(fields=["player", "-created_at"], name="runs_by_player"),
            # One for each list that a page shows, so that its first rows are found without reading the rest.
            models.Index(fields=["player", "kind", "created_at"], condition=Q(status="playing"), name="open_runs"),
            # SQLite takes the index with the most columns that match, so this one repeats its condition.
            models.Index(
                fields=["player", "kind", "mode", "status"], condition=Q(status="playing"), name="open_by_mode"
            ),
            models.Index(fields=["player", "created_at"], condition=Q(kind="practice"), name="practice_runs"),
            models.Index(fields=["player", "kind", "ended_at"], name="history"),
            models.Index(fields=["player", "kind", "mode", "ended_at"], name="history_of_a_mode"),
            models.Index(fields=["player", "puzzle"], condition=Q(puzzle__isnull=False), name="runs_by_puzzle"),
            models.Index(fields=["created_at"], name="runs_by_day"),
            models.Index(fields=["player"], condition=has_withholding_flag(), name="withheld_runs"),
            models.Index(fields=["player"], condition=Q(held=True), name="held_runs"),
            models.Index(fields=["origin"], condition=Q(origin__isnull=False), name="runs_by_origin"),
            models.Index(fields=["queued_at"], condition=Q(queued_at__isnull=False), name="head_starts_due"),
            models.Index(
                fields=["deadline"],
                condition=Q(status="playing", deadline__isnull=False),
                name="open_deadlines",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.title}, {self.score:,} points"

    def get_absolute_url(self) -> str:
        return reverse("replay" if self.is_imported else "run", args=[self.pk])

    @property
    def origin_url(self) -> str:
        """The way back from a practice run: its origin's replay at the move where they diverge, or its open board."""
        if not (self.practice and self.origin):
            return ""
        if self.origin.is_open:
            return self.origin.get_absolute_url()
        return f"{reverse('replay', args=[self.origin.pk])}?move={self.origin_move}"

    @property
    def rules(self) -> Mode:
        """The mode, as this kind of run plays it."""
        mode, kind = MODES[self.mode], KINDS[self.kind]
        mode = mode if kind.allows_undo else replace(mode, undo_depth=0)
        return mode if kind.celebrates else replace(mode, goal_tile=None)

    @property
    def counts(self) -> bool:
        return KINDS[self.kind].counts

    @property
    def practice(self) -> bool:
        return self.kind == Kind.PRACTICE

    @property
    def is_imported(self) -> bool:
        return self.kind == Kind.IMPORTED

    @property
    def title(self) -> str:
        if self.is_imported:
            return _("Imported %(size)d×%(size)d game") % {"size": self.rules.size}
        return _("Guided game") if self.guide_corner else run_title(self.mode, self.puzzle)

    @property
    def state(self) -> State:
        return State(tuple(self.cells), self.score, self.move_count, self.merges, self.best_move, self.most_pairs)

    @state.setter
    def state(self, state: State) -> None:
        cells, self.score, self.move_count, self.merges, self.best_move, self.most_pairs = state
        self.cells, self.top_tile = list(cells), state.top_tile

    @property
    def trail(self) -> Trail:
        return Trail(State.from_list(self.undo_base) if self.undo_moves else self.state, self.undo_moves)

    @trail.setter
    def trail(self, trail: Trail) -> None:
        self.undo_base, self.undo_moves = list(trail.base) if trail.moves else [], trail.moves

    @property
    def present_status(self) -> str:
        """The stored status, or for an expired Daily the one that the rollover will store."""
        return Status.DISCARDED if self.has_expired else self.status

    @property
    def is_open(self) -> bool:
        return self.present_status == Status.PLAYING

    @property
    def is_scored(self) -> bool:
        return self.status in (Status.FINISHED, Status.ABANDONED) and not self.is_imported

    @property
    def locked(self) -> bool:
        return self.state.locked

    @property
    def moves_left(self) -> int | None:
        return self.rules.move_limit and self.rules.move_limit - self.move_count

    @property
    def expires_at(self) -> datetime | None:
        return self.deadline and self.deadline + LATE_ALLOWANCE

    @property
    def has_expired(self) -> bool:
        return self.status == Status.PLAYING and self.expires_at is not None and self.expires_at <= timezone.now()

    @property
    def would_be_abandoned(self) -> bool:
        """Whether New game should ask first."""
        return self.counts and self.is_open and self.move_count >= KEPT_FROM_MOVE and not self.locked

"""The online rankings: entries are the source data. Standings and tallies are derived, for fast reads."""

from typing import Self

from django.db import models
from django.db.models import F, Q
from django.utils import timezone

from accounts.models import OwnedQuerySet, Player
from games import showing
from games.models import Run


class EntryQuerySet(OwnedQuerySet["Entry"]):
    def pending(self) -> Self:
        return self.filter(status=Entry.Status.PENDING)

    def verified(self) -> Self:
        """Excludes entries that their player has deleted and a task has not yet removed."""
        not_erased = Q(player__erase_up_to=None) | Q(played_at__gt=F("player__erase_up_to"))
        return self.filter(not_erased, status=Entry.Status.VERIFIED)

    def listed(self) -> Self:
        return self.filter(showing.shown("run"), status=Entry.Status.VERIFIED, player__rankings_opt_in=True)


class Entry(models.Model):
    """A ranked run's score, and the state of its verification."""

    class Status(models.TextChoices):
        PENDING = "pending"
        VERIFIED = "verified"
        REJECTED = "rejected"

    run = models.OneToOneField(Run, models.CASCADE, primary_key=True)
    player = models.ForeignKey(Player, models.CASCADE, related_name="entries")
    mode = models.CharField(max_length=10)
    puzzle = models.PositiveIntegerField(null=True, blank=True)
    score = models.PositiveBigIntegerField()
    played_at = models.DateTimeField()

    status = models.CharField(max_length=10, choices=Status, default=Status.PENDING)
    reason = models.TextField("reason for rejection", blank=True)
    queued_at = models.DateTimeField(default=timezone.now)
    too_fast = models.BooleanField("faster than a person", default=False)

    objects = EntryQuerySet.as_manager()

    class Meta:
        constraints = [
            models.CheckConstraint(condition=~Q(status="rejected", reason=""), name="rejections_say_why"),
        ]
        indexes = [
            models.Index(fields=["queued_at"], condition=Q(status="pending"), name="entries_due"),
            # These find a player's entries for a Daily board, a weekly or monthly board, and an all-time board.
            models.Index(fields=["player", "puzzle"], condition=Q(puzzle__isnull=False), name="entries_by_puzzle"),
            models.Index(fields=["player", "mode", "played_at"], name="entries_by_time"),
            models.Index(fields=["player", "mode", "-score", "played_at"], name="entries_by_score"),
            models.Index(fields=["player", "played_at"], name="latest_entries"),
        ]
        verbose_name_plural = "entries"

    def __str__(self) -> str:
        return f"{self.score:,} in {self.mode}"


class Board(models.Model):
    """One list, such as "classic:2026-W52". Its row is the lock that writers to its tallies take."""

    key = models.CharField(max_length=24, primary_key=True)
    size = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return self.key


class Standing(models.Model):
    """A player's best listed entry on a board."""

    board = models.ForeignKey(Board, models.PROTECT, db_index=False)
    # A cascade would leave the tallies counting rows that are gone; `standings.sync` removes both.
    player = models.ForeignKey(Player, models.PROTECT, db_index=False)
    entry = models.ForeignKey(Entry, models.PROTECT)
    score = models.PositiveBigIntegerField()
    # The sort key: descending score, time and player as one string of digits, so one index range finds neighbours.
    place = models.CharField(max_length=40)

    objects = OwnedQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "board"], name="one_row_a_player"),
            models.UniqueConstraint(fields=["board", "place"], name="board_order"),
        ]

    def __str__(self) -> str:
        return f"{self.score:,} on {self.board_id}"


class Relisting(models.Model):
    """Exists while a task rebuilds a player's standings. Meanwhile, reads check that each of them is still listed."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True)
    queued_at = models.DateTimeField(default=timezone.now)
    times_asked = models.PositiveIntegerField(default=1)

    def __str__(self) -> str:
        return f"Relisting of player {self.player_id}"


class Tally(models.Model):
    """A node of a board's counting tree; see rankings/tree.py."""

    board = models.ForeignKey(Board, models.CASCADE, db_index=False)
    node = models.PositiveIntegerField()
    count = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["board", "node"], name="one_tally_a_node")]
        verbose_name_plural = "tallies"

    def __str__(self) -> str:
        return f"Node {self.node} of {self.board_id}"

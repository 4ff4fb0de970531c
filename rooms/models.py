"""Rooms, the players' seats in them, their rounds, and each try at a round."""

from datetime import datetime, timedelta
from enum import StrEnum
from typing import Self

from django.db import models
from django.db.models import F, Q
from django.urls import reverse
from django.utils import timezone

from accounts.models import LONGEST_USERNAME, OwnedQuerySet, Player
from games.models import Run
from rooms import codes

MOST_PLAYERS = 100
# Standings and the table read every seat and round of their room. Players who left keep their seats.
MOST_SEATS, MOST_ROUNDS = 300, 100
SHORTEST_SECONDS, LONGEST_SECONDS = 10, 600
OFFERED_SECONDS, USUAL_SECONDS = (60, 180, 300), 180
RACE_TILES = (128, 256, 512, 1024, 2048)
COUNTDOWN = timedelta(seconds=5)
LONGEST_RACE = timedelta(minutes=20)
AFTER_FIRST_FINISHER = timedelta(minutes=1)
GRACE = timedelta(seconds=2)  # For moves that were on their way when the round ended.
KEPT_FOR = timedelta(days=1)


class State(StrEnum):
    WAITING = "waiting"
    COUNTING = "counting"
    PLAYING = "playing"
    ENDED = "ended"


class RoundRules(models.Model):
    """A timed round has `seconds`, and a race has `tile`."""

    seconds = models.PositiveSmallIntegerField(null=True, blank=True)
    tile = models.PositiveSmallIntegerField(null=True, blank=True)

    class Meta:
        abstract = True
        constraints = [
            models.CheckConstraint(
                condition=Q(seconds__isnull=False, tile=None) | Q(seconds=None, tile__isnull=False),
                name="%(class)s_is_timed_or_a_race",
            )
        ]

    @property
    def kind(self) -> str:
        return "race" if self.tile else "timed"


class Room(RoundRules):
    """Its `seconds` and `tile` are the host's choice for the next round."""

    code = models.CharField(max_length=codes.LENGTH, unique=True, editable=False)
    # Empty once everyone has left. Whoever joins next takes over.
    host = models.ForeignKey(Player, models.SET_NULL, null=True, blank=True, related_name="hosted_rooms")
    host_changes = models.PositiveIntegerField(default=0, editable=False)
    # See rooms/presence.py for these two.
    host_seen_at = models.DateTimeField(null=True, editable=False)
    absent_host = models.ForeignKey(Player, models.SET_NULL, null=True, editable=False, related_name="+")
    closed = models.BooleanField("closed to newcomers", default=False)
    round_number = models.PositiveIntegerField("rounds", default=0)
    # Raised by every change but a move, so that players never wait for each other's lock on this row.
    version = models.PositiveIntegerField(default=0, editable=False)
    created_at = models.DateTimeField("opened", default=timezone.now)
    changed_at = models.DateTimeField("last used", default=timezone.now)

    class Meta(RoundRules.Meta):
        default_permissions = ("view", "delete")

    def __str__(self) -> str:
        return self.code

    def get_absolute_url(self) -> str:
        return reverse("room", args=[self.code])

    def latest_round(self) -> "Round | None":
        return self.rounds.filter(number=self.round_number).first() if self.round_number else None

    def is_hosted_by(self, player_id: int | None) -> bool:
        return player_id is not None and self.host_id == player_id

    def belongs_to(self, player_id: int | None) -> bool:
        """Whether they are the host, or the absent host who gets the room back on their return."""
        return player_id is not None and player_id in {self.host_id, self.absent_host_id}

    def change_host(self, player_id: int | None) -> None:
        self.host_id, self.host_changes = player_id, self.host_changes + 1
        self.host_seen_at = self.host_seen_at and timezone.now()

    def save_change(self) -> None:
        """Save a room whose lock is held. Every screen then hears of the change."""
        self.version += 1
        self.changed_at = timezone.now()
        self.save()


class DeletedRoom(models.Model):
    """The code alone, kept for a while so that an old link can say what became of its room."""

    code = models.CharField(max_length=codes.LENGTH, primary_key=True)
    by_staff = models.BooleanField(default=False)
    deleted_at = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.code


class SeatQuerySet(OwnedQuerySet["Seat"]):
    def present(self) -> Self:
        return self.filter(status=Seat.Status.PRESENT)

    def listed(self) -> Self:
        """Players who left keep their results. Those who were removed do not."""
        return self.exclude(status=Seat.Status.REMOVED)

    def longest_standing_first(self) -> Self:
        return self.order_by("joined_at", "pk")


class Seat(models.Model):
    """A player in a room. A host who only watches has none."""

    class Status(models.TextChoices):
        PRESENT = "present"
        LEFT = "left"
        REMOVED = "removed"

    room = models.ForeignKey(Room, models.CASCADE, related_name="seats", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="seats")
    nickname = models.CharField(max_length=LONGEST_USERNAME)
    status = models.CharField(max_length=10, choices=Status, default=Status.PRESENT)
    joined_at = models.DateTimeField(default=timezone.now)

    objects = SeatQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["room", "player"], name="one_seat_a_player")]
        default_permissions = ()

    def __str__(self) -> str:
        return self.nickname

    @property
    def is_present(self) -> bool:
        return self.status == Seat.Status.PRESENT


class Round(RoundRules):
    """Its state follows from its times and the clock, so no process keeps a timer."""

    room = models.ForeignKey(Room, models.CASCADE, related_name="rounds", db_index=False)
    number = models.PositiveIntegerField()
    seed = models.PositiveBigIntegerField()  # Drawn as the countdown begins.
    starts_at = models.DateTimeField()
    ends_at = models.DateTimeField()  # The host, or a race's first finisher, can bring it forward.

    class Meta:
        constraints = [
            *RoundRules.Meta.constraints,
            models.UniqueConstraint(fields=["room", "number"], name="one_round_a_number"),
            models.CheckConstraint(condition=Q(ends_at__gte=F("starts_at")), name="rounds_end_after_they_start"),
        ]
        default_permissions = ()

    def __str__(self) -> str:
        return f"Round {self.number}"

    def state_at(self, now: datetime) -> State:
        if now < self.starts_at:
            return State.COUNTING
        return State.PLAYING if now < self.ends_at else State.ENDED

    def is_final_at(self, now: datetime) -> bool:
        """Whether a move that arrives now is too late to count."""
        return now > self.ends_at + GRACE


class Try(models.Model):
    """One run at a round, as far as its moves counted. The run itself may go further."""

    round = models.ForeignKey(Round, models.CASCADE, related_name="tries", db_index=False)
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="tries")
    number = models.PositiveIntegerField(default=1)
    run = models.OneToOneField(Run, models.CASCADE, related_name="room_try")
    cells = models.JSONField()
    score = models.PositiveBigIntegerField(default=0)
    move_count = models.PositiveBigIntegerField(default=0)
    made_tile_at = models.DateTimeField(null=True, blank=True)  # In a race.

    class Meta:
        constraints = [models.UniqueConstraint(fields=["round", "seat", "number"], name="one_try_a_number")]
        default_permissions = ()

    def __str__(self) -> str:
        return f"Try {self.number}"

"""Puzzles, results, streaks and share links."""

import secrets
from datetime import date

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from accounts.links import makers_language
from accounts.models import OwnedQuerySet, Player
from games.engine import daily_seed, puzzle_date
from games.models import Run
from games.player_backfill import BackfillQuerySet, PlayerBackfill


def new_salt() -> str:
    return secrets.token_urlsafe(32)


class Salt(models.Model):
    """The secret that a site mixes into its puzzles' seeds. It is stored here so that every machine has the same."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=1)
    secret = models.CharField(max_length=64, default=new_salt)

    class Meta:
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="one_salt")]
        default_permissions = ()

    def __str__(self) -> str:
        return "The site's salt"

    @classmethod
    def in_use(cls) -> str:
        """The host's `DAILY_SALT`, or else the site's own, which is made when it is first needed."""
        chosen: str | None = settings.DAILY_SALT
        return cls.objects.get_or_create(id=1)[0].secret if chosen is None else chosen


class PuzzleQuerySet(BackfillQuerySet["Puzzle"]):
    def seed_of(self, number: int) -> int:
        """The puzzle's seed. It is published now if the rollover has not reached it."""
        return self.publish(range(number, number + 1))[number]

    def publish(self, numbers: range) -> dict[int, int]:
        """Store those of these puzzles that are not stored yet, and return the seeds of all by number."""
        seeds = self.filter(number__gte=numbers.start, number__lt=numbers.stop).values_list("number", "seed")
        if missing := sorted(set(numbers) - dict(seeds).keys()):
            salt = Salt.in_use()
            puzzles = [Puzzle(number=number, seed=daily_seed(puzzle_date(number), salt)) for number in missing]
            self.bulk_create(puzzles, ignore_conflicts=True)
            seeds = seeds.all()
        return dict(seeds)

    def excused_numbers(self) -> frozenset[int]:
        return frozenset(self.filter(excused=True).values_list("number", flat=True))


class Puzzle(PlayerBackfill):
    number = models.PositiveIntegerField(primary_key=True)
    seed = models.PositiveBigIntegerField()
    excused = models.BooleanField(
        default=False, help_text="Tick this after an outage: missing this puzzle then breaks nobody's streak."
    )

    objects = PuzzleQuerySet.as_manager()

    class Meta:
        indexes = [models.Index(fields=["number"], condition=models.Q(excused=True), name="excused_puzzles")]
        ordering = ["-number"]
        constraints = [models.CheckConstraint(condition=models.Q(number__gte=1), name="puzzles_start_at_one")]

    def __str__(self) -> str:
        return f"Daily #{self.number}"

    @property
    def date(self) -> date:
        return puzzle_date(self.number)


class Result(models.Model):
    """A finished, recorded run of a puzzle."""

    run = models.OneToOneField(Run, models.CASCADE)
    player = models.ForeignKey(Player, models.CASCADE, related_name="results", db_index=False)
    puzzle = models.ForeignKey(Puzzle, models.PROTECT, related_name="results", db_index=False)
    score = models.PositiveBigIntegerField()

    objects = OwnedQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "puzzle"], name="one_result_a_puzzle")]
        indexes = [models.Index(fields=["puzzle", "score"], name="scores_of_a_day")]

    def __str__(self) -> str:
        return f"Daily #{self.puzzle_id}, {self.score:,} points"


class Streak(models.Model):
    """A player's Daily figures as last counted. A DailyStatus gives them as of now."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True)
    played = models.PositiveIntegerField(default=0)
    current = models.PositiveIntegerField(default=0)
    longest = models.PositiveIntegerField(default=0)
    lapses_at = models.DateTimeField(null=True, blank=True)
    # The finished puzzles, as `streaks.Days` marks them. While it is empty, a DailyStatus reads them from the runs.
    days = models.TextField(editable=False, default="")

    objects = OwnedQuerySet.as_manager()

    class Meta:
        constraints = [
            models.CheckConstraint(condition=models.Q(current__lte=models.F("longest")), name="current_within_longest")
        ]
        indexes = [models.Index(fields=["lapses_at"], condition=models.Q(current__gt=0), name="live_streaks")]

    def __str__(self) -> str:
        return f"A streak of {self.current}"


class Grace(models.Model):
    """A puzzle that a change of time zone skipped, and how long it can still be begun."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="graces", db_index=False)
    puzzle = models.PositiveIntegerField()
    until = models.DateTimeField()

    objects = OwnedQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "puzzle"], name="one_grace_a_puzzle")]

    def __str__(self) -> str:
        return f"Daily #{self.puzzle} until {self.until}"


def new_share_key() -> str:
    return secrets.token_urlsafe(16)


class ShareLink(models.Model):
    run = models.OneToOneField(Run, models.CASCADE)
    key = models.CharField(max_length=32, unique=True, default=new_share_key)
    # The language of the link's creator. A chat app fetches one preview for all its readers.
    language = models.CharField(max_length=20, default=makers_language)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Link to {self.run_id}"

    def get_absolute_url(self) -> str:
        return reverse("shared", args=[self.key])

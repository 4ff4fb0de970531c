"""The catalogue, and who holds what."""

from typing import Any, Self
from uuid import UUID

from django.core.exceptions import ValidationError
from django.core.validators import MinValueValidator
from django.db import models
from django.db.models.functions import Lower
from django.utils import timezone
from django.utils.translation import get_language

from accounts.models import OwnedQuerySet, Player
from games.models import Run
from games.player_backfill import BackfillQuerySet, PlayerBackfill
from trophies import default_texts


class Measure(models.TextChoices):
    RANKED = "ranked", "Scores accepted into the rankings"
    STARTED_4 = "started_4", "Games started on 4×4"
    STARTED_5 = "started_5", "Games started on 5×5"
    TILE = "tile", "Tile made, either size"
    SCORE = "score", "Points in one game"
    MERGES = "merges", "Merges, both sizes together"
    PAIRS = "pairs", "Pairs merged in one move"
    MOVE = "move", "Points in one move"
    FINISHED = "finished", "Games finished"
    STREAK = "streak", "Longest Daily streak"
    COLLECTION = "collection", "All regular trophies"


class Icon(models.TextChoices):
    PODIUM = "podium"
    GRID = "grid"
    EXPAND = "expand", "Growing square"
    SPROUT = "sprout"
    STAR = "star"
    MERGE = "merge", "Merging arrows"
    PAIRS = "pairs"
    BOLT = "bolt", "Lightning"
    FLAG = "flag"
    FLAME = "flame"
    CROWN = "crown"


class TrophyQuerySet(BackfillQuerySet["Trophy"]):
    def active(self) -> Self:
        return self.filter(active=True)

    def earned_in(self, run_id: UUID) -> Self:
        """In the order in which they were earned."""
        return self.filter(awards__run=run_id, awards__revoked=False).order_by("awards")


class Trophy(PlayerBackfill):
    name = models.CharField(max_length=60, help_text="Short, as players will see it.")
    description = models.CharField(max_length=140, help_text="What to do, such as “Make a 512 tile.”")
    # What staff entered for other languages, as {"name_ja": …, "description_ja": …}.
    texts = models.JSONField(default=dict, editable=False)
    measure = models.CharField(max_length=12, choices=Measure, help_text="What is counted. Practice never counts.")
    threshold = models.PositiveBigIntegerField(
        validators=[MinValueValidator(1)],
        help_text="Earned on reaching this. Players who already have get it within minutes; raising it takes "
        "it from nobody. For “All regular trophies”, enter 1.",
    )
    icon = models.CharField(max_length=12, choices=Icon, default=Icon.STAR)
    order = models.PositiveIntegerField(default=1000, help_text="Lower numbers are shown first.")
    regular = models.BooleanField(default=False, help_text="Needed for “All regular trophies”. Otherwise an extra.")
    active = models.BooleanField(
        default=True, help_text="Untick to retire it: nobody can earn it, and those who hold it keep it."
    )

    objects = TrophyQuerySet.as_manager()

    class Meta:
        ordering = ["order", "pk"]
        constraints = [
            models.UniqueConstraint(
                Lower("name"),
                name="trophy_names_differ",
                violation_error_message="Another trophy has this name.",
            ),
            models.CheckConstraint(condition=models.Q(threshold__gte=1), name="thresholds_start_at_one"),
            models.CheckConstraint(
                condition=~models.Q(measure="collection", regular=True),
                name="collections_are_not_regular",
                violation_error_message="A trophy for all regular trophies cannot be regular: it would need itself.",
            ),
        ]
        verbose_name_plural = "trophies"

    def __str__(self) -> str:
        return self.name

    @property
    def local_name(self) -> str:
        return self._in_language("name")

    @property
    def local_description(self) -> str:
        return self._in_language("description")

    def _in_language(self, field: str) -> str:
        english: str = getattr(self, field)
        if (language := get_language()) == "en":
            return english
        return self.texts.get(f"{field}_{language}") or default_texts.translated(english)

    def clean(self) -> None:
        threshold = self.threshold or 0
        if self.measure == Measure.TILE and (threshold < 8 or threshold.bit_count() != 1):
            raise ValidationError({"threshold": "Enter a tile that only merging makes: 8, 16, 32, 64 and so on."})
        if self.measure == Measure.PAIRS and threshold > 10:
            raise ValidationError({"threshold": "One move merges at most 10 pairs, and that on 5×5."})
        if self.measure == Measure.COLLECTION and threshold != 1:
            raise ValidationError({"threshold": "Enter 1: this trophy counts the regular ones by itself."})


class AwardQuerySet(OwnedQuerySet["Award"]):
    def held(self) -> Self:
        return self.filter(revoked=False)

    def unshown(self) -> Self:
        return self.held().filter(shown=False)


class Award(models.Model):
    """A revoked award stays as a row, which is what stops the trophy from being earned again."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="awards", db_index=False)
    trophy = models.ForeignKey(Trophy, models.PROTECT, related_name="awards")
    run = models.ForeignKey(Run, models.SET_NULL, null=True, blank=True, related_name="awards")
    earned_at = models.DateTimeField(default=timezone.now)
    revoked = models.BooleanField(
        default=False,
        help_text="The player loses the trophy and cannot earn it again. Untick to give it back.",
    )
    shown = models.BooleanField("announced to the player", default=False, editable=False)
    # The batch whose response announced it. If that response is lost, the response to the retry announces it again.
    shown_with = models.CharField(max_length=60, blank=True, editable=False)
    # Sent to a page's script, which has not yet reported that the toast was on screen. Each new page shows it again.
    toast_unread = models.BooleanField(default=False, editable=False)
    seen = models.BooleanField("seen in the cabinet", default=False, editable=False)

    objects = AwardQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "trophy"], name="one_award_a_trophy")]

    def __str__(self) -> str:
        return f"{self.trophy} for {self.player}"

    def save(self, **options: Any) -> None:
        super().save(**options)
        if not self.shown:
            Player.objects.filter(pk=self.player_id).update(has_news=True)

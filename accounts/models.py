"""Users (who sign in), players (who own runs, with or without a user), API tokens and unsent mail."""

import hashlib
import secrets
from collections.abc import Collection
from datetime import timedelta
from typing import Any, ClassVar, Self, TypeVar
from zoneinfo import ZoneInfo

from django.contrib.auth import models as auth
from django.core.exceptions import ValidationError
from django.core.validators import MaxLengthValidator
from django.db import models
from django.db.models.functions import Lower
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts import compiled, names

M = TypeVar("M", bound=models.Model)

LONGEST_USERNAME = 40
USERNAME_VALIDATORS = [names.check_username]


def fold(username: str) -> str:
    """The form in which two names that differ only in letter case are equal, in any script."""
    return auth.AbstractUser.normalize_username(username.strip()).casefold()


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


class UserManager(auth.UserManager["User"]):
    def named(self, username: str) -> "models.QuerySet[User]":
        return self.filter(folded_name=fold(username))

    def signing_in_as(self, username: str) -> "models.QuerySet[User]":
        folded = fold(username)
        return self.filter(models.Q(folded_name=folded) | models.Q(refused_name=folded)) if folded else self.none()

    def get_by_natural_key(self, username: str | None) -> "User":
        return self.named(username or "").get()

    def clean_new_name(self, typed: str, *, renaming: "User | None" = None, by_staff: bool = False) -> str:
        """The name as it will be stored, if it is valid and not taken. Otherwise a ValidationError says why not."""
        name = names.normalize(typed)
        MaxLengthValidator(LONGEST_USERNAME)(name)  # Normalising can lengthen it.
        names.check_username(name)
        if not by_staff:
            names.check_not_reserved(name)
            if RefusedName.covers(name):
                raise ValidationError(_("This site's staff do not allow that name."), code="refused")
        others = self.exclude(pk=renaming.pk) if renaming else self.all()
        if others.filter(models.Q(folded_name=fold(name)) | models.Q(refused_name=fold(name))).exists():
            raise ValidationError(_("That username is taken: an account with it already exists."), code="taken")
        if others.filter(look=names.look(name)).exists():
            raise ValidationError(_("That name looks too much like another player's."), code="lookalike")
        return name


class User(auth.AbstractUser):
    username = models.CharField(max_length=LONGEST_USERNAME, unique=True, validators=USERNAME_VALIDATORS)
    # SQLite's LOWER() knows only ASCII, so Python folds the name and the database keeps that unique.
    folded_name = models.CharField(max_length=160, unique=True, editable=False)
    # Not unique, since some names that look alike are older than the rule against it.
    look = models.TextField(db_index=True, editable=False, default="")
    must_change_password = models.BooleanField(default=False, editable=False)
    # The folded name that staff took away. It still signs in, until its owner has chosen another.
    refused_name = models.CharField(max_length=160, db_index=True, editable=False, default="")
    first_name = last_name = None  # type: ignore[assignment]

    objects: ClassVar[UserManager] = UserManager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                Lower("username"), name="username_any_case", violation_error_message=_("That username is taken.")
            )
        ]

    def save(self, **options: Any) -> None:
        self.folded_name = fold(self.username)
        # A sign-in saves one field, and need not load the table of confusables.
        if "look" in (options.get("update_fields") or ["look"]):
            self.look = names.look(self.username)
        super().save(**options)

    def clean_fields(self, exclude: Collection[str] | None = None) -> None:
        """Do not validate an unchanged username: it may be older than the rules."""
        if self.pk and User.objects.filter(pk=self.pk, username=self.username).exists():
            exclude = {*(exclude or []), "username"}
        super().clean_fields(exclude)

    def get_full_name(self) -> str:
        return self.username

    get_short_name = get_full_name


class RefusedName(models.Model):
    """A name that staff took away, which only they can give out again. It is a hash, and says nothing of who had it."""

    digest = models.CharField(max_length=64, primary_key=True)

    class Meta:
        default_permissions = []

    def __str__(self) -> str:
        return self.digest

    @classmethod
    def add(cls, name: str) -> None:
        cls.objects.get_or_create(digest=_digest(names.undisguised(name)))

    @classmethod
    def covers(cls, name: str) -> bool:
        return cls.objects.filter(digest__in=map(_digest, names.spellings(name))).exists()


class PlayerQuerySet(models.QuerySet["Player"]):
    def deleted(self) -> Self:
        return self.filter(queued_at__isnull=False)


class PlayerManager(models.Manager["Player"]):
    def get_queryset(self) -> PlayerQuerySet:
        return PlayerQuerySet(self.model, using=self.db).filter(queued_at=None)

    def lock(self, player_id: int) -> "Player":
        """Every write to a player's runs and records takes this lock first, so they happen one at a time."""
        return _LOCKED_PLAYER.get(player=player_id)


_LOCKED_PLAYER = compiled.Query(lambda: Player.objects.select_for_update(no_key=True).filter(pk=compiled.PLAYER))


class Player(models.Model):
    """A guest while `user` is empty. An unsaved Player stands for a visitor who has not played yet."""

    class Theme(models.TextChoices):
        NUMBERS = "numbers", _("Numbers")
        CARDS = "cards", _("Playing Cards")
        KARAKUSA = "karakusa", _("Karakusa")

    class Appearance(models.TextChoices):
        SYSTEM = "system", _("Like my device")
        LIGHT = "light", _("Light")
        DARK = "dark", _("Dark")

    class Corner(models.TextChoices):
        """Named by the two directions that lead into it."""

        TOP_LEFT = "UL", _("Top left")
        TOP_RIGHT = "UR", _("Top right")
        BOTTOM_LEFT = "DL", _("Bottom left")
        BOTTOM_RIGHT = "DR", _("Bottom right")

    user = models.OneToOneField(User, models.CASCADE, null=True, blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    last_played_at = models.DateTimeField(default=timezone.now, help_text="Kept to the day.")
    time_zone = models.CharField(max_length=64, default="UTC")
    zone_pinned = models.BooleanField(default=False, help_text="Chosen in Settings, whatever the device reports.")
    # The guests merged into this player. A browser may still hold their tickets and unsaved moves.
    former_ids = models.JSONField(default=list, editable=False)
    # Whether an award may be waiting to be announced, so that other responses can skip that query.
    has_news = models.BooleanField(default=False, editable=False)

    theme = models.CharField(max_length=10, choices=Theme, default=Theme.NUMBERS)
    appearance = models.CharField(max_length=10, choices=Appearance, default=Appearance.SYSTEM)
    sound = models.BooleanField(default=True)
    hide_undo = models.BooleanField(default=False)
    ask_before_undo = models.BooleanField(default=True)
    celebration = models.BooleanField(default=True)
    hide_arrows = models.BooleanField(default=False)
    clock = models.BooleanField(default=False)
    # For each mode, the least playing time to each tile: see games/times.py.
    best_splits = models.JSONField(default=dict, editable=False)
    install_offered = models.BooleanField(default=False)
    # The course. These travel with the settings, so that a browser can change them offline.
    home_corner = models.CharField(max_length=2, choices=Corner, blank=True)
    lessons_done = models.CharField(max_length=9, blank=True, help_text="A digit for each, in order.")

    rankings_offered = models.BooleanField(default=False)
    rankings_opt_in = models.BooleanField(default=False)
    barred = models.BooleanField("barred from the rankings", default=False)
    # When the player deleted their online records, while a worker is still erasing them.
    erase_up_to = models.DateTimeField(null=True, editable=False)

    # Set once the player is deleted, while a worker removes their large history. `objects` no longer finds them.
    queued_at = models.DateTimeField(null=True, editable=False)

    objects = PlayerManager()
    with_deleted = PlayerQuerySet.as_manager()

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=models.Q(user__isnull=False) | models.Q(rankings_opt_in=False),
                name="guests_never_rank",
            )
        ]
        indexes = [
            models.Index(fields=["last_played_at"], condition=models.Q(user=None), name="idle_guests"),
            models.Index(fields=["queued_at"], condition=models.Q(queued_at__isnull=False), name="deletions_due"),
        ]

    def __str__(self) -> str:
        return self.user.username if self.user else _("Guest %(number)s") % {"number": self.pk}

    @property
    def is_member(self) -> bool:
        return self.user_id is not None

    @property
    def ids(self) -> list[int]:
        """Its own, then those of the guests merged into it."""
        return [self.pk, *self.former_ids] if self.pk else []

    def lessons_with(self, more: str) -> str:
        """What `lessons_done` becomes. It only grows, so a device that is behind cannot undo a lesson."""
        return "".join(sorted({*self.lessons_done, *more}))

    def owns(self, player_id: int) -> bool:
        return player_id in self.ids

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)


class OwnedQuerySet(models.QuerySet[M]):
    def of(self, player: Player) -> Self:
        """The player's rows; none for a visitor."""
        return self.filter(player=player.pk) if player.pk else self.none()


class Token(models.Model):
    """A personal API token. Only its hash is kept; the secret is random enough to need no salt."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=40)
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(default=timezone.now)

    objects = OwnedQuerySet.as_manager()

    class Meta:
        ordering = ["created_at"]

    def __str__(self) -> str:
        return self.name

    @classmethod
    def matching(cls, secret: str) -> "models.QuerySet[Token]":
        """The token with this secret, if its account is active."""
        return cls.objects.filter(digest=_digest(secret.strip()), player__user__is_active=True)

    @classmethod
    def issue(cls, player: Player, name: str) -> str:
        """Make a token and return its secret, which cannot be read again."""
        secret = f"twofold_{secrets.token_urlsafe(32)}"
        cls.objects.create(player=player, name=name, digest=_digest(secret))
        return secret

    @classmethod
    def revoke_all(cls, user: User) -> int:
        return cls.objects.filter(player__user=user).delete()[0]


class MailQuerySet(models.QuerySet["Mail"]):
    def late(self) -> Self:
        return self.filter(created_at__lt=timezone.now() - timedelta(minutes=1))

    def expired(self) -> Self:
        return self.filter(created_at__lt=timezone.now() - timedelta(days=1))


class Mail(models.Model):
    """An unsent message. Its link is made when it is sent, so none is in the database, the queue or a log."""

    class Kind(models.TextChoices):  # Each names its templates.
        CONFIRMATION = "email_confirmation"
        RESET = "password_reset_key"
        ADDRESS_CHANGING = "address_changing"
        ADDRESS_DROPPED = "address_dropped"

    user = models.ForeignKey(User, models.CASCADE, related_name="mails")
    kind = models.CharField(max_length=20, choices=Kind)
    address = models.EmailField()
    new_address = models.EmailField(blank=True)
    language = models.CharField(max_length=35)
    created_at = models.DateTimeField(default=timezone.now)
    queued_at = models.DateTimeField(default=timezone.now)

    objects = MailQuerySet.as_manager()

    class Meta:
        default_permissions = []

    def __str__(self) -> str:
        return f"Mail {self.pk}"

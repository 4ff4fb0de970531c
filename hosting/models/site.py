"""What staff choose for the whole site: its name, contact and announcement, and who gets in."""

from django.db import models
from django.utils import timezone

from accounts import compiled

_STORED = compiled.Query(lambda: Site.objects.all())  # A guest's run starts and ends only if the site takes guests.


class Site(models.Model):
    """There is one row at most. Until staff save it, the defaults apply."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=1, editable=False)
    name = models.CharField(max_length=40, default="Twofold", help_text="At the top of each page, and in mail.")
    contact = models.CharField(
        max_length=200,
        blank=True,
        help_text="How to reach you: an e-mail address, a web address or a few words. Anyone can read it.",
    )
    announcement = models.TextField(max_length=300, blank=True, help_text="Shown on every page but the board's.")
    announce_until = models.DateField(
        "last day of the announcement", null=True, blank=True, help_text="In UTC. Empty, it stays until you remove it."
    )
    privacy_additions = models.TextField(
        "additions to the privacy page",
        max_length=5000,
        blank=True,
        help_text="Such as who runs the site, where its server is, and how long you keep logs and backups.",
    )
    # accounts/access.py reads these two, unless a variable overrides them.
    members_only = models.BooleanField(
        default=False,
        db_default=False,
        help_text="Nobody plays as a guest, and a visitor sees only the way to sign in.",
    )
    signup = models.CharField(
        "who can sign up",
        max_length=6,
        blank=True,
        default="",
        db_default="",
        choices={
            "": "Anyone; or with an invitation, if it is members only",
            "open": "Anyone",
            "invite": "Only with an invitation",
            "closed": "Nobody: staff make the accounts",
        },
    )

    _last_name = ""

    class Meta:
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="one_site")]
        default_permissions = ["change"]
        verbose_name = verbose_name_plural = "site settings"

    def __str__(self) -> str:
        return self.name

    @classmethod
    def current(cls) -> "Site":
        site = _STORED.first() or cls()
        cls._last_name = site.name
        return site

    @classmethod
    def without_database(cls) -> "Site":
        """For an error page: the name as this process last read it."""
        return cls(name=cls._last_name) if cls._last_name else cls()

    @property
    def present_announcement(self) -> str:
        return "" if self.announce_until and self.announce_until < timezone.localdate() else self.announcement

"""The key that signs tickets."""

import secrets
from hashlib import sha256

from django.db import models

from accounts import compiled

_CURRENT = compiled.Query(lambda: TicketKey.objects.all())  # A ticket's start comes by the move's route.


class TicketKey(models.Model):
    """One row. It is kept with the runs, so that tickets last as long as the database, whatever SECRET_KEY becomes."""

    secret = models.CharField(max_length=64, default=secrets.token_hex, editable=False)

    class Meta:
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="one_ticket_key")]

    def __str__(self) -> str:
        return f"Ticket key {self.name}"

    @classmethod
    def current(cls) -> "TicketKey":
        return _CURRENT.first() or cls.objects.get_or_create(pk=1)[0]

    @property
    def name(self) -> str:
        """Lets a browser tell which of its tickets this key signed."""
        return sha256(self.secret.encode()).hexdigest()[:8]

"""Tickets: a run's id and seed, picked and signed by the server ahead of time, so that a run can start offline."""

from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Self
from uuid import UUID, uuid4

from django.conf import settings
from django.core import signing
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from games.errors import Refused
from games.models import TicketKey
from games.runs import new_seed

GUEST, UNASKED, MEMBER, RANKED = "guest", "unasked", "member", "ranked"
NOBODY = 0  # The owner of a visitor's ticket. Whoever plays it first gets the run, which never ranks.
_SALT = "games.tickets"  # Changing it voids every ticket that browsers hold.


def standing_of(player: Player) -> str:
    """The player's status in the rankings. UNASKED is a member who has not been offered them yet."""
    if not player.is_member:
        return GUEST
    if player.rankings_opt_in:
        return RANKED
    return MEMBER if player.rankings_offered else UNASKED


@dataclass(frozen=True)
class Ticket:
    """A ticket is not stored. It can be used only once, because its run takes its id."""

    player_id: int
    run_id: UUID
    seed: int
    standing: str
    issued: datetime

    @classmethod
    def issue(cls, player: Player) -> Self:
        return cls(player.pk or NOBODY, uuid4(), new_seed(), standing_of(player), timezone.now())

    def signed(self, secret: str) -> str:
        parts = [self.player_id, self.run_id, self.seed, self.standing, int(self.issued.timestamp())]
        return signing.Signer(key=secret, salt=_SALT).sign(".".join(map(str, parts)))

    @classmethod
    def read(cls, text: str, player: Player, run_id: UUID) -> Self | None:
        """None if no key of this site signed the ticket."""
        others: list[bytes | str] = [settings.SECRET_KEY]  # It signs the title page's ticket, and signed all in 1.1.0.
        signer = signing.Signer(key=TicketKey.current().secret, salt=_SALT, fallback_keys=others)
        try:
            owner, run, seed, standing, issued = signer.unsign(text).split(".")
        except signing.BadSignature:
            return None
        if int(owner) != NOBODY and not player.owns(int(owner)):
            raise Refused(_("That run's ticket belongs to another player."))
        if UUID(run) != run_id:
            raise Refused(_("That ticket was issued for another run."))
        return cls(int(owner), run_id, int(seed), standing, datetime.fromtimestamp(int(issued), UTC))

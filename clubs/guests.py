"""What guests are called at a challenge."""

from django.db import transaction

from accounts.models import Player
from accounts.names import nicknames
from clubs import challenges
from clubs.models import Attempt, Challenge
from games.models import Run


def usual_nickname(player: Player, challenge: Challenge) -> str:
    """The nickname that the guest gave last, unless someone at this challenge has it."""
    given = Attempt.objects.of(player).latest_nickname()
    return given if given and nicknames.is_free(given, _other_names(player, challenge)) else ""


def needs_nickname(player: Player, challenge: Challenge) -> bool:
    """Whether to ask for one before the attempt begins."""
    return not (player.is_member or usual_nickname(player, challenge))


def check_free(player: Player, challenge: Challenge, nickname: str) -> None:
    nicknames.check_free(nickname, _other_names(player, challenge))


def add_attempt(player: Player, challenge: Challenge, run: Run, nickname: str = "") -> None:
    """The caller holds both locks. A ValidationError says that the nickname is taken."""
    if nickname:
        check_free(player, challenge, nickname)
    challenge.last_guest_number += 1
    challenge.save(update_fields=["last_guest_number"])
    nickname = nickname or usual_nickname(player, challenge)
    challenge.attempts.create(player=player, run=run, nickname=nickname, guest_number=challenge.last_guest_number)


@transaction.atomic
def give_nickname(player_id: int, key: str, nickname: str) -> None:
    """Name an attempt that has no name yet. One that has keeps it, so that no name passes to another person."""
    player = Player.objects.lock(player_id)
    challenge = challenges.lock(player, key)
    unnamed = challenge.attempts.filter(player=player, player__user=None, nickname="")
    if unnamed.exists():
        check_free(player, challenge, nickname)
        unnamed.update(nickname=nickname)


def _other_names(player: Player, challenge: Challenge) -> list[str]:
    others = challenge.attempts.exclude(player=player.pk or 0)
    names = others.values_list("player__user__username", "nickname")
    return [name for pair in names for name in pair if name]

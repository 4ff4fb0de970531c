"""Beginning the runs of a challenge. They are side runs, so they end no other and count toward no record."""

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import Player
from clubs import challenges, guests
from clubs.models import Attempt, Challenge
from games import runs
from games.engine import MODES
from games.errors import Refused
from games.kinds import Kind
from games.models import Run, Unranked
from play import flow


@transaction.atomic
def attempt(player_id: int, key: str, nickname: str = "") -> flow.Outcome:
    """The player's one run of a challenge, begun if it has not been. A guest's nickname may raise ValidationError."""
    player = Player.objects.lock(player_id)
    challenge = challenges.lock(player, key)
    if begun := player.runs.filter(attempt__challenge=challenge).first():
        return flow.Outcome(player, begun)
    source = challenge.run
    # A challenge that was withdrawn and made again has the same tiles, so it gives nobody a second attempt.
    earlier = player.runs.filter(kind=Kind.CHALLENGE, origin=source).order_by("created_at").first()
    outcome = flow.Outcome(player, earlier) if earlier else _begin(player, source.mode, source.seed, source)
    if player.is_member:
        Attempt.objects.create(challenge=challenge, player=player, run=outcome.run)
    else:
        guests.add_attempt(player, challenge, outcome.run, nickname)
    return outcome


@transaction.atomic
def rematch(player_id: int, key: str) -> flow.Outcome:
    """A run on new tiles, by the first of a challenge's players to ask. Once it is finished, all are offered it.

    One that was left unfinished gives way. Its player can still finish it, and send its link.
    """
    player = Player.objects.lock(player_id)
    challenge = challenges.lock(player, key)
    own = challenges.finished_run(player, challenge)
    rematches = Challenge.objects.filter(rematch_of=challenge)
    if (begun := rematches.select_related("run").first()) and not challenges.gives_way(begun, player):
        if begun.run.player_id != player.pk:
            raise Refused(_("Another player has already begun the rematch."), own)
        return flow.Outcome(player, begun.run)
    if not challenge.attempts.finished().exclude(player=player).exists():
        raise Refused(_("A rematch goes to those who have played this challenge, and nobody has yet."), own)
    outcome = _begin(player, challenge.run.mode, runs.new_seed())
    rematches.update(rematch_of=None)
    challenges.store(outcome.run, rematch_of=challenge)
    return outcome


def _begin(player: Player, mode: str, seed: int, origin: Run | None = None) -> flow.Outcome:
    run = runs.draft(player, MODES[mode], seed, kind=Kind.CHALLENGE, origin=origin, unranked=Unranked.CHALLENGE)
    return flow.begin(player, run)

"""The record of which awards a player has been shown."""

from contextlib import suppress

from django.db import OperationalError, transaction

from accounts import compiled
from accounts.models import Player
from trophies.models import Award, AwardQuerySet, Trophy

_HAS_NEWS = compiled.Query(lambda: Player.objects.filter(pk=compiled.PLAYER, has_news=True).values("pk"))


def take(player_id: int, shown_with: str = "", *, to_script: bool = True) -> list[Trophy]:
    """Mark the unannounced trophies as announced and return them. The caller must show them.

    With `to_script`, the toast counts as unread until the page's script reports it. A full page may have no script.
    """
    if not _HAS_NEWS.rows(player=player_id):
        return []
    try:
        with transaction.atomic():
            # This takes the player's lock, so two responses cannot both announce one award.
            Player.objects.filter(pk=player_id).update(has_news=False)
            unshown = Award.objects.filter(player=player_id).unshown()
            trophies = _trophies_of(unshown)
            unshown.update(shown=True, shown_with=shown_with, toast_unread=to_script)
    except OperationalError:  # As on a full disk. The page still loads, and a later one announces them.
        return []
    return trophies


def for_page(player: Player) -> list[Trophy]:
    """Those whose toast was not read on an earlier page, and those that have yet to be announced."""
    unread = _trophies_of(Award.objects.of(player).held().filter(toast_unread=True))
    return unread + (take(player.pk, to_script=False) if player.has_news else [])


def mark_read(player: Player, trophy_ids: list[int]) -> None:
    Award.objects.of(player).filter(trophy__in=trophy_ids, toast_unread=True).update(toast_unread=False)


def repeat(player_id: int, shown_with: str) -> list[Trophy]:
    """The trophies that a batch's lost response announced, for the response to its retry."""
    return _trophies_of(Award.objects.held().filter(player=player_id, shown_with=shown_with))


def _trophies_of(awards: AwardQuerySet) -> list[Trophy]:
    return [award.trophy for award in awards.select_related("trophy").order_by("pk")]


def mark_seen(player: Player) -> None:
    """The player has opened the cabinet, so nothing in it is new any more."""
    with suppress(OperationalError):
        Award.objects.of(player).filter(seen=False).update(seen=True, toast_unread=False)

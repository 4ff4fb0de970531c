"""The record of which awards a player has been shown."""

from contextlib import suppress

from django.db import OperationalError, transaction

from accounts.models import Player
from trophies.models import Award, Trophy


def take(player_id: int, shown_with: str = "", *, to_script: bool = True) -> list[Trophy]:
    """The trophies that have yet to be announced, which the caller must now show.

    A script reports when their toast has been read. A whole page may have no script, and shows its toast first.
    """
    if not Player.objects.filter(pk=player_id, has_news=True).exists():
        return []
    try:
        return _take(player_id, shown_with, to_script)
    except OperationalError:  # As on a full disk. The page can still be read, and the news keeps.
        return []


def _take(player_id: int, shown_with: str, to_script: bool) -> list[Trophy]:
    with transaction.atomic():
        # This takes the player's lock, so two answers cannot both announce one award.
        Player.objects.filter(pk=player_id).update(has_news=False)
        unshown = Award.objects.filter(player=player_id).unshown()
        trophies = [award.trophy for award in unshown.select_related("trophy").order_by("pk")]
        unshown.update(shown=True, shown_with=shown_with, toast_unread=to_script)
    return trophies


def for_page(player: Player) -> list[Trophy]:
    """Those whose toast was not read on an earlier page, and those that have yet to be announced."""
    unread = Award.objects.of(player).held().filter(toast_unread=True).select_related("trophy").order_by("pk")
    return [award.trophy for award in unread] + (take(player.pk, to_script=False) if player.has_news else [])


def mark_read(player: Player, trophy_ids: list[int]) -> None:
    Award.objects.of(player).filter(trophy__in=trophy_ids, toast_unread=True).update(toast_unread=False)


def repeat(player_id: int, shown_with: str) -> list[Trophy]:
    """What the lost answer to a batch announced."""
    awards = Award.objects.held().filter(player=player_id, shown_with=shown_with)
    return [award.trophy for award in awards.select_related("trophy").order_by("pk")]


def mark_seen(player: Player) -> None:
    """The player has opened the cabinet, so nothing in it is new any more."""
    with suppress(OperationalError):
        Award.objects.of(player).filter(seen=False).update(seen=True, toast_unread=False)

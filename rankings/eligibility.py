"""Which runs rank. A run starts ranked or not, can only become unranked, and keeps the first reason."""

from django.conf import settings
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from games.engine import Mode
from games.models import Run, Status, Unranked


def at_start(player: Player, mode: Mode, practice: bool) -> str:
    return _first(
        (practice, Unranked.PRACTICE),
        (not mode.has_rankings, Unranked.MODE),
        (not player.is_member, Unranked.GUEST),
        (not player.rankings_opt_in, Unranked.NOT_OPTED_IN),
    )


def after_moves(run: Run, by_token: bool) -> str:
    return run.unranked or _first(
        (run.assisted, Unranked.ASSISTED),
        (by_token, Unranked.TOKEN),
        (run.move_count > settings.RANKED_MOVE_LIMIT, Unranked.TOO_LONG),
    )


def at_end(run: Run, player: Player) -> str:
    return run.unranked or _first(
        (run.status != Status.FINISHED, Unranked.UNFINISHED),
        (not player.rankings_opt_in, Unranked.OPTED_OUT),
        (bool(run.deadline and run.ended_at and run.deadline <= run.ended_at), Unranked.LATE),
        (not run.move_count, Unranked.NO_MOVES),
    )


def why_unranked(run: Run, player: Player) -> str:
    """The current reason, as a message for the player; empty for a ranked run."""
    reason = run.unranked or _first((run.present_status == Status.DISCARDED, Unranked.UNFINISHED))
    if reason == Unranked.NOT_OPTED_IN and not player.rankings_opt_in:
        return _("You are not in the rankings. Runs that you begin after joining can rank.")
    if reason:
        return str(Unranked(reason).label)
    if player.barred:
        return _("Staff have barred you from the rankings.")
    return _why_open_cannot_rank(run, player) if run.is_open else _why_entry_is_unlisted(run, player)


def _why_open_cannot_rank(run: Run, player: Player) -> str:
    if run.deadline and run.deadline <= timezone.now():
        return _("This Daily is past its deadline, so it doesn't rank.")
    if not player.rankings_opt_in:
        return _("You have left the rankings. This run can rank if you join again before it ends.")
    return ""


def _why_entry_is_unlisted(run: Run, player: Player) -> str:
    if run.hidden:
        return _("Staff have hidden this score.")
    if run.held:
        return _("This score is not listed until staff have looked at it.")
    if run.rejected:
        return _("This score was rejected when its moves were checked.")
    return "" if player.rankings_opt_in else _("You have left the rankings. Join again to have this score listed.")


def _first(*reasons: tuple[bool, Unranked]) -> str:
    return next((reason.value for holds, reason in reasons if holds), "")

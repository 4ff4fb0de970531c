"""Which runs rank. A run starts ranked or not, can only lose the mark, and keeps the first reason."""

from django.conf import settings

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
    """The reason as things stand, in the player's words; empty for a ranked run."""
    reason = run.unranked or _first(
        (run.present_status == Status.DISCARDED, Unranked.UNFINISHED),
        (run.is_open and not player.rankings_opt_in, Unranked.OPTED_OUT),
    )
    if reason:
        return str(Unranked(reason).label)
    return "Staff have barred you from the rankings." if player.barred else ""


def _first(*reasons: tuple[bool, Unranked]) -> str:
    return next((reason.value for holds, reason in reasons if holds), "")

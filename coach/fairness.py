"""When the coach refuses advice, so that it never helps a run that counts."""

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from dailies.status import DailyStatus
from games.kinds import KINDS, Kind
from games.models import Run


def why_no_advice(player: Player, run: Run) -> str:
    """Why a review or a hint is refused. Empty if advice on these tiles cannot affect any result."""
    if run.puzzle and DailyStatus(player).can_record(run.puzzle):
        return _("You can still record Daily #%(number)d. The coach waits until you have.") % {"number": run.puzzle}
    if _shares_tiles_with_a_run_in_play(player, run):
        return _("Another of your runs has these tiles and is still in play. The coach waits until it has ended.")
    if _shares_tiles_with_a_round_in_play(player, run):
        return _("A room's round on these tiles is still being played. The coach waits until it has ended.")
    return ""


def _shares_tiles_with_a_run_in_play(player: Player, run: Run) -> bool:
    """Checks the seed as well as the origin, since a practice run can start from another practice run."""
    others = Run.objects.of(player).open().exclude(kind=Kind.PRACTICE).exclude(pk=run.pk).filter(seed=run.seed)
    return bool(run.practice and run.origin and run.origin.is_open) or any(other.is_open for other in others)


def _shares_tiles_with_a_round_in_play(player: Player, run: Run) -> bool:
    """A player whose board has locked has no open run, but may start again on the same tiles."""
    if Kind.ROOM not in {run.kind, run.origin and run.origin.kind}:
        return False
    same_tiles = Run.objects.of(player).filter(kind=Kind.ROOM, seed=run.seed)
    return same_tiles.filter(room_try__round__ends_at__gt=timezone.now()).exists()


def why_no_hint(player: Player, run: Run) -> str:
    if not KINDS[run.kind].allows_hints:
        return _("The coach gives hints in practice runs only.")
    if run.rules.size != 4:
        return _("The coach gives hints on 4×4 boards only.")
    if not run.is_open or run.queued_at:
        return _("This run is not in play.")
    return why_no_advice(player, run)

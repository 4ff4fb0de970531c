"""Whether other players may see a run's score. This is decided here and nowhere else.

Each place that shows scores adds only its own audience: the rankings ask that the player has joined, a club that
they are a member, a challenge or a shared page that the reader has the link.
"""

from django.db.models import F, Q
from django.utils.translation import gettext as _

from accounts.models import Player
from games.models import Run
from games.models.runs import WITHHOLDING_FLAGS, has_withholding_flag


def shown(run: str = "") -> Q:
    """The filter for runs that others may see. `run` is the lookup that leads to the run, such as "challenge__run"."""
    at = f"{run}__" if run else ""
    unflagged = Q(**{at + flag: False for flag in WITHHOLDING_FLAGS})
    # A task flags a long history in batches. Until it has finished, the time of the deletion stands in for the flag.
    erase_up_to = f"{at}player__erase_up_to"
    not_erased = Q(**{erase_up_to: None}) | Q(**{f"{at}ended_at": None}) | Q(**{f"{at}ended_at__gt": F(erase_up_to)})
    return unflagged & not_erased & in_good_standing(f"{at}player")


def in_good_standing(player: str = "") -> Q:
    """The filter for players who are not barred, deactivated or deleted."""
    at = f"{player}__" if player else ""
    active = Q(**{f"{at}user": None}) | Q(**{f"{at}user__is_active": True})
    return active & Q(**{f"{at}barred": False, f"{at}queued_at": None})


def is_shown(run: Run) -> bool:
    return Run.objects.filter(shown(), pk=run.pk).exists()


def shows_every_run(player: Player) -> bool:
    """This uses an index, so a long history costs no more than a short one."""
    unrestricted = Player.objects.filter(in_good_standing(), pk=player.pk, erase_up_to=None)
    return unrestricted.exists() and not player.runs.filter(has_withholding_flag()).exists()


def why_not_shown(run: Run) -> str:
    """The reason, for the run's own player alone; empty if the score is shown."""
    if is_shown(run):
        return ""
    if run.withdrawn or run.player.erase_up_to:
        return _("You deleted your online records, so this run is not shown to other players.")
    if run.player.barred:
        return _("Staff have barred you, so your scores are not shown to other players.")
    if run.hidden:
        return _("Staff have hidden this score.")
    if run.held:
        return _("This score is not shown to other players until staff have looked at it.")
    return _("This score was rejected when its moves were checked.")

"""Asking the coach for a hint, and its answer in words."""

from typing import NamedTuple
from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext as _

from accounts import limits
from accounts.http import Forbidden
from accounts.models import Player
from background.queueing import enqueue, is_late
from coach.fairness import why_no_hint
from coach.models import Hint
from coach.reports import texts
from coach.reports.loading import load_hint
from coach.reports.reason_texts import direction_name
from coach.tasks import find_hint
from games.models import Run, TaskRetry


class Advice(NamedTuple):
    """What the page shows of a hint."""

    words: str
    figure: str = ""
    way: str = ""
    pending: bool = False
    late: bool = False

    @property
    def ways(self) -> dict[str, str]:
        return {self.way: "best"}


@transaction.atomic
def ask(player_id: int, run_id: UUID) -> Run:
    """Queue a hint for the run's present board, unless it has one."""
    player, run = Player.objects.lock(player_id), Run.objects.lock(player_id, run_id)
    if cause := why_no_hint(player, run):
        raise Forbidden(cause)
    if not (hint := _hint_for(run)) or _task_failed(hint):
        limits.count("hints", player_id)
        Hint(run=run, revision=run.revision, cells=run.cells, moves_left=run.moves_left).save()
        TaskRetry.objects.forget(find_hint, run.pk)
        enqueue(find_hint, run.pk, player=player_id)
    return run


def advice_on(run: Run) -> Advice:
    """What the coach says of the run's present board."""
    if (hint := _hint_for(run)) is None:
        return Advice(_("No hint has been asked for on this board."))
    if hint.advice:
        report = load_hint(hint.advice, tuple(hint.cells))
        best = report["best"]
        words = _("The coach would play %(direction)s.") % {"direction": direction_name(best)}
        return Advice(words, texts.option_text(report["measure"], report["options"][best]), best)
    if hint.failure:
        return Advice(_("No moves left.") if hint.failure == "over" else texts.failure_text(hint.failure))
    if _task_failed(hint):
        return Advice(_("The coach could not find a hint. Ask again."))
    if is_late(hint.queued_at):
        return Advice(_("The coach is running late. Wait, or play on."), pending=True, late=True)
    return Advice(_("The coach is thinking…"), pending=True)


def _hint_for(run: Run) -> Hint | None:
    return Hint.objects.filter(run=run, revision=run.revision).first()


def _task_failed(hint: Hint) -> bool:
    return not (hint.advice or hint.failure) and TaskRetry.objects.has_failed(find_hint, hint.pk)

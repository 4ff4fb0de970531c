"""Asking the coach for a hint, and its answer in words."""

from typing import Any, NamedTuple
from uuid import UUID

from celery import Task
from django.db import transaction
from django.utils.translation import gettext as _

from accounts import limits
from accounts.http import Forbidden
from accounts.models import Player
from background.queueing import enqueue, is_late
from coach.fairness import why_no_hint, why_no_study
from coach.models import Hint, Question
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
    if cause := why_no_hint(player, run) or (run.start and why_no_study(player, tuple(run.cells))):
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
    if not hint.advice:
        return while_unanswered(hint, find_hint, _("The coach could not find a hint. Ask again."))
    report = load_hint(hint.advice, tuple(hint.cells))
    best = report["best"]
    return recommending(best, texts.option_text(report["measure"], report["options"][best]))


def recommending(way: str, figure: str = "") -> Advice:
    return Advice(_("The coach would play %(direction)s.") % {"direction": direction_name(way)}, figure, way)


def while_unanswered(question: Question, task: "Task[Any, Any]", given_up: str) -> Advice:
    """Why there is no advice. `given_up` is the sentence for a task that has failed too often."""
    if question.failure:
        too_large = _("These tiles are larger than the coach can follow.")
        return Advice(_("No moves left.") if question.failure == "over" else too_large)
    if TaskRetry.objects.has_failed(task, question.pk):
        return Advice(given_up)
    if is_late(question.queued_at):
        return Advice(_("The coach is running late. Wait, or play on."), pending=True, late=True)
    return Advice(_("The coach is thinking…"), pending=True)


def _hint_for(run: Run) -> Hint | None:
    return Hint.objects.filter(run=run, revision=run.revision).first()


def _task_failed(hint: Hint) -> bool:
    return not (hint.advice or hint.failure) and TaskRetry.objects.has_failed(find_hint, hint.pk)

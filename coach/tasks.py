"""The coach's background work. It imports the analysis late, so that a web process never loads Numba."""

from uuid import UUID

from celery import shared_task

from background.priorities import LAST
from background.queueing import enqueue
from coach.drills import filing
from coach.models import Hint, StudiedPosition
from coach.positions.codes import read_code
from games.models import Review


@shared_task(name="games.tasks.review")
def review(run_id: UUID) -> None:
    """Review the next few moves, then let other work have a turn."""
    from coach.analysis.pieces import can_wait, review_next_piece

    if (asked := Review.objects.pending().select_related("run").defer("ending").filter(run=run_id).first()) is None:
        return
    if not (moves_left := review_next_piece(asked)):
        enqueue(file_review, run_id)
    elif can_wait(asked, moves_left):
        enqueue(review, run_id, priority=LAST)
    else:
        enqueue(review, run_id, player=asked.run.player_id)


@shared_task(name="training.tasks.file_review")
def file_review(run_id: UUID) -> None:
    filing.file(run_id)


@shared_task(name="training.tasks.find_hint")
def find_hint(run_id: UUID) -> None:
    from coach.analysis.hints import CannotHint, hint

    if (asked := Hint.objects.pending().filter(run=run_id).first()) is None:
        return
    due = Hint.objects.filter(run=run_id, revision=asked.revision)  # The player may ask about another board meanwhile.
    try:
        due.update(advice=hint(asked.cells, asked.moves_left))
    except CannotHint as error:
        due.update(failure=error.code)


@shared_task(name="coach.tasks.study_position")
def study_position(code: str) -> None:
    from coach.analysis.hints import CannotHint
    from coach.analysis.study import study

    if not (due := StudiedPosition.objects.pending().filter(code=code)).exists():
        return
    try:
        due.update(advice=study(read_code(code)))
    except CannotHint as error:
        due.update(failure=error.code)

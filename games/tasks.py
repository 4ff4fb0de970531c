"""Work for the bots. It has a queue of its own, and imports them late so that the web process never does."""

from uuid import UUID

from celery import shared_task
from django.dispatch import Signal

from games.models import Review, Yardstick
from games.queueing import enqueue

review_done = Signal()


@shared_task(name="games.tasks.measure")
def measure(seed: int) -> None:
    from games.bots.yardstick import lines

    if (due := Yardstick.objects.pending().filter(seed=seed)).exists():
        due.update(lines=[line._asdict() for line in lines(seed)])


@shared_task(name="games.tasks.review")
def review(run_id: UUID) -> None:
    """Review the next few moves, then let other work have a turn."""
    from games.reviewing import review_next_piece

    if (asked := Review.objects.pending().select_related("run").filter(run=run_id).first()) is None:
        return
    if review_next_piece(asked):
        enqueue(review, run_id, player=asked.run.player_id)
    else:
        review_done.send(Review, run_id=run_id)

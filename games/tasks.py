"""Work for the bots. It has a queue of its own, and imports them inside the task so that the web process never does."""

from celery import shared_task

from games.models import BotScores


@shared_task(name="games.tasks.measure")
def measure(seed: int) -> None:
    from games.bots.yardstick import lines

    if (due := BotScores.objects.pending().filter(seed=seed)).exists():
        due.update(lines=[line._asdict() for line in lines(seed)])

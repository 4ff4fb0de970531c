from celery import shared_task

from games.models import TrustedTime
from rooms import deleting


@shared_task
def expire() -> None:
    deleting.delete_idle(TrustedTime.read())

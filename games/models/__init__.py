from games.models.choices import Status, Unranked
from games.models.clock import TrustedTime
from games.models.coach import BotScores, Review, ReviewPiece
from games.models.imports import Import
from games.models.log import LogChunk
from games.models.runs import Run
from games.models.task_retries import TaskRetry
from games.models.tickets import TicketKey

__all__ = [
    "BotScores",
    "Import",
    "LogChunk",
    "Review",
    "ReviewPiece",
    "Run",
    "Status",
    "TaskRetry",
    "TicketKey",
    "TrustedTime",
    "Unranked",
]

from games.models.clock import TrustedTime
from games.models.coach import Review, ReviewPiece, Yardstick
from games.models.runs import LogChunk, Run, Status, Unranked
from games.models.setbacks import Setback
from games.models.tickets import TicketKey

__all__ = [
    "LogChunk",
    "Review",
    "ReviewPiece",
    "Run",
    "Setback",
    "Status",
    "TicketKey",
    "TrustedTime",
    "Unranked",
    "Yardstick",
]

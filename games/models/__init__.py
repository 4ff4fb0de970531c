from games.models.coach import Review, Yardstick
from games.models.runs import LogChunk, Run, Status, Unranked

__all__ = ["LogChunk", "Review", "Run", "Status", "Unranked", "Yardstick"]

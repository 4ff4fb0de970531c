"""What the verdict's card shows."""

from typing import Any

from accounts.models import Player
from coach.course.lessons import LESSONS
from coach.verdicts.judging import verdict_for
from coach.verdicts.texts import sentence
from games.models import Run


def card_context(player: Player, run: Run) -> dict[str, Any]:
    if not (verdict := verdict_for(player, run)):
        return {}
    lesson = LESSONS.get(verdict["lesson"] or 0)
    return {"sentence": sentence(verdict), "lesson": lesson, "example": verdict["example"], "theme": player.theme}

"""The habits that the course teaches, as pure rules on a 4×4 board. static/js/engine/habits.js is their twin."""

from coach.habits.advice import Advice, kept_moves, slip, suggest
from coach.habits.corners import CORNERS, HOME
from coach.habits.rules import HABITS, LAST_LESSON

__all__ = ["CORNERS", "HABITS", "HOME", "LAST_LESSON", "Advice", "kept_moves", "slip", "suggest"]

"""Whole games with known verdicts."""

import json

from tests.habits.vectors import VERDICTS_PATH
from tests.helpers import play_record

GAMES = json.loads(VERDICTS_PATH.read_text())


def game_with(finding):
    return next(game for game in GAMES if game["verdict"]["finding"] == finding)


def lose(player, mode="classic", finding="corner"):
    """A run that has been played until its board locked."""
    return play_record(player, {**game_with(finding), "mode": mode})

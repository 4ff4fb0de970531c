"""Players whose games last as long as a practised person's, and so end at a real crowd's rate."""

import random
from functools import partial
from itertools import chain, cycle

from games.bots.coach import UNLIMITED
from games.bots.packed import WAYS, pack
from games.bots.roster import BOTS
from tests.processes.crowd import MAX_BATCH, Gamer

USUAL_MOVES = {"daily": 300, "classic": 750, "sprint": 300}
RANDOM_OPENING = 6  # So that no two play a Daily alike.


def _as_planner(game, bot):
    if game.state.move_count < RANDOM_OPENING:
        return random.choice("UDLR")
    return WAYS[bot(pack(game.state.cells), UNLIMITED)]


class Regular(Gamer):
    """Plays as the Planner bot does. It is met at a random moment of its day: a Daily, a Classic and a Sprint."""

    def __init__(self, *arguments):
        super().__init__(*arguments)
        first = random.choices(list(USUAL_MOVES), USUAL_MOVES.values())
        self.modes = chain(first, cycle(["sprint", "classic"] if first == ["classic"] else ["classic", "sprint"]))

    def _take_up(self, game):
        game.choose = partial(_as_planner, game, BOTS["planner"](game.seed))
        return super()._take_up(game)

    def begin(self, moves=0):
        super().begin()
        if len(self.games) == 1:
            self._catch_up(self.games[0])

    def _catch_up(self, game):
        states, line = [game.state], ""
        while key := game.press():
            states.append(game.state)
            line += key
        met_at = random.randrange(len(line))
        # The rest is not worked out again while the site is being timed on the same cores.
        game.state, game.choose, line = states[0], iter(line[met_at:]).__next__, line[:met_at]
        for first in range(0, len(line), MAX_BATCH):
            game.state = states[min(first + MAX_BATCH, len(line))]
            self._send(game, line[first : first + MAX_BATCH], [])
        self.batches.clear()
        self.pauses.clear()
        self.resting_until = 0

"""Random rounds, whose standings must equal those worked out from a replay of what was sent."""

from dataclasses import dataclass
from math import inf
from random import Random

import pytest

from games.engine import move, opening
from tests.helpers import act, legal_moves
from tests.rooms.playing import Party

NICKNAMES = ["Ann", "Bo", "Cy", "Di"]
TILE = 128


@dataclass
class Batch:
    nickname: str
    try_number: int
    moves: str
    at: int  # Seconds since the start.


class Referee:
    """The rules of a round once more, with the engine alone."""

    def __init__(self, is_race, seed):
        self.is_race, self.seed, self.end = is_race, seed, 1200 if is_race else 60
        self.states, self.made_tile_at = {}, {}

    def receive(self, batch):
        if batch.at > self.end + 2:
            return
        key = batch.nickname, batch.try_number
        state = self.states.get(key) or opening(self.seed, 4)
        for direction in batch.moves:
            state = move(state, self.seed, direction)
        self.states[key] = state
        if self.is_race and state.top_tile >= TILE:
            self.made_tile_at.setdefault(key, batch.at)
            self.end = min(self.end, batch.at + 60)

    def order(self):
        best = dict.fromkeys(NICKNAMES, (inf, 0))
        for key, state in self.states.items():
            best[key[0]] = min(best[key[0]], (self.made_tile_at.get(key, inf), -state.score))
        ranks = {name: 1 + sum(other < best[name] for other in best.values()) for name in NICKNAMES}
        return [(ranks[name], name, -best[name][1]) for name in sorted(NICKNAMES, key=ranks.get)]


def play_a_round(clock, random, is_race):
    """Check the order after every step, and return which of the hard cases came up."""
    party = Party(clock, *NICKNAMES, **({"tile": TILE} if is_race else {"seconds": 60})).start()
    referee, now, met = Referee(is_race, party.snapshot.round.seed), 0, set()
    while now <= referee.end + 6:
        # Those who move together make the same moves, which makes ties.
        count, directions = random.choice([1, 30, 400]), random.choice(["DLRU", "LRUD"])
        for nickname in random.sample(NICKNAMES, random.randint(1, 3)):
            if party.run(nickname).locked and now < referee.end:
                party.restart(nickname)
                met.add("restart")
            if moves := legal_moves(run := party.run(nickname), count, directions):
                act(run, moves)
                referee.receive(Batch(nickname, run.room_try.number, moves, now))
                met.add("in time" if now <= referee.end else "grace" if now <= referee.end + 2 else "late")
        order = referee.order()
        assert party.order == order
        scorers = [rank for rank, _, score in order if score]
        met |= {"tie"} if len(set(scorers)) < len(scorers) else set()
        left = referee.end - now
        step = random.randint(1, 3) if left < 3 else min(random.choice([0, 9, 25]), left - 2)
        clock.shift(step)
        now += step
    return met


@pytest.mark.slow
@pytest.mark.parametrize("is_race", [False, True], ids=["timed", "race"])
def test_the_order_equals_a_replay_of_the_moves_that_came_in_time(db, clock, is_race):
    met = set().union(*(play_a_round(clock, Random(seed), is_race) for seed in range(8)))
    assert met == {"in time", "grace", "late", "restart", "tie"}

"""Many players at once, each pressing keys at a steady pace and sending them as static/js/outbox.js does."""

import html
import random
import re
import secrets
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from http.client import HTTPException
from itertools import chain, cycle
from math import inf

from tests.processes.visitor import HTMX, Game, Visitor, confirm

TIMEOUT = 10
MAX_BATCH = 1000
GIVE_UP_AFTER = 120
TOAST = "Trophy earned: <strong>(.*?)</strong>"


class Gamer:
    """Plays today's Daily, then Classic and Sprint in turn, each to its end."""

    def __init__(self, visitor, is_member, pace):
        self.visitor, self.is_member, self.pace = visitor, is_member, pace
        self.modes = chain(["daily"], cycle(random.sample(["classic", "sprint"], 2)))
        self.games, self.trophies, self.waits, self.batches, self.errors = [], [], [], [], []
        self.until = inf

    def begin(self, moves=0):
        mode = next(self.modes)
        self.games.append(Game(mode, self._insist(self.visitor.submit, f"/play/{mode}/new/", confirmed="1")))
        if moves:
            self.visitor.play(self.games[-1], moves)

    def play(self):
        while True:
            self._press_keys(game := self.games[-1])
            if not game.is_over:
                return
            self._end(game)
            self.begin()

    def _end(self, game):
        if game.open:
            game.open = self._insist(self.visitor.submit, f"/games/{game.id}/finish/").truth["open"]
        else:
            self._insist(self.visitor.get, f"/games/{game.id}/aftermath/", HTMX)
        assert not game.open

    def _press_keys(self, game):
        """Keys fall due by the clock, however slow the server is, and each is timed from then."""
        due = time.monotonic() + random.random() / self.pace
        while not game.is_over and due < self.until:
            time.sleep(max(due - time.monotonic(), 0))
            moves, pressed = "", []
            while due <= min(time.monotonic(), self.until) and len(moves) < MAX_BATCH and (key := game.press()):
                moves, due = moves + key, due + 1 / self.pace
                pressed.append(due - 1 / self.pace)
            if moves:
                self._send(game, moves, pressed)

    def _send(self, game, moves, pressed):
        answer = self._insist(self.visitor.send, game, moves, secrets.token_hex(8))
        self.waits += [time.monotonic() - moment for moment in pressed]
        self.batches.append(len(moves))
        confirm(game, moves, answer)
        self.trophies += map(html.unescape, re.findall(TOAST, answer.text))

    def _insist(self, request, *arguments, **fields):
        """Repeat the very same request, with growing pauses, until it is answered."""
        pause, deadline = 0.25, time.monotonic() + GIVE_UP_AFTER
        while time.monotonic() < deadline:
            try:
                if (answer := request(*arguments, **fields)).status == 200:
                    return answer
                self.errors.append(answer.status)
                assert answer.status >= 500, f"{answer.status}: {answer.text[:200]}"
            except (OSError, HTTPException) as error:
                self.errors.append(type(error).__name__)
            time.sleep(pause * random.uniform(0.75, 1.25))
            pause = min(2 * pause, 5)
        raise AssertionError(f"No answer in {GIVE_UP_AFTER} s: {self.errors[-3:]}")


class Crowd:
    """Half are members who have joined the rankings, and half guests. Each begins up to `head_start` moves in."""

    def __init__(self, site, size, pace=4, head_start=0):
        prefix = secrets.token_hex(3)
        sessions = site.inside("enrol", [f"{prefix}-{number}" for number in range(size // 2)])
        sessions += [None] * (size - len(sessions))
        self.gamers = [Gamer(Visitor(site, session, TIMEOUT), bool(session), pace) for session in sessions]
        with ThreadPoolExecutor(8) as pool:
            list(pool.map(lambda gamer: gamer.begin(random.randint(0, head_start)), self.gamers))

    @contextmanager
    def playing(self):
        """They play until the block ends, and then wait for their last moves to be confirmed."""
        with ThreadPoolExecutor(len(self.gamers)) as pool:
            self._plays = [pool.submit(gamer.play) for gamer in self.gamers]
            try:
                yield self
            finally:
                for gamer in self.gamers:
                    gamer.until = time.monotonic()
        for gamer in self.gamers:
            gamer.visitor.connection.close()
        self.raise_failures()

    def raise_failures(self):
        for play in self._plays:
            if play.done():
                play.result()

    def all(self, name):
        return [item for gamer in self.gamers for item in getattr(gamer, name)]

"""Many players at once, each pressing keys at a steady rate and sending them as static/js/sync/sender.js does."""

import html
import json
import random
import re
import secrets
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from http.client import HTTPException
from itertools import chain, cycle
from math import inf

from games.engine import MODES, opening
from tests.processes.visitor import HTMX, Game, Visitor, confirm

TIMEOUT = 10
MAX_BATCH = 1000
TICKETS, FEWEST_TICKETS = 40, 34
GIVE_UP_AFTER = 120
LOADS_AT_ONCE = r'hx-get="([^"]+)"\s+hx-trigger="load"'  # As the details of a result do in older releases.
TOAST = 'data-trophies="(.*?)"'


class TicketGame(Game):
    """A run that the page begins by itself."""

    def __init__(self, mode, ticket):
        self.rules, self.id, self.seed = MODES[mode], ticket["id"], ticket["seed"]
        self.state, self.moves, self.revision, self.open = opening(self.seed, self.rules.size), "", 0, True


class Gamer:
    """Opens today's Daily, then plays Classic and Sprint in turn, each to its end. `pace` is its keys a second."""

    def __init__(self, visitor, is_member, pace):
        self.visitor, self.is_member, self.pace = visitor, is_member, pace
        self.modes = chain(["daily"], cycle(random.sample(["classic", "sprint"], 2)))
        self.games, self.trophies, self.waits, self.batches, self.errors = [], [], [], [], []
        self.tickets, self.pauses = [], []  # Each pause that the server asked for, with when it did.
        self.owner, self.resting_until, self.until = 0, 0, inf

    def begin(self, moves=0):
        mode = next(self.modes)
        if self.tickets:
            self._begin_from(self.tickets.pop(), mode)
        else:
            page = self._insist(self.visitor.submit, f"/play/{mode}/new/", confirmed="1")
            self.owner = re.search(r'data-player="(\d+)', page.text)[1]
            self._take_up(Game(mode, page))
        if len(self.tickets) < FEWEST_TICKETS:
            kit = self._insist(self.visitor.post, "/kit/", HTMX, owner=self.owner, tickets=TICKETS - len(self.tickets))
            self.tickets += kit.json()["tickets"]
        if moves:
            self._send(self.games[-1], self.games[-1].press(moves), [])
            self.batches.clear()

    def _take_up(self, game):
        self.games.append(game)
        return game

    def _begin_from(self, ticket, mode):
        game = self._take_up(TicketGame(mode, ticket))
        start = {"ticket": ticket["signed"], "mode": mode, "seed": game.seed, "began": int(time.time() * 1000)}
        self._send(game, "", [], can_ask=1, **start)

    def play(self):
        while True:
            self._press_keys(game := self.games[-1])
            if not game.is_over:
                return
            self._end(game)
            self.begin()

    def _end(self, game):
        if game.open:
            self._send(game, "", [], finish=1)
        assert not game.open
        for path in re.findall(LOADS_AT_ONCE, self.last_answer.text):
            self._insist(self.visitor.get, path, HTMX)

    def _press_keys(self, game):
        """Keys fall due by the clock, however slow the server is, and each is timed from then.

        A batch waits for the server's pace, but not past the key that ends the run.
        """
        due = time.monotonic() + random.random() / self.pace
        while not game.is_over and due < self.until:
            moves, pressed = "", []
            send_at = max(due, self.resting_until, time.monotonic())
            while due <= min(send_at, self.until) and len(moves) < MAX_BATCH and (key := game.press()):
                moves += key
                pressed.append(due)
                due += 1 / self.pace
            if moves:
                time.sleep(max((pressed[-1] if game.is_over else send_at) - time.monotonic(), 0))
                self._send(game, moves, pressed, finish=int(game.is_over and not game.rules.undo_depth))

    def _send(self, game, moves, pressed, **fields):
        fields |= {"version": 2, "owner": self.owner, "batch": secrets.token_hex(8), "revision": game.revision}
        path = f"/games/{game.id}/moves/"
        answer = self.last_answer = self._insist(self.visitor.post, path, HTMX, moves=moves, result=1, **fields)
        now, pause = time.monotonic(), int(answer.headers["Twofold-Pace"]) / 1000
        self.resting_until = now + pause
        self.pauses.append((now, pause))
        self.waits += [now - moment for moment in pressed]
        if moves:
            self.batches.append(len(moves))
        confirm(game, moves, answer)
        for toast in re.findall(TOAST, answer.text):
            self.trophies += [name for _id, name in json.loads(html.unescape(toast))]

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

    def __init__(self, site, size, pace=4, head_start=0, kind=Gamer):
        prefix = secrets.token_hex(3)
        sessions = site.inside("enrol", [f"{prefix}-{number}" for number in range(size // 2)])
        sessions += [None] * (size - len(sessions))
        self.gamers = [kind(Visitor(site, session, TIMEOUT), bool(session), pace) for session in sessions]
        with ThreadPoolExecutor(8) as pool:
            list(pool.map(lambda gamer: gamer.begin(random.randint(0, head_start)), self.gamers))
        for gamer in self.gamers:  # A large crowd gathers for longer than the server keeps an idle connection.
            gamer.visitor.connection.close()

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

"""A room in mid-round: players who keep moving, and screens that keep listening as the room's page does."""

import random
import re
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from http.client import HTTPException
from itertools import pairwise

from games.engine import move
from tests.processes.crowd import TIMEOUT, Gamer
from tests.processes.rooms import Guest, Host, Stream, scores
from tests.processes.sites import ROOT
from tests.services import wait_until

SILENCE = int(re.search(r"SILENCE_MS = ([\d_]+)", (ROOT / "static/js/rooms/connection.js").read_text())[1]) / 1000


class Screen:
    def __init__(self, server, code):
        self.server, self.code, self.is_on = server, code, True
        self.scores, self.heard_at = {}, []

    def listen(self):
        while self.is_on:
            try:
                self._read_a_stream()
            except TimeoutError:
                continue
            except (OSError, HTTPException, AssertionError):
                time.sleep(1 + random.random())

    def _read_a_stream(self):
        with closing(Stream(self.server, self.code, "?boards")) as stream:
            stream.socket.settimeout(SILENCE)
            for room in stream:
                self.scores = scores(room)
                self.heard_at.append(time.monotonic())
                if not self.is_on:
                    return


class RoomPlayer(Gamer):
    """Two keys a second, with an eye to keeping the board clear, so that one try lasts for the test."""

    def __init__(self, guest):
        super().__init__(guest, False, 2)
        self.owner = re.search(r'data-player="(\d+)', guest.get(f"/r/{guest.code}/").text)[1]
        game = self._take_up(guest.fetch_game())
        game.choose = lambda: max("DLRU", key=lambda key: _empty_squares(move(game.state, game.seed, key)))

    def play(self):
        self._press_keys(self.games[-1])


def _empty_squares(state):
    return state.cells.count(0) if state else -1


class Round:
    def __init__(self, server, players=2, screens=4):
        self.host = Host(server).open(600)
        self.guests = [Guest(server, None, TIMEOUT).join(self.host.code, f"Player {n}") for n in range(players)]
        self.screens = [Screen(server, self.host.code) for _ in range(screens)]
        self.host.start()

    def has_begun(self):
        time.sleep(0.2)
        return self.host.get(f"/api/v1/rooms/{self.host.code}/").json()["state"] == "playing"

    @contextmanager
    def playing(self):
        """When the block has ended, every screen must come to show every player's score."""
        wait_until(self.has_begun, what="the countdown")
        self.players = [RoomPlayer(guest) for guest in self.guests]
        with ThreadPoolExecutor(len(self.players) + len(self.screens)) as pool:
            plays = [pool.submit(player.play) for player in self.players]
            listening = [pool.submit(screen.listen) for screen in self.screens]
            try:
                wait_until(lambda: all(screen.heard_at for screen in self.screens), what="every screen")
                yield self
                self._stop_moving()
                for play in plays:
                    play.result()
                wait_until(self._screens_agree, what="every screen to show the last moves")
            finally:
                self._stop_moving()
                self._switch_off()
        for each in listening:
            each.result()

    def _stop_moving(self):
        self.stopped_at = time.monotonic()
        for player in self.players:
            player.until = self.stopped_at

    def _screens_agree(self):
        told = {player.visitor.nickname: player.games[0].state.score for player in self.players}
        return all(screen.scores == told for screen in self.screens)

    def _switch_off(self):
        for screen in self.screens:
            screen.is_on = False
        with suppress(OSError, HTTPException):  # Any change to the room wakes them.
            self.host.connection.close()
            self.host.post(f"/api/v1/rooms/{self.host.code}/join/", nickname="Latecomer")

    def longest_silence(self):
        moments = (sorted([*screen.heard_at, self.stopped_at]) for screen in self.screens)
        return max(later - earlier for heard in moments for earlier, later in pairwise(heard))

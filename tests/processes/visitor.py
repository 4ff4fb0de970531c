"""A light stand-in for a browser: one kept connection, cookies, and the requests that the pages make."""

import gzip
import html
import json
import random
import re
import secrets
import time
from http.client import HTTPConnection
from typing import NamedTuple
from urllib.parse import urlencode

from games.engine import MODES, State, move
from tests.services import wait_until

PASSWORD = "a falling chain"
HTMX = {"HX-Request": "true"}


class Answer(NamedTuple):
    status: int
    headers: dict
    text: str

    def json(self):
        return json.loads(self.text)

    @property
    def truth(self):
        return json.loads(html.unescape(re.search(r'data-truth="([^"]+)"', self.text)[1]))


class Game:
    """A run as the page knows it."""

    def __init__(self, mode, page):
        self.rules, truth = MODES[mode], page.truth
        self.id = re.search(r"/games/([\w-]+)/moves/", page.text)[1]
        self.seed, self.revision, self.open = truth["seed"], truth["revision"], truth["open"]
        self.state, self.moves = state_of(truth["state"]), ""

    @property
    def is_over(self):
        return self.rules.is_over(self.state)

    def choose(self):
        return random.choice("UDLR")

    def press(self, count=1):
        """Make up to `count` moves on screen, and return them."""
        made = ""
        while len(made) < count and not self.is_over:
            if after := move(self.state, self.seed, direction := self.choose()):
                self.state, made = after, made + direction
        return made


def state_of(listed):
    return State(tuple(listed[0]), *listed[1:])


class Visitor:
    def __init__(self, site, session=None, timeout=60, **headers):
        self.connection = HTTPConnection(getattr(site, "address", "127.0.0.1"), site.port, timeout=timeout)
        self.cookies = {"csrftoken": secrets.token_hex(16), **({"sessionid": session} if session else {})}
        self.headers = {"Accept-Encoding": "gzip", **{name.replace("_", "-"): text for name, text in headers.items()}}

    def request(self, method, path, body=None, headers=()):
        cookies = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        headers = {**self.headers, "Cookie": cookies, "X-CSRFToken": self.cookies["csrftoken"], **dict(headers)}
        try:
            self.connection.request(method, path, body, headers)
            response = self.connection.getresponse()
            content = response.read()
        except Exception:
            self.connection.close()
            raise
        self.cookies |= dict(line.split(";")[0].split("=", 1) for line in response.headers.get_all("Set-Cookie", []))
        if response.headers["Content-Encoding"] == "gzip":
            content = gzip.decompress(content)
        return Answer(response.status, response.headers, content.decode(errors="replace"))

    def get(self, path, headers=()):
        return self.request("GET", path, headers=headers)

    def post(self, path, headers=(), **fields):
        form = {"Content-Type": "application/x-www-form-urlencoded", **dict(headers)}
        return self.request("POST", path, urlencode(fields), form)

    def submit(self, path, **fields):
        """Post a form and follow its redirect."""
        answer = self.post(path, **fields)
        return self.get(answer.headers["Location"]) if answer.status == 302 else answer

    def sign_up(self, name, **fields):
        assert self.post("/accounts/signup/", username=name, password1=PASSWORD, **fields).status == 302
        return self

    def sign_in(self, name, password=PASSWORD):
        return self.post("/accounts/login/", login=name, password=password)

    def new_game(self, mode="classic"):
        return Game(mode, self.submit(f"/play/{mode}/new/", confirmed="1", rankings="join"))

    def send(self, game, moves):
        return self.post(f"/games/{game.id}/moves/", HTMX, revision=game.revision, moves=moves)

    def play(self, game, count=1):
        moves = game.press(count)
        confirm(game, moves, self.send(game, moves))
        return game

    def play_out(self, mode):
        """Play a mode that has no Undo, and so ends by itself."""
        game = self.play(self.new_game(mode), 1000)
        assert not game.open
        return game

    def wait_for_review(self, run_id, seconds):
        assert self.post(f"/games/{run_id}/review/new/", HTMX).status == 200
        wait_until(lambda: self._is_reviewed(run_id), seconds, "the review")

    def _is_reviewed(self, run_id):
        time.sleep(1)  # As the page polls.
        return "data-grades" in self.get(f"/games/{run_id}/review/", HTMX).text


def confirm(game, moves, answer):
    """The server must have come to the board that is on screen."""
    assert answer.status == 200, f"{answer.status}: {answer.text[:200]}"
    truth = answer.truth
    assert (state_of(truth["state"]), truth["revision"]) == (game.state, game.revision + len(moves))
    game.revision, game.open, game.moves = truth["revision"], truth["open"], game.moves + moves

"""Stand-ins for the people in a room, and for a browser's EventSource."""

import gzip
import json
import re
import time
from http.client import HTTPConnection

from games.engine import MODES
from tests.processes.visitor import Game, Visitor, state_of


class Stream:
    """A room's events, as they arrive."""

    def __init__(self, server, code, query="", visitor=None):
        cookie = f"sessionid={visitor.cookies['sessionid']}" if visitor else ""
        self.connection = HTTPConnection("127.0.0.1", server.port, timeout=30)
        self.connection.request(
            "GET", f"/r/{code}/events/{query}", headers={"Accept-Encoding": "gzip", "Cookie": cookie}
        )
        self.socket, self.response = self.connection.sock, self.connection.getresponse()
        assert self.response.status == 200
        self.clock_offset = float("-inf")  # From this process's monotonic clock to the server's, in seconds.

    def __iter__(self):
        name, is_compressed = None, self.response.headers["Content-Encoding"] == "gzip"
        body = gzip.open(self.response) if is_compressed else self.response  # noqa: SIM115 - `close` closes the source
        deadline = time.monotonic() + 60
        while time.monotonic() < deadline and (line := body.readline().decode()):
            if found := re.match("event: (.*)", line):
                name = found[1]
            elif line.startswith("data: ") and name == "clock":
                self.clock_offset = max(self.clock_offset, int(line[6:]) / 1000 - time.monotonic())
            elif line.startswith("data: "):
                yield {"state": "gone"} if name == "gone" else json.loads(line[6:])

    def until(self, condition):
        """The first event from here on that meets the condition."""
        for room in self:
            if condition(room):
                return room
        raise AssertionError("The stream ended, or a minute passed, without that event.")

    def close(self):
        self.response.close()
        self.connection.close()


class RoomGame(Game):
    def __init__(self, truth):
        self.rules, self.id, self.seed = MODES["classic"], truth["id"], truth["seed"]
        self.state, self.moves, self.revision, self.open = state_of(truth["state"]), "", truth["revision"], True


class Host(Visitor):
    def open(self, seconds=60):
        self.code = self.post("/api/v1/rooms/", round="timed", seconds=seconds).json()["code"]
        return self

    def start(self):
        assert self.post(f"/api/v1/rooms/{self.code}/start/").status == 200


class Guest(Visitor):
    def join(self, code, nickname):
        self.code, self.nickname = code, nickname
        assert self.post(f"/api/v1/rooms/{code}/join/", nickname=nickname).status == 200
        return self

    def fetch_game(self):
        """As the room's page does in the countdown."""
        return RoomGame(self.get(f"/r/{self.code}/me/").json()["run"]["truth"])


def scores(room):
    return {standing["nickname"]: standing["score"] for standing in room["standings"]}

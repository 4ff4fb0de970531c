"""Short ways to fill a room and play its rounds."""

from accounts.models import Player
from rooms import host, seating, standings, tries
from rooms.models import COUNTDOWN
from tests.helpers import act, arrange

# Left merges the first pair, and then no move is left.
LOCKS = "{0} {0} 8 16 / 8 16 32 64 / 16 32 64 128 / 32 64 128 256"


class Party:
    """A room whose host only watches. Its players are guests, known by nickname."""

    def __init__(self, clock, *nicknames, **rules):
        self.clock, self.host, self.players = clock, Player.objects.create(), {}
        self._room = host.open_room(self.host.pk, **(rules or {"seconds": 60}))
        self.code = self._room.code
        for nickname in nicknames:
            self.join(nickname)

    @property
    def room(self):
        self._room.refresh_from_db()
        return self._room

    @property
    def snapshot(self):
        return standings.snapshot(self.room)

    @property
    def order(self):
        return [(standing.rank, standing.nickname, standing.score) for standing in self.snapshot.standings]

    def join(self, nickname, player=None):
        player = player or Player.objects.create()
        seat = seating.join(player.pk, self.code, nickname)
        self.players[seat.nickname] = player
        return seat

    def seat(self, nickname):
        return seating.seat_of(self.players[nickname], self.room)

    def count_down(self):
        host.start(self.room.host_id, self.code)
        return self

    def start(self):
        self.count_down()
        self.clock.shift(COUNTDOWN)
        return self

    def end(self):
        host.end_early(self.room.host_id, self.code)
        self.clock.shift(3)

    def run(self, nickname):
        return tries.latest(self.players[nickname], self.room).run

    def merge(self, nickname, tile):
        """The player makes this tile, which scores as many points."""
        act(arrange(self.run(nickname), f"{tile // 2} {tile // 2} . ."), "L")

    def lock(self, nickname, points=2048):
        act(arrange(self.run(nickname), LOCKS.format(points // 2)), "L")

    def restart(self, nickname):
        return tries.restart(self.players[nickname].pk, self.code)

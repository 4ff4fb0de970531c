"""Finding why one move was worse than another. Every claim is computed from the board."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django.utils.functional import cached_property

from coach.analysis import features
from coach.analysis.grading import Verdict
from coach.analysis.lookahead import ends_of, making_chance, making_share, room_after, weight_from
from coach.analysis.tallies import LOCK
from coach.reports.loading import has_same_top_tile, keeps_the_tiles
from coach.reports.reason_texts import ENGLISH, explain
from coach.reports.records import Reason
from games.bots import packed
from games.bots.risk import EXACT_TILES, lock_risk
from games.engine import Cells, slide

Facts = dict[str, Any] | None
Chance = Callable[[int, int], float]  # Of a new tile, by its rank and the weight from that rank up.

_NOTABLE_RISK = 0.05
_NOTABLE_CHANCE = 0.2
_NOTABLE_TILE = 16
_NOTABLE_ROOM = 0.4
_AHEAD = 3  # Moves. One more would cost some 25 times as much.
_LATER = 15
_SPANS = (1, 3, EXACT_TILES)


def in_english(*reasons: Reason | None) -> str:
    return " ".join(explain(each, ENGLISH) for each in reasons if each)


def why(cells: Cells, verdict: Verdict, moves_left: int) -> Reason:
    """The first thing that the move played does worse than the better one."""
    worse = _MovePair(cells, verdict.played, verdict.better, moves_left)
    codes = ["merge"] if moves_left == 1 else list(CHECKS)  # The board that the last move leaves is never played.
    code, facts = _first(worse, codes) or ("playouts", {})
    return {"code": code, "params": {"played": verdict.played, "better": verdict.better, **facts}}


def despite(cells: Cells, verdict: Verdict, moves_left: int) -> Reason | None:
    """The tip that the better move goes against while the move played follows it, and what outweighs it."""
    worse = _MovePair(cells, verdict.better, verdict.played, moves_left)
    found = _first(worse, ["corner", "edge", "chain", "room"])
    if not found or not verdict.comparison:
        return None
    played, better = (verdict.comparison.tallies[way].locked for way in (verdict.played, verdict.better))
    locks = {"played_locks": round(played), "better_locks": round(better)}
    grounds = locks if played - better >= LOCK.inaccuracy else {"moves_left": moves_left}
    params = {"played": verdict.played, "better": verdict.better, **found[1], **grounds}
    return {"code": f"against_{found[0]}", "params": params}


def _first(worse: "_MovePair", codes: list[str]) -> tuple[str, dict[str, Any]] | None:
    return next(((code, facts) for code in codes if (facts := CHECKS[code](worse)) is not None), None)


class _MovePair:
    """The boards that two moves leave. Each public method gives a reason's facts where `bad` is worse."""

    def __init__(self, cells: Cells, bad: str, good: str, moves_left: int) -> None:
        self.cells, self.bad_way = cells, bad
        self.bad, self.bad_points, _ = slide(cells, bad)
        self.good, self.good_points, _ = slide(cells, good)
        self.board = packed.pack(cells)
        self.packed_bad, self.packed_good = (packed.slide(self.board, packed.WAYS.index(way))[0] for way in (bad, good))
        self.tiles_that_matter = moves_left - 1  # A board that locks on a run's last move has cost nothing.

    def sure_lock(self) -> Facts:
        escape = 1 - lock_risk(self.packed_good, 1)
        return {"chance": round(100 * escape)} if escape and lock_risk(self.packed_bad, 1) == 1 else None

    def lock_next(self) -> Facts:
        return self._lock if self._lock and self._lock["count"] == 1 else None

    def lock_soon(self) -> Facts:
        return self._lock

    @cached_property
    def _lock(self) -> Facts:
        """The shortest span that shows at least half of the danger."""
        found = list(filter(None, map(self._lock_within, _SPANS)))
        return next((facts for facts in found if 2 * facts["chance"] >= found[-1]["chance"]), None)

    def _lock_within(self, span: int) -> Facts:
        moves = min(span, self.tiles_that_matter)
        if (bad := lock_risk(self.packed_bad, moves)) < _NOTABLE_RISK:
            return None
        good = lock_risk(self.packed_good, moves)
        facts = {"count": moves, "chance": round(100 * bad), "other": round(100 * good)}
        return facts if bad - good >= _NOTABLE_RISK else None

    def corner(self) -> Facts:
        lost = features.keeps_home(self.cells, self.good) and not features.keeps_home(self.cells, self.bad)
        return {"tile": max(self.cells)} if lost and max(self.cells) >= _NOTABLE_TILE else None

    def edge(self) -> Facts:
        tile = features.lifted_tile(self.cells, self.bad_way)
        return {"tile": tile} if tile >= _NOTABLE_TILE else None

    def evicted(self) -> Facts:
        if not (features.homes(self.bad) and features.homes(self.good) and has_same_top_tile(self.bad, self.good)):
            return None
        bad, good = features.eviction_chance(self.bad), features.eviction_chance(self.good)
        facts = {"tile": max(self.bad), "chance": round(100 * bad), "other": round(100 * good)}
        return facts if bad - good >= _NOTABLE_RISK else None

    def merge(self) -> Facts:
        facts = {"count": self.good_points, "other": self.bad_points}
        return facts if self.good_points - self.bad_points >= 2 * _NOTABLE_TILE else None

    def chain(self) -> Facts:
        bad, good = features.chain(self.bad), features.chain(self.good)
        if len(good) <= len(bad) or good[: len(bad)] != bad:
            return None
        tile, beside = good[len(bad)], bad[-1]
        return {"tile": tile, "beside": beside} if tile >= max(_NOTABLE_TILE, beside // 4) else None

    def pair(self) -> Facts:
        apart = features.lined_up(self.good) - features.lined_up(self.bad)
        parted = [tile for tile in apart if keeps_the_tiles(tile, self.cells, self.bad, self.good)]
        return {"tile": max(parted)} if max(parted, default=0) >= _NOTABLE_TILE else None

    def merge_ahead(self) -> Facts:
        moves = min(_AHEAD, self.tiles_that_matter)
        bad, good = (partial(making_chance, after, moves=moves) for after in (self.packed_bad, self.packed_good))
        return self._new_tile(bad, good, moves)

    def merge_later(self) -> Facts:
        moves = min(_LATER, self.tiles_that_matter)
        ends = (ends_of(after, moves, self.tiles_that_matter) for after in (self.packed_bad, self.packed_good))
        bad, good = (partial(making_share, boards) for boards in ends)
        return self._new_tile(bad, good, moves)

    def _new_tile(self, bad: Chance, good: Chance, moves: int) -> Facts:
        """The largest tile that is much likelier to be made after the good move."""
        # The tiles that packing halved are left out, since the search would name them wrongly.
        tiles = [tile for tile, held in zip(self.cells, packed.unpack(self.board), strict=True) if tile == held]
        largest = min(2 * max(tiles, default=0), packed.LARGEST_TILE)
        for rank in range(largest.bit_length() - 1, _NOTABLE_TILE.bit_length() - 1, -1):
            weight = weight_from(self.board, rank)
            if sum(tile for tile in tiles if tile < 1 << rank) + 4 * moves < 1 << rank:
                continue
            chance, other = good(rank, weight), bad(rank, weight)
            if chance - other >= _NOTABLE_CHANCE:
                return {"tile": 1 << rank, "count": moves, "chance": round(100 * chance), "other": round(100 * other)}
        return None

    def home(self) -> Facts:
        if not has_same_top_tile(self.bad, self.good):
            return None
        found = features.homes(self.good) and not features.homes(self.bad) and not features.homes(self.cells)
        return {"tile": max(self.good)} if found and max(self.good) >= _NOTABLE_TILE else None

    def no_choice(self) -> Facts:
        bad, good = features.no_choice_chance(self.bad), features.no_choice_chance(self.good)
        return {"chance": round(100 * bad), "other": round(100 * good)} if bad - good >= _NOTABLE_CHANCE else None

    def room_ahead(self) -> Facts:
        moves = min(_AHEAD, self.tiles_that_matter)
        bad, good = room_after(self.packed_bad, moves), room_after(self.packed_good, moves)
        facts = {"count": moves, "squares": round(bad, 1), "other": round(good, 1)}
        return facts if good - bad >= _NOTABLE_ROOM else None

    def room(self) -> Facts:
        bad, good = self.bad.count(0), self.good.count(0)
        return {"count": bad, "other": good} if bad < good else None

    def walled_in(self) -> Facts:
        bad, good = features.walled_in(self.bad), features.walled_in(self.good)
        return {"tile": min(bad)} if bad and not good else None

    def pairs(self) -> Facts:
        bad, good = features.most_pairs(self.bad), features.most_pairs(self.good)
        return {"count": good, "other": bad} if bad < good and self.bad.count(0) == self.good.count(0) else None


# Reviews and drills store these codes. Those that most often agree with the playouts come first.
CHECKS: dict[str, Callable[[_MovePair], Facts]] = {
    "sure_lock": _MovePair.sure_lock,
    "lock_next": _MovePair.lock_next,
    "lock_soon": _MovePair.lock_soon,
    "corner": _MovePair.corner,
    "merge": _MovePair.merge,
    "pair": _MovePair.pair,
    "merge_ahead": _MovePair.merge_ahead,
    "evicted": _MovePair.evicted,
    "no_choice": _MovePair.no_choice,
    "edge": _MovePair.edge,
    "chain": _MovePair.chain,
    "merge_later": _MovePair.merge_later,
    "room_ahead": _MovePair.room_ahead,
    "pairs": _MovePair.pairs,
    "room": _MovePair.room,
    "walled_in": _MovePair.walled_in,
    "home": _MovePair.home,
}

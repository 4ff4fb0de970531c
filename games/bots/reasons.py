"""Saying in plain words why one move was worse than another. Every claim is computed from the board."""

from games.bots.grading import Verdict
from games.bots.packed import WAYS, pack, slide, unpack
from games.bots.risk import lock_risk
from games.engine import DIRECTION_NAMES, Cells

_CORNERS = (0, 3, 12, 15)
_SPANS = {1: "at once", 2: "within two moves", 3: "within three moves", 5: "within five moves"}
_TELLING_RISK = 0.05
_TELLING_TILE = 32


def reason(cells: Cells, verdict: Verdict, moves_left: int) -> str:
    comparison = _Comparison(cells, verdict)
    # A board that locks on a run's last move has cost nothing.
    if risk := comparison.risk(moves_left - 1):
        return risk
    played, better = comparison.played, comparison.better
    share = f"{max(verdict.loss, 0.01):.0%}"
    if sign := comparison.corner() or comparison.merge() or comparison.pair() or comparison.room():
        return f"{sign} The coach rates {played} {share} worse."
    return f"Over all the tiles that could come, the coach expects {share} fewer points from {played} than {better}."


class _Comparison:
    """The boards that two moves leave. Each method gives a sentence, or "" where it sees no difference."""

    def __init__(self, cells: Cells, verdict: Verdict) -> None:
        self.cells = cells
        self.played, self.better = DIRECTION_NAMES[verdict.played], DIRECTION_NAMES[verdict.better]
        self.bad, self.bad_points = slide(pack(cells), WAYS.index(verdict.played))
        self.good, self.good_points = slide(pack(cells), WAYS.index(verdict.better))

    def risk(self, moves: int) -> str:
        if moves and lock_risk(self.bad, 1) == 1 and (chance := 1 - lock_risk(self.good, 1)):
            escape = "keeps the run going" if chance == 1 else f"has a {chance:.0%} chance of going on"
            return f"{self.played} locks the board whatever tile comes; {self.better} {escape}."
        for span in (min(moves, 3), 5):
            if not 0 < span <= moves:
                continue
            bad, good = lock_risk(self.bad, span), lock_risk(self.good, span)
            if bad - good >= _TELLING_RISK:
                odds = f"{bad:.0%} against {good:.0%} after {self.better}"
                return f"{self.played} risks a locked board {_SPANS[span]}: {odds}."
        return ""

    def corner(self) -> str:
        top = max(self.cells)
        homes = [corner for corner in _CORNERS if self.cells[corner] == top]
        bad, good = (any(unpack(board)[home] >= top for home in homes) for board in (self.bad, self.good))
        if top < _TELLING_TILE or bad or not good:
            return ""
        return f"{self.played} pulls the {top} out of its corner; {self.better} keeps it there."

    def merge(self) -> str:
        if self.good_points - self.bad_points < _TELLING_TILE:
            return ""
        scores = f"scores {self.bad_points}" if self.bad_points else "merges nothing"
        return f"{self.played} {scores}, where {self.better} merges tiles for {self.good_points} points."

    def pair(self) -> str:
        bad, good = (max(slide(board, way)[1] for way in range(4)) for board in (self.bad, self.good))
        if bad or good + self.good_points - self.bad_points < _TELLING_TILE or not good:
            return ""
        return f"{self.played} leaves no pair lined up; {self.better} lines up {good} points for the next move."

    def room(self) -> str:
        bad, good = unpack(self.bad).count(0), unpack(self.good).count(0)
        if bad >= good:
            return ""
        squares = "square" if bad == 1 else "squares"
        return f"{self.played} leaves {bad} free {squares}; {self.better} leaves {good}."

"""One game, mirrored so that its home is at the bottom left, and how well it kept each habit."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain

from coach.habits.corners import MIRRORS, Mirror
from coach.habits.lapses import Choice, Lapse, rare_lapses
from coach.habits.rules import HABITS, HOME_SQUARE, danger, open_moves
from games.engine import Cells

# Some habits come up at nearly every move, so an even sample shows them, and a long game costs little more.
_SAMPLED_MOVES = 250
_CORNER_SQUARES = (0, 3, 12, 15)
_COUNTED_IN_FULL = ("danger", "corner", "chain")


def read_home(boards: Sequence[Cells], moves: str) -> Mirror:
    """The corner where the biggest tile sat most, along the edge that the player least moved away from."""
    stays = Counter(square for cells in boards[::3] for square in _CORNER_SQUARES if cells[square] == max(cells))
    return max(MIRRORS.values(), key=lambda home: stays[home.squares[HOME_SQUARE]] - moves.count(home.directions["U"]))


class PlayedGame:
    """`boards` begins with the board before the first move, and there is at least one move."""

    def __init__(self, boards: Sequence[Cells], moves: str) -> None:
        self.home = read_home(boards, moves)
        self.boards = [self.home.board(cells) for cells in boards]
        self.moves = "".join(self.home.mirrored_directions[direction] for direction in moves)
        count = min(len(moves), _SAMPLED_MOVES)
        sampled = (n * len(moves) // count for n in range(count))
        self.sample = [Choice(move, self.boards[move], self.moves[move]) for move in sampled]
        self.lapses: dict[str, list[Lapse]] = {habit: [] for habit in HABITS}
        for lapse in chain(rare_lapses(self.boards, self.moves), *map(Choice.lapses, self.sample)):
            self.lapses[lapse.habit].append(lapse)
        # Any corner will do here, since some players change their corner during a game.
        self.lapses["corner"] = [
            Lapse("corner", move)
            for move, cells in enumerate(self.boards[1:])
            if max(cells) not in (cells[0], cells[3], cells[12], cells[15])
        ]

    def missed(self, habit: str) -> float:
        """The share of moves that did not keep the habit."""
        return len(self.lapses[habit]) / len(self.moves if habit in _COUNTED_IN_FULL else self.sample)

    def kept_at_stake(self) -> dict[str, float]:
        """For each habit, the share kept of the moves where it made a difference. One that never did is left out."""
        shares = {"corner": 1 - self.missed("corner")}  # The corner is at stake on every move.
        for habit in (habit for habit in HABITS if habit not in shares):
            marks = (choice.gains_for(habit).values() for choice in self.sample)
            if kept := [max(gains) <= 0 for gains in marks if any(gains)]:
                shares[habit] = sum(kept) / len(kept)
        return shares

    def danger_choices(self) -> int:
        """How often one move was safer than another."""
        crowded = (open_moves(cells) for cells in self.boards[:-1] if cells.count(0) < 2)
        return sum(len({danger(after.cells) for after in moves.values()}) > 1 for moves in crowded)

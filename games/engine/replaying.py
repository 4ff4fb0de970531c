"""Playing a record again."""

from collections import deque
from collections.abc import Iterator

from games.engine.board import DIRECTION_NAMES, slide
from games.engine.modes import MODES
from games.engine.record import Record, RecordError
from games.engine.state import State, move, move_with_tile, opening


class IllegalMove(RecordError):
    """A well-formed record holds a move that the rules forbid."""

    def __init__(self, before: State, cause: str) -> None:
        self.before, self.number = before, before.move_count + 1
        super().__init__(f"Move {self.number} is illegal: {cause}.")


def states(record: Record, start: State | None = None) -> Iterator[State]:
    """The opening state, or `start` if that much has been replayed already, then the state after each move."""
    mode, seed, tiles = MODES[record.mode], record.seed, record.tiles
    state = start or opening(seed, mode.size, record.start)
    yield state
    for direction in record.moves[state.move_count : mode.move_limit]:
        if tiles is None:
            after = move(state, seed, direction)
        else:
            after = move_with_tile(state, direction, *tiles[state.move_count])
        if after is None:
            raise IllegalMove(state, _why_illegal(state, direction))
        yield (state := after)
    if len(record.moves) > state.move_count:
        raise IllegalMove(state, f"{mode.name} ends at move {mode.move_limit}")


def _why_illegal(state: State, direction: str) -> str:
    if state.locked:
        return "the board is locked"
    if slide(state.cells, direction).cells == state.cells:
        return f"{DIRECTION_NAMES[direction]} changes nothing"
    return "its new tile lands on a square that is taken"


def replay(record: Record) -> State:
    """The state after the last move."""
    return deque(states(record), maxlen=1)[0]

"""Playing a record again from its seed."""

from collections import deque
from collections.abc import Iterator

from games.engine.board import DIRECTION_NAMES
from games.engine.modes import MODES
from games.engine.record import Record, RecordError
from games.engine.state import State, move, opening


class IllegalMove(RecordError):
    """A well-formed record holds a move that the rules forbid."""

    def __init__(self, number: int, cause: str) -> None:
        super().__init__(f"Move {number} is illegal: {cause}.")
        self.number = number


def states(record: Record, start: State | None = None) -> Iterator[State]:
    """The opening state, or `start` if that much has been replayed already, then the state after each move."""
    mode, seed = MODES[record.mode], record.seed
    state = start or opening(seed, mode.size)
    yield state
    for direction in record.moves[state.move_count : mode.move_limit]:
        if (after := move(state, seed, direction)) is None:
            cause = "the board is locked" if state.locked else f"{DIRECTION_NAMES[direction]} changes nothing"
            raise IllegalMove(state.move_count + 1, cause)
        yield (state := after)
    if len(record.moves) > state.move_count:
        raise IllegalMove(state.move_count + 1, f"{mode.name} ends at move {mode.move_limit}")


def replay(record: Record) -> State:
    """The state after the last move."""
    return deque(states(record), maxlen=1)[0]

"""Undo: the stack of steps that can be taken back, and logs that hold Undos."""

from typing import NamedTuple

from games.engine.state import State, move

UNDO = "Z"


class Trail(NamedTuple):
    """The Undo stack, kept as its oldest state and the moves since, since those give every state between."""

    base: State
    moves: str = ""

    def stack(self, seed: int) -> list[State]:
        """The state before each of the moves, oldest first."""
        stack = [self.base]
        for direction in self.moves[:-1]:
            stack.append(_follow(stack[-1], seed, direction))
        return stack[: len(self.moves)]

    def trimmed(self, seed: int, depth: int) -> "Trail":
        """The trail of the last `depth` moves."""
        base, excess = self.base, max(len(self.moves) - depth, 0)
        for direction in self.moves[:excess]:
            base = _follow(base, seed, direction)
        return Trail(base, self.moves[excess:])


def _follow(state: State, seed: int, direction: str) -> State:
    after = move(state, seed, direction)
    if after is None:
        raise ValueError(f"The Undo trail does not fit its board at move {state.move_count + 1}.")
    return after


def resolve(actions: str) -> str:
    """The moves of a log that still stand once its Undos are carried out."""
    if UNDO not in actions:
        return actions
    moves: list[str] = []
    for action in actions:
        if action == UNDO:
            del moves[-1:]
        else:
            moves.append(action)
    return "".join(moves)

"""Reading a batch of actions as a client sent it."""

from accounts.http import Malformed
from games.engine import MalformedRecord
from games.engine.record import clean_moves
from games.moves import MAX_BATCH


def read_actions(text: str, letters: str) -> str:
    try:
        actions = clean_moves(text, letters)
    except MalformedRecord as error:
        raise Malformed(str(error)) from None
    if len(actions) > MAX_BATCH:
        raise Malformed(f"A request carries at most {MAX_BATCH:,} moves, and this one has {len(actions):,}.")
    return actions

"""Reading a batch of actions as a client sent it."""

from uuid import UUID

from django.utils.translation import gettext as _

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


def run_id_in(text: str) -> UUID:
    try:
        return UUID(text.strip())
    except ValueError:
        raise Malformed(_("That is not the id of a run.")) from None

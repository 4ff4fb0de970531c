"""Reading a batch of actions as a client sent it."""

from datetime import timedelta
from uuid import UUID

from django.http import QueryDict
from django.utils.translation import gettext as _

from accounts.formatting import grouped
from accounts.http import Malformed, Missing, whole_number
from coach.habits import CORNERS
from games.engine import MODES, Cells, MalformedRecord, Mode, RecordError
from games.engine.record import clean_moves
from games.formats import twofold
from games.moves import MAX_BATCH
from games.times import FIRST_SPLIT, Times
from play.sync.start import Start

# Keys of `request.META`, by which the view tells the web server's pacing what a batch was.
STARTS_RUN, FINISHES_RUN = "twofold.starts_run", "twofold.finishes_run"
IN_ROOM = "twofold.in_room"
RECEIVED_AT = "twofold.received_at"  # The other way: when the batch joined the web server's queue.
_LAST_PUZZLE = 10**6


def read_actions(text: str, letters: str) -> str:
    try:
        actions = clean_moves(text, letters)
    except MalformedRecord as error:
        raise Malformed(str(error)) from None
    if len(actions) > MAX_BATCH:
        words = _("A request carries at most %(most)s moves, and this one has %(sent)s.")
        raise Malformed(words % {"most": grouped(MAX_BATCH), "sent": grouped(len(actions))})
    return actions


def run_id_in(text: str) -> UUID:
    try:
        return UUID(text.strip())
    except ValueError:
        raise Malformed(_("That is not the id of a run.")) from None


def read_mode(key: str) -> Mode:
    if key.lower() not in MODES:
        raise Missing(_("There is no such mode. The modes are %(modes)s.") % {"modes": ", ".join(MODES)})
    return MODES[key.lower()]


def read_corner(text: str) -> str:
    if text and text not in CORNERS:
        raise Malformed(_("There is no such corner. The corners are %(corners)s.") % {"corners": ", ".join(CORNERS)})
    return text


def _read_position(text: str, mode: Mode) -> Cells:
    if not text:
        return ()
    cells = [whole_number(tile, "tile") for tile in text.split(",")]
    try:
        return twofold.read_start(cells, mode.size**2)
    except RecordError as error:
        raise Malformed(str(error)) from None


def read_times(fields: QueryDict) -> Times | None:
    """A timed run's `time`, and its `splits` written as "256:61200,512:118900"."""
    if "time" not in fields:
        return None
    total = whole_number(fields.get("time", ""), "time")
    pairs = (split.partition(":") for split in fields.get("splits", "").split(",") if split)
    splits = {whole_number(tile, "tile"): whole_number(time, "time") for tile, _colon, time in pairs}
    if any(tile < FIRST_SPLIT or tile.bit_count() != 1 or time > total for tile, time in splits.items()):
        raise Malformed(_("A split is a tile from 256 up, and a time within the run's."))
    return Times(total, splits)


def read_start(fields: QueryDict) -> Start | None:
    """The start of a run, which comes with each of its batches until one gets a response."""
    if "ticket" not in fields:
        return None

    def number(name: str) -> int:
        return whole_number(fields.get(name) or "0", name)

    mode = read_mode(fields.get("mode", ""))
    if mode.dated != (0 < number("puzzle") < _LAST_PUZZLE):
        raise Malformed(_("A Daily needs its number, and no other mode has one."))
    if number("seed") >= 2**32:
        raise Malformed(_("A seed has at most 32 bits."))
    cells, corner = _read_position(fields.get("cells", ""), mode), read_corner(fields.get("corner", ""))
    if (cells and mode.move_limit) or (corner and mode.key != "classic"):
        raise Malformed(_("This mode cannot be guided, or begin from a set position."))
    return Start(
        ticket=fields.get("ticket", ""),
        mode=mode,
        puzzle=number("puzzle") if mode.dated else None,
        seed=number("seed"),
        age=timedelta(milliseconds=number("age")),
        replaces=run_id_in(fields.get("replaces", "")) if fields.get("replaces") else None,
        seen=number("seen"),
        length=number("length"),
        complete=bool(number("complete")),
        can_ask=bool(number("can_ask")),
        declined=bool(number("declined")),
        cells=cells,
        guide_corner=corner,
    )

"""What reading and importing a long game costs, in CPU time and memory.

The importing player has a run in play, which the game must be compared with. At most a tenth of the time may be spent
under that player's lock.
"""

import time
import tracemalloc
from contextlib import suppress
from functools import cache

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from accounts.models import Player
from coach.imports import storing
from games.engine import RecordError
from games.formats import read_file, verse
from tests.formats.samples import as_andstatus, with_own_tiles
from tests.helpers import DATA, act, legal_moves, start

LONG = DATA / "long-classic.json"
WRITERS = {
    "record": lambda record: record.as_text(),
    "format-2": lambda record: with_own_tiles(record, 300).as_text(),
    "2048verse": lambda record: verse.write(with_own_tiles(record, 300)),
    "andstatus": as_andstatus,
}
HOSTILE = {
    "blanks": lambda size: " \n" * (size // 2),
    "open-brackets": lambda size: '{"moves":' + "[" * size,
    "empty-objects": lambda size: '{"format":[' + "{}," * (size // 3),
    "endless-header": lambda size: "4x4-" + "a" * size,
    "illegal-steps": lambda size: "4x4-1_00000g" + "000" * (size // 3),
    "empty-turns": lambda size: '{"finalBoard":{"pieces":[0,0,0,0,0,0,0,0,0]}}' + '{"moves":[]}' * (size // 12),
}


@cache
def long_game():
    return read_file(LONG.read_bytes()).record


def cost_of_reading(text):
    """CPU seconds and peak bytes, for each byte of the file."""
    data, seconds = text.encode(), []
    for traced in (False, False, True):
        if traced:
            tracemalloc.start()
        began = time.process_time()
        with suppress(RecordError):
            read_file(data)
        seconds.append(time.process_time() - began)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return min(seconds) / len(data), peak / len(data)


def assert_linear(name, short, long):
    (short_time, short_memory), (long_time, long_memory) = cost_of_reading(short), cost_of_reading(long)
    print(f"\n{name}: per byte, {long_time / short_time:.2f}× time, {long_memory / short_memory:.2f}× memory")
    assert long_time <= 2 * short_time
    assert long_memory <= 2 * short_memory


@pytest.mark.parametrize("name", WRITERS)
def test_a_game_eight_times_as_long_costs_no_more_for_each_byte(name):
    assert_linear(name, *(WRITERS[name](long_game().first(moves)) for moves in (4000, 32_000)))


@pytest.mark.parametrize("name", HOSTILE)
def test_a_hostile_file_eight_times_as_long_costs_no_more_for_each_byte(name):
    assert_linear(name, HOSTILE[name](200_000), HOSTILE[name](1_600_000))


def timed_import(client, data, monkeypatch):
    """CPU seconds for the whole request, and for the part of it that holds the player's lock."""
    lock, store, marks = Player.objects.lock, storing.store, []
    monkeypatch.setattr(Player.objects, "lock", lambda key: (marks.append(time.process_time()), lock(key))[1])
    monkeypatch.setattr(storing, "store", lambda *game: (store(*game), marks.append(time.process_time()))[0])
    began = time.process_time()
    assert client.post("/import/", {"file": SimpleUploadedFile("game", data)}).status_code == 302
    return time.process_time() - began, marks[1] - marks[0]


@pytest.mark.parametrize(("name", "most_seconds"), [("record", 2), ("2048verse", 2), ("andstatus", 5)])
def test_the_long_classic_imports_quickly_and_hardly_holds_a_lock(signed_in, member, monkeypatch, name, most_seconds):
    act(in_play := start(member), legal_moves(in_play, 60))  # Every board is then compared with this one.
    data = LONG.read_bytes() if name == "record" else WRITERS[name](long_game()).encode()
    seconds, locked = timed_import(signed_in, data, monkeypatch)
    print(f"\n{name}: {len(data) / 1e6:.2f} MB in {seconds:.2f} s, of which {1000 * locked:.0f} ms under the lock")
    assert member.runs.imported().get().move_count == 59_540
    assert seconds <= most_seconds
    assert locked <= seconds / 10

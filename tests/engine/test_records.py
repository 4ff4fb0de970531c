import json
import resource
import subprocess
import sys
from contextlib import suppress
from io import StringIO

import pytest
from django.conf import settings
from django.core.management import CommandError, call_command
from hypothesis import given
from hypothesis import settings as hypothesis_settings
from hypothesis import strategies as st

from games.engine import MODES, IllegalMove, MalformedRecord, Record, RecordError, read_record, replay
from tests.helpers import vectors

GAME = vectors("games")[0]
CLEAN = json.dumps(GAME["record"], indent=2)
MOVES = GAME["record"]["moves"]
SPRINT = next(g["record"] for g in vectors("games") if g["record"]["mode"] == "sprint" and not g["result"]["locked"])


def changed(record=GAME["record"], **fields):
    return json.dumps({**record, **fields}).encode()


def run_replay(*arguments, **options):
    command = [sys.executable, settings.ASSETS_DIR / "manage.py", "replay", *arguments]
    environment = {"TWOFOLD_DATA_DIR": str(settings.DATA_DIR), "OPENBLAS_NUM_THREADS": "1"}
    return subprocess.run(command, capture_output=True, text=True, env=environment, **options)


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.replace("\n", "\r\n").encode(),
        CLEAN.replace(MOVES, f"{MOVES[:70]}\r\n{MOVES[70:]}").encode(),
        changed(moves=MOVES.lower()),
        changed(moves=" \t\n".join(MOVES)),
        changed(mode=" Classic "),
        changed(player="Zoë").replace(b"\\u00eb", b"\xeb"),
    ],
)
def test_a_record_as_people_save_it_reads_like_a_clean_one(saved):
    assert read_record(saved) == read_record(CLEAN.encode())


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b" \n", "empty"),
        (CLEAN[:90].encode(), "cut short"),
        (b"LURD", "not valid JSON"),
        (b"[1]", "JSON object"),
        (b"[" * 100_000, "nested too deeply"),
        (b'{"format": 1}', 'no "mode"'),
        (changed(format=3), "Unknown record format 3"),
        (changed(format=True), "whole number"),
        (changed(mode="blitz"), "Unknown mode 'blitz'"),
        (changed(seed=2**32), "seed must be from 0"),
        (changed(seed="7"), "whole number"),
        (changed(moves="LUXD"), "Move 3 is 'X'"),
        (changed(moves="LZ"), "Move 2 is 'Z'"),
        (changed(moves="L" * 5_000_000), "larger than the limit"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_malformed_record_names_its_cause(data, cause):
    with pytest.raises(MalformedRecord, match=cause):
        read_record(data)


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (changed(moves=MOVES + "L"), f"Move {len(MOVES) + 1} is illegal: the board is locked"),
        (changed(mode="daily", seed=1105917343, moves="D"), "Move 1 is illegal: Down changes nothing"),
        (changed(SPRINT, moves=SPRINT["moves"] + "L"), "Move 301 is illegal: Sprint 300 ends at move 300"),
    ],
    ids=["locked", "still", "limit"],
)
def test_an_illegal_move_is_named_by_its_number(data, words):
    with pytest.raises(IllegalMove, match=words):
        replay(read_record(data))


values = st.recursive(st.none() | st.integers() | st.floats() | st.text(), lambda inner: st.lists(inner), max_leaves=3)
damaged = st.builds(lambda at, cut, junk: CLEAN.encode()[:at] + junk + CLEAN.encode()[at + cut :], st.integers(0, 99), st.integers(0, 400), st.binary())  # fmt: skip # noqa: E501
retyped = st.dictionaries(st.sampled_from(list(GAME["record"])), values).map(lambda fields: changed(**fields))


@hypothesis_settings(max_examples=1500)
@given(st.binary() | damaged | retyped)
def test_whatever_the_bytes_the_reader_gives_a_record_or_a_record_error(data):
    with suppress(RecordError):
        record = read_record(data)
        assert isinstance(record, Record)
        assert record.mode in MODES
        assert replay(record).move_count == len(record.moves)


def test_the_command_prints_the_result_of_a_file(tmp_path):
    (path := tmp_path / "game.json").write_text(CLEAN)
    call_command("replay", str(path), stdout=(printed := StringIO()))
    assert json.loads(printed.getvalue()) == GAME["result"]
    with pytest.raises(CommandError, match="No such file"):
        call_command("replay", str(tmp_path / "missing.json"))


def test_the_command_reads_standard_input_and_exits_1_on_an_illegal_move():
    done = run_replay("-", input=changed(moves=MOVES + "U").decode())
    assert (done.returncode, done.stdout) == (1, "")
    assert f"Move {len(MOVES) + 1} is illegal" in done.stderr


def test_an_endless_file_is_refused_under_a_memory_cap():
    done = run_replay("/dev/zero", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_DATA, (200 << 20,) * 2))
    assert done.returncode == 1
    assert "larger than the limit of 4 MiB" in done.stderr

import json
import resource
import subprocess
import sys
from io import StringIO

import pytest
from django.conf import settings
from django.core.management import CommandError, call_command

from games.engine import RecordError
from games.formats import PartlyRead, read_file
from tests.formats.samples import ELSEWHERE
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
        changed(format=1.0),
        changed(player="Zoë").replace(b"\\u00eb", b"\xeb"),
    ],
)
def test_a_record_as_people_save_it_reads_like_a_clean_one(saved):
    assert read_file(saved) == read_file(CLEAN.encode())


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b" \n", "empty"),
        (CLEAN[:90].encode(), "cut short"),
        (b'{"format": 1, "mode"}', "not valid JSON"),
        (b'{"a":' + b"[" * 100_000, "not valid JSON"),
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
    with pytest.raises(RecordError, match=cause):
        read_file(data)


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (changed(moves=MOVES + "L"), f"Move {len(MOVES) + 1} is illegal: the game is over by then"),
        (changed(mode="daily", seed=1105917343, moves="D"), "Move 1 is illegal: it slides no tile"),
        (changed(SPRINT, moves=SPRINT["moves"] + "L"), "Move 301 is illegal: Sprint 300 has ended by then"),
    ],
    ids=["locked", "still", "limit"],
)
def test_an_illegal_move_is_named_by_its_number(data, words):
    with pytest.raises(RecordError, match=words):
        read_file(data)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"start": [2, 2]}, "must have 9 squares"),
        ({"start": [0] * 9}, "not all empty"),
        ({"start": [3] * 9}, "has 3, which is not a tile"),
        ({"start": [2048] * 9}, "has 2048, which is not a tile"),
        ({"tiles": [[0, 2]]}, "Move 2 is damaged"),
        ({"tiles": [[0, 2], [9, 2]]}, "Move 2 is damaged"),
        ({"tiles": [[0, 8], [8, 2]]}, "Move 1 is damaged"),
        ({"tiles": [[6, 2], [8, 2]]}, "Move 1 is illegal: its new tile lands on a square that is taken"),
    ],
)
def test_a_malformed_record_of_format_2_names_its_cause(change, cause):
    with pytest.raises(RecordError, match=cause):
        read_file(changed(ELSEWHERE.as_json(), **change))


@pytest.mark.parametrize(
    ("ends_with", "kept"), [("[0,2]", 1), ("[0,2],[8", 1), ("[8,4]]", 2), ('"tim', 2), ("[120,", 2), ("null]", 2)]
)
def test_a_cut_record_of_format_2_offers_the_moves_that_have_tiles(ends_with, kept):
    with pytest.raises(PartlyRead, match=f"cut short at move {kept + 1}") as caught:
        read_file("".join(ELSEWHERE.as_text().partition(ends_with)[:2]).encode())
    assert caught.value.game.record.tiles == ELSEWHERE.tiles[:kept]


def test_a_record_cut_in_its_moves_offers_those_before():
    with pytest.raises(PartlyRead, match="cut short at move 31") as caught:
        read_file(CLEAN[: CLEAN.index(MOVES) + 30].encode())
    assert caught.value.game.record.moves == MOVES[:30]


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
    assert "larger than the limit of 64 MiB" in done.stderr

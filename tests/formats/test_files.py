"""Files as people have them, files of other kinds, and damaged ones, in every format."""

import gzip
import json
import re
import tracemalloc
from contextlib import suppress
from io import StringIO
from random import Random

import pytest
from django.core.management import CommandError, call_command

from games.engine import RecordError, replay
from games.formats import PartlyRead, files, read_file, read_text, verse
from tests.formats.samples import as_andstatus, boards, played, with_own_tiles

GAME = played(most=12)
TIMED = with_own_tiles(GAME, 700)
TEXTS = {
    "record": GAME.as_text(),
    "format-2": TIMED.as_text(),
    "2048verse": verse.write(TIMED),
    "short-2048verse": verse.write(GAME.first(1)),
    "andstatus": as_andstatus(GAME),
}
each_format = pytest.mark.parametrize("text", TEXTS.values(), ids=TEXTS)


@each_format
@pytest.mark.parametrize("encoding", ["utf-8-sig", "latin-1", "cp1252", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_any_usual_encoding_reads_alike(text, encoding):
    assert read_file(f"{text}\r\n".encode(encoding)) == read_text(text)


@each_format
def test_wrapping_and_spaces_round_it_change_nothing(text):
    wrapped = "\r\n".join(re.findall(".{1,7}", text))
    assert read_file(f"\n \t{wrapped} \xa0\n".encode()) == read_text(text)


@each_format
@pytest.mark.parametrize("quoted", ["```json\n{}\n```", "`{}`", '"{}"'])
def test_a_game_copied_from_a_chat_reads_alike(text, quoted):
    assert read_text(quoted.format(text)) == read_text(text)


@pytest.mark.parametrize(
    ("data", "name"),
    [
        (b"", "it is empty"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "image/png"),
        (b"%PDF-1.7\n", "application/pdf"),
        (gzip.compress(b"4x4-1_"), "application/gzip"),
        (b"<!doctype html><p>2048", "a web page"),
        (b"replay_0a1B", "older form"),
        (b"REPLAY_v1RPL_B64_AAAA", "2048next"),
        (b"https://2048verse.com/p/18ff07ff15ff1334", "one position"),
        (b"https://example.com/game", "a link"),
        (b'{"format": 1, "player": {}, "runs": []}', "download of all your data"),
        (b'{"name": "package"}', "This JSON is neither"),
        (b"score,moves\n1,2\n", "This text is not a game"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_another_kind_of_file_is_refused_by_name(data, name):
    with pytest.raises(RecordError, match=name):
        read_file(data)


def test_a_game_past_the_limit_on_moves_is_refused():
    with pytest.raises(RecordError, match="limit of 11 moves"):
        read_text(TEXTS["2048verse"], most_moves=11)


JUNK = [b"null", b"true", b"-1", b"1e999", b"9" * 5000, b'"', b"[]", b"{}", b"[" * 2000, b"\0", b"\xff", b'"\\ud800"']


def damage(data, random):
    at = random.randrange(len(data) + 1)
    if random.random() < 0.3 and (values := list(re.finditer(rb'\d+|"\w+"|\[[^][]*\]', data))):
        value = random.choice(values)
        return data[: value.start()] + random.choice(JUNK) + data[value.end() :]
    junk = random.choice([b"", random.randbytes(random.randrange(4)), data[random.randrange(at + 1) : at]])
    return data[:at] + junk + data[at + random.choice([0, 1, 3, 50, len(data)]) :]


@pytest.mark.slow
@each_format
def test_whatever_the_damage_the_reader_gives_a_legal_game_or_says_why_not(text):
    random = Random(2048)
    for _ in range(600):
        data = text.encode()
        for _ in range(random.randint(1, 3)):
            data = damage(data, random)
        with suppress(RecordError):
            try:
                game = read_file(data)
            except PartlyRead as error:
                game = error.game
            assert replay(game.record) == game.state
            assert boards(read_text(game.record.as_text()).record) == boards(game.record)


def replay_command(path, *options):
    call_command("replay", str(path), *options, stdout=(printed := StringIO()))
    return json.loads(printed.getvalue())


@pytest.mark.parametrize("name", ["format-2", "2048verse", "andstatus"])
def test_the_replay_command_prints_the_same_for_each_format(tmp_path, name):
    (tmp_path / "ours").write_text(TEXTS["record"])
    (tmp_path / "other").write_bytes(TEXTS[name].encode())
    assert replay_command(tmp_path / "other") == replay_command(tmp_path / "ours")


def test_a_command_offers_what_came_before_a_cut(tmp_path):
    (path := tmp_path / "cut.vrs").write_bytes(TEXTS["2048verse"][:-1].encode())
    with pytest.raises(CommandError, match=r"cut short at move 12\. Add --partial to use it up to move 11"):
        replay_command(path)
    assert replay_command(path, "--partial")["move_count"] == 11


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_large_file_with_an_emoji_in_it_is_read(encoding):
    text = '{"note":"🎉",' + " " * (5 << 20) + TEXTS["andstatus"].removeprefix("{")
    assert read_file(text.encode(encoding)).record.moves == GAME.moves


@pytest.mark.parametrize("quoted", ["{}", "```json\n{}\n```", "“{}”"])
def test_a_game_is_the_same_wherever_its_pieces_end(monkeypatch, quoted):
    whole = read_text(TEXTS["andstatus"])
    monkeypatch.setattr(files, "MAX_COMPACT_LENGTH", 1000)
    for piece in range(10, 40):
        monkeypatch.setattr(files, "_PIECE", piece)
        assert read_file(quoted.format(TEXTS["andstatus"]).encode()) == whole


def test_an_emoji_does_not_multiply_the_memory_that_a_large_file_takes():
    data = ("🎉 " + "a" * 1000).encode() * 8000
    with suppress(RecordError):
        read_file(data[:100_000])  # Loads what only the first reading needs.
    tracemalloc.start()
    try:
        with pytest.raises(RecordError, match="larger than the limit"):
            read_file(data)
        assert tracemalloc.get_traced_memory()[1] < 3 * len(data)
    finally:
        tracemalloc.stop()

"""Reading and writing 2048verse replays."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.engine import RecordError
from games.formats import PartlyRead, read_file, read_text, verse
from tests.formats.samples import boards, played, with_own_tiles
from tests.helpers import board

GAME = played(most=40)
TEXT = verse.write(GAME)


def step(direction=0, four=0, column=0, row=0, resolution=7, count=255):
    """Written from the format's table of bits, apart from the site's writer."""
    alphabet = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
    alphabet += bytes(range(0xC0, 0x100)).decode("latin-1") + "¤¾"
    bits = direction + 4 * four + 16 * column + 128 * row + 1024 * resolution + 8192 * count
    return "".join(alphabet[bits // 128**place % 128] for place in (2, 1, 0))


OPENING = "3x3-1_" + step(column=2) + step(four=1, row=1)


def test_a_step_holds_a_direction_and_a_new_tile():
    record = read_text(OPENING + step(1, 1, 1, 0) + step(3, 0, 0, 1)).record
    assert boards(record) == [board(". . 2 / 4 . ."), board(". 4 . / . . . / 4 . 2"), board(". . 4 / 2 . . / . 4 2")]


@pytest.mark.parametrize(
    ("resolution", "count", "time"),
    [(0, 9, 9), (1, 0, 256), (1, 255, 1021), (4, 255, 65_344), (6, 255, 1_050_094), (7, 254, 4_174_318)],
)
def test_a_time_is_read_and_written_at_its_resolution(resolution, count, time):
    text = OPENING + step(1, resolution=resolution, count=count)
    assert read_text(text).record.times == (time,)
    assert verse.write(read_text(text).record) == text


def test_a_time_too_long_for_the_format_is_written_as_the_longest():
    assert read_text(verse.write(with_own_tiles(GAME.first(1), 10**9))).record.times == (4_174_318,)


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.integers(0, 2**32 - 1), st.sampled_from(["classic", "sprint", "mini"]), st.integers(0, 300))
def test_any_game_saved_and_read_back_has_the_same_boards(seed, mode, most):
    record = played(seed, mode, most, order=None)
    assert boards(read_file(verse.write(record).encode()).record) == boards(record)


def test_a_game_that_opens_with_one_tile_is_written_from_its_first_move():
    record = played(most=9, start=board("2 . . ."))
    assert boards(read_text(verse.write(record)).record) == boards(record)[1:]


@pytest.mark.parametrize(
    ("size", "start", "cause"), [(5, (), "3×3 or 4×4"), (3, board("2 2 2"), "set position"), (3, board("8 2 ."), "set")]
)
def test_a_game_that_the_format_cannot_say_is_not_written(size, start, cause):
    assert cause in verse.why_not_writable(size, start, 5)


@pytest.mark.parametrize(("rows", "columns"), [(2, 4), (3, 4), (5, 5), (0, 0)])
def test_another_shape_is_refused_by_name(rows, columns):
    with pytest.raises(RecordError, match=f"{rows}×{columns} board"):
        read_text(TEXT.replace("4x4", f"{rows}x{columns}", 1))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "latin-1"])
def test_a_file_cut_at_any_byte_gives_the_moves_before(encoding):
    data, whole = TEXT.encode(encoding), boards(GAME)
    for lost in range(1, 14):
        left = len(data[:-lost].decode(encoding, "ignore"))
        try:
            game = read_file(data[:-lost])
        except PartlyRead as error:
            game = error.game
            assert f"cut short at move {game.state.move_count + 1}" in str(error)
        assert boards(game.record) == whole[: (left - 12) // 3 + 1]


@pytest.mark.parametrize(
    ("second", "cause"),
    [
        (step(0), "Move 2 is illegal: its new tile lands on a square that is taken"),
        (step(1, column=1), "Move 2 is illegal: it slides no tile"),
        (step(0, column=3), "Move 2 is damaged"),
        (step(0, four=2, row=2), "Move 2 is damaged"),
        ("0!0", "Move 2 is damaged"),
        ("00", "cut short at move 2"),
    ],
)
def test_a_bad_step_is_named_and_what_came_before_is_offered(second, cause):
    with pytest.raises(PartlyRead, match=cause) as caught:
        read_text(OPENING + step(1, row=1) + second)
    assert caught.value.game == read_text(OPENING + step(1, row=1))


@pytest.mark.parametrize("text", ["4x4-1", "4x4-1_" + step(), "4x4-1_" + step() * 2])
def test_a_replay_with_no_whole_opening_is_refused(text):
    with pytest.raises(RecordError, match="before its first move"):
        read_text(text)


def test_times_that_were_not_kept_stay_so():
    record = replace(with_own_tiles(GAME.first(2)), times=(None, 100))
    assert read_text(verse.write(record)).record == record


@pytest.mark.parametrize("caption", ["Replay: ", "ada, 12:04\n4x4 best, 76,512\n"])
def test_a_caption_before_a_replay_changes_nothing(caption):
    assert read_text(caption + TEXT) == read_text(TEXT)


@pytest.mark.parametrize(("saved", "opened"), [("utf-8", "cp1252"), ("utf-8", "gbk"), ("latin-1", "utf-8")])
def test_a_replay_copied_from_an_editor_that_misread_it_is_called_garbled(saved, opened):
    with pytest.raises(RecordError, match="garbled"):
        read_text(TEXT.encode(saved).decode(opened, errors="replace"))


@pytest.mark.parametrize("length", range(6, 16))
def test_a_file_cut_inside_a_letter_of_its_opening_is_not_called_garbled(length):
    with pytest.raises(RecordError, match="cut short"):
        read_file(TEXT.encode()[:length])

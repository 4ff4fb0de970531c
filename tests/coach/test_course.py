"""The Learn tab, and what the lessons are made of."""

import re

import pytest

from accounts.formatting import grouped
from accounts.models import Player
from coach.course.content import content_of
from coach.course.lessons import LESSONS
from coach.course.outcomes import broken_habits, outcomes
from coach.course.positions import TIDY_TILES, positions_of, tidy_starts
from coach.course.suitable import is_clear, is_tidy, moves_to_goal
from coach.course.tips import TIPS
from coach.drills.selection import starter_drills
from coach.habits import kept_moves
from coach.habits.figures import pupil_figures
from tests.bots.boards import board
from tests.helpers import markup

each_lesson = pytest.mark.parametrize("number", LESSONS)


def states(page):
    return re.findall(r'data-state="(\w+)"', page.text)


def test_a_newcomers_next_step_is_the_first_lesson(client, db):
    assert states(client.get("/learn/")) == ["next", "later", "later", "later", "later"]


def test_the_next_step_is_the_first_lesson_not_done(signed_in):
    Player.objects.update(lessons_done="13")
    assert states(signed_in.get("/learn/")) == ["done", "next", "done", "later", "later"]


@pytest.mark.parametrize("address", ["/learn/1/", "/training/", "/study/", "/import/", "/help/"])
def test_the_learn_tab_leads_to_each_way_to_learn(client, db, address):
    assert f'href="{address}"' in client.get("/learn/").text


@pytest.mark.parametrize("number", [0, 6])
def test_a_lesson_that_does_not_exist_says_so(client, db, number):
    response = client.get(f"/learn/{number}/")
    assert response.status_code == 404
    assert "There is no such lesson." in response.text


@pytest.mark.parametrize("address", ["/learn/", "/help/"])
def test_each_tip_has_a_board_and_leads_to_its_lesson(client, db, address):
    tips = markup(client.get(address)).split('<ul class="tips"')[1].split("</ul>")[0].split("<li>")[1:]
    for tip, shown in zip(TIPS, tips, strict=True):
        assert shown.count('role="cell"') == 16
        assert "data-lit" in shown
        assert f'href="/learn/{tip.lesson.number}/"' in shown


def test_help_has_the_tips_before_the_themes_charts(client, db):
    page = client.get("/help/").text
    assert page.index('id="tips"') < page.index("tile-ladder")


@each_lesson
def test_a_lesson_ends_with_the_pupils_figures_and_says_that_they_are_bots(client, db, number):
    page = markup(client.get(f"/learn/{number}/"))
    for pupil in pupil_figures()[number - 1 : number + 1]:
        assert f"<strong>{grouped(pupil.median_score)}</strong>" in page
    assert "These are bots" in page


@each_lesson
def test_the_habit_plainly_decides_each_position(number):
    positions = positions_of(number)
    for puzzle in [positions["example"], *positions["puzzles"]]:
        assert is_clear(tuple(puzzle["cells"]), puzzle["habit"])


@each_lesson
def test_a_puzzles_right_answers_are_the_pupils_moves(number):
    for puzzle in content_of(LESSONS[number])["puzzles"]:
        right = {way for way, outcome in puzzle["outcomes"].items() if outcome["right"]}
        assert right == set(kept_moves(tuple(puzzle["cells"]), lessons=number))


@each_lesson
def test_an_example_shows_a_wrong_move_and_then_a_right_one(number):
    first, second = content_of(LESSONS[number])["example"]["outcomes"].values()
    assert not first["right"]
    assert second["right"]


def test_a_move_that_leaves_less_room_is_told_how_much():
    shown = outcomes(board("2 2 . .  8 4 . .  4 4 8 .  64 8 4 ."), 2, "room")
    assert shown["L"].words == "8 squares are free."
    assert shown["D"].words == "Only 7 squares are free."


def test_a_move_that_risks_the_game_shows_the_tile_that_ends_it():
    shown = outcomes(board(". 2 8 4  4 8 32 16  64 128 64 32  1024 512 256 4"), 5, "danger")
    assert shown["L"].right
    assert shown["U"].tile == (12, 2)


def test_a_move_that_only_an_earlier_lesson_rules_out_names_that_lesson():
    shown = outcomes(board("4 8 . 2  16 32 16 4  32 128 32 16  1024 512 256 64"), 5, "danger")
    assert shown["U"].words == "Remember lesson 1. Small tiles can get in behind your big ones."
    assert shown["R"].words == "One new tile, and the game is over."


def test_a_right_answer_away_from_the_corner_lights_the_full_row_that_allows_it():
    shown = outcomes(board(". . . .  2 . . .  16 4 2 .  128 64 16 2"), 1, "corner")
    assert shown["R"].words == "Its row is full, so your biggest tile stays in its corner."
    assert list(shown["R"].good) == [12, 13, 14, 15]


def test_the_fourth_direction_is_an_answer_only_where_every_other_move_risks_the_game():
    puzzles = [(number, puzzle) for number in LESSONS for puzzle in content_of(LESSONS[number])["puzzles"]]
    [(number, puzzle)] = [each for each in puzzles if each[1]["outcomes"].get("U", {}).get("right")]
    broken = broken_habits(tuple(puzzle["cells"]), number)
    assert {broken[way] for way in broken if way != "U"} == {"danger"}
    assert "the only safe one" in puzzle["outcomes"]["U"]["words"]


@pytest.mark.slow
@each_lesson
def test_a_pupil_who_follows_the_habit_nearly_always_reaches_the_goal(number):
    cells, unseen_seeds = tuple(positions_of(number)["game"]), range(5000, 5100)
    taken = list(moves_to_goal(cells, LESSONS[number].goal, number, unseen_seeds))
    assert taken.count(None) <= 3


@pytest.mark.parametrize("tile", TIDY_TILES)
def test_a_tidy_start_has_its_tile_at_home_and_nothing_out_of_order(tile):
    assert len(tidy_starts(tile)) > 1
    for cells in tidy_starts(tile):
        assert cells[12] == tile
        assert is_tidy(tuple(cells), 0)


def test_a_beginners_first_drills_are_tidy_boards():
    for drill in starter_drills():
        assert is_tidy(tuple(drill["cells"]), 4)

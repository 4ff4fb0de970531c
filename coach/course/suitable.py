"""Which boards suit a lesson: tidy ones, on which one habit plainly decides and each outcome's words are true."""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import islice, pairwise, takewhile
from typing import NamedTuple

from coach.course.outcomes import best_reply, broken_habits, trapped, unchained
from coach.habits import LAST_LESSON, kept_moves
from coach.habits.pupils import pupil, turns
from coach.habits.rules import HABITS, LINES, chain, danger, is_home, zigzag
from games.engine import GOAL_TILE, Cells, Slide, State, slide

LONGEST_GAME = 80  # In moves. A lesson's game that takes longer counts as a miss.


class Wanted(NamedTuple):
    """A position to find. `answer` has exactly the right moves."""

    habit: str
    answer: str
    top: int
    free: range
    at_home: bool = True


@cache
def pupils_boards(seed: int, careless: float) -> list[Cells]:
    """The boards of one game by the last pupil, up to 2048."""
    boards = (state.cells for state, _, _ in turns(pupil(LAST_LESSON, seed, careless=careless), seed))
    return list(takewhile(lambda cells: max(cells) < GOAL_TILE, boards))


def disorder(cells: Cells) -> int:
    return sum(zigzag(*cells[line]) for line in LINES)


def is_tidy(cells: Cells, most_disorder: int = 2) -> bool:
    """One biggest tile is at home, its row falls away from it, and few other tiles are out of order."""
    row = list(cells[12:])
    falls = is_home(cells) and row[0] > row[1] and row == sorted(row, reverse=True)
    return falls and disorder(cells) <= most_disorder


def suits(cells: Cells, wanted: Wanted) -> bool:
    if max(cells) != wanted.top or cells.count(0) not in wanted.free or is_home(cells) != wanted.at_home:
        return False
    if wanted.at_home and not is_tidy(cells, 6 if wanted.habit == "danger" else 3):
        return False
    return is_clear(cells, wanted.habit) and kept_moves(cells, lessons=HABITS[wanted.habit].lesson) == wanted.answer


def is_clear(cells: Cells, habit: str) -> bool:
    """Only this habit and the first lesson rule moves out, and no later lesson takes the answer back."""
    broken = broken_habits(cells, HABITS[habit].lesson)
    right, wrong = ([slide(cells, way) for way in broken if broken[way] == name] for name in ("", habit))
    others = set(broken.values()) - {"", habit, "corner", *(["directions"] if habit != "corner" else [])}
    lasts = all(not broken[way] for way in kept_moves(cells))
    is_tempting = any(broken[way] == habit for way in broken if way != "U" or habit == "corner")
    return is_tempting and not others and lasts and all(_PLAIN[habit](good, bad) for good in right for bad in wrong)


def _pairs_ready(after: Slide) -> int:
    return slide(after.cells, best_reply(after.cells)).pairs


def _has_neighbours(cells: Cells) -> bool:
    """Whether two equal tiles touch."""
    return any(tile == beside != 0 for line in LINES for tile, beside in pairwise(cells[line]))


def _chain_is_plain(good: Slide, bad: Slide) -> bool:
    return len(chain(good.cells)) > 2 and not unchained(good.cells) and len(unchained(bad.cells)) == 1


_PLAIN: dict[str, Callable[[Slide, Slide], bool]] = {
    "corner": lambda good, bad: good.cells.count(max(good.cells)) == 1 and disorder(good.cells) <= 3,
    "room": lambda good, bad: good.pairs > 1 and is_home(good.cells),
    "pairs": lambda good, bad: good.pairs == bad.pairs == _pairs_ready(bad) == 0 and _has_neighbours(good.cells),
    "chain": _chain_is_plain,
    "zigzag": lambda good, bad: not disorder(good.cells) and len(trapped(bad.cells)) == 1,
    "danger": lambda good, bad: not danger(good.cells) and danger(bad.cells) >= 9 and is_home(good.cells),
}


def moves_to_goal(cells: Cells, goal: int, lessons: int, seeds: range) -> Iterator[int | None]:
    """For each seed, how many moves a pupil takes to make the tile, or None if it does not."""
    for seed in seeds:
        game = islice(turns(pupil(lessons, seed), seed, State(cells)), LONGEST_GAME)
        yield next((after.move_count for _, _, after in game if goal in after.cells), None)

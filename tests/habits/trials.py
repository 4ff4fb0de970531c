"""One game of a benchmark. Other processes import this, so it needs no Django."""

from coach.habits import CORNERS, LAST_LESSON, pupils, slip
from coach.habits.corners import MIRRORS
from coach.habits.verdict import judge
from games.engine import GOAL_TILE, replay
from tests.habits.other_players import plain_pupil, record_of


def guided_game(make, seed):
    """Whether it made 2048, its moves until then, and how many were held. After a warning it chooses with care."""
    corner, held = CORNERS[seed % 4], []
    careless, careful = make(LAST_LESSON, seed, corner, careless=0.1), make(LAST_LESSON, seed, corner)

    def choose(cells):
        if not slip(cells, direction := careless(cells), corner):
            return direction
        held.append(direction)
        if make is plain_pupil:  # Its own habits may want a move that is held too.
            return careful(cells, [way for way in "UDLR" if not slip(cells, way, corner)])
        return careful(cells)

    for _, _, state in pupils.turns(choose, seed):
        if state.top_tile == GOAL_TILE:
            break
    return state.top_tile == GOAL_TILE, state.move_count, len(held)


def lesson_named(make, lessons, seed):
    record = record_of(make(lessons, seed, list(MIRRORS)[seed % 8], careless=0.03), seed)
    return judge(record, replay(record).top_tile)["lesson"]

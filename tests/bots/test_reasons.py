"""Each kind of reason, held to the board by slow code that shares nothing with the search."""

from functools import cache

import pytest

from games.bots import table
from games.bots.coach import UNLIMITED, Coach
from games.bots.faults import describe
from games.bots.grading import Verdict, judge
from games.bots.packed import pack
from games.bots.reasons import reason, why
from games.engine import State, move, slide
from games.reasons import ENGLISH, _against_a_tip, _reasons
from tests.bots import reference
from tests.bots.boards import TRAP, board

CORNERS = (0, 3, 12, 15)


def percent(share):
    return round(100 * share)


def beside(square):
    return [a + b - square for a, b in reference.NEIGHBOURS if square in (a, b)]


def in_a_corner(cells, tile):
    return any(cells[corner] == tile for corner in CORNERS)


def weight(cells, tile):
    return sum(each for each in cells if each >= tile)


@cache
def at_best(cells, moves, measure):
    """The mean of `measure` after `moves` moves that aim at nothing else."""

    def best_reply(dealt):
        return max((at_best(reply.cells, moves - 1, measure) for reply in reference.slides(dealt).values()), default=0)

    return float(reference.average(cells, best_reply)) if moves else measure(cells)


def sure_lock(cells, bad, good, said):
    return reference.lock_risk(bad, 1) == 1 and said["chance"] == percent(1 - reference.lock_risk(good, 1))


def lock_soon(cells, bad, good, said):
    return [said["chance"], said["other"]] == [percent(reference.lock_risk(x, said["count"])) for x in (bad, good)]


def corner(cells, bad, good, said):
    top = said["tile"]
    return top == max(cells) and [in_a_corner(x, top) for x in (cells, bad, good)] == [True, False, True]


def home(cells, bad, good, said):
    top = said["tile"]
    return top == max(cells) and [in_a_corner(x, top) for x in (cells, bad, good)] == [False, False, True]


def edge(cells, bad, good, said):
    squares = {"D": range(4), "U": range(12, 16), "R": range(0, 16, 4), "L": range(3, 16, 4)}[said["played"]]
    holds_the_top = max(cells) in (cells[squares[0]], cells[squares[-1]])
    return holds_the_top and any(cells[n] == said["tile"] and not bad[n] and good[n] for n in squares)


def evicted(cells, bad, good, said):
    def must_leave(dealt):
        replies = reference.slides(dealt).values()
        homes = [corner for corner in CORNERS if dealt[corner] == said["tile"]]
        return bool(replies) and all(reply.cells[corner] < said["tile"] for reply in replies for corner in homes)

    return [said["chance"], said["other"]] == [percent(reference.average(x, must_leave)) for x in (bad, good)]


def no_choice(cells, bad, good, said):
    chances = [reference.average(x, lambda dealt: len(reference.slides(dealt)) < 2) for x in (bad, good)]
    return [said["chance"], said["other"]] == [percent(chance) for chance in chances]


def merge(cells, bad, good, said):
    return [said["other"], said["count"]] == [slide(cells, said[way]).points for way in ("played", "better")]


def chain(cells, bad, good, said):
    def paths(x, path):
        yield [x[n] for n in path]
        for n in beside(path[-1]):
            if n not in path and 0 < x[n] <= x[path[-1]]:
                yield from paths(x, [*path, n])

    bad_chains, good_chains = ([p for n in range(16) if x[n] == max(x) for p in paths(x, [n])] for x in (bad, good))
    longer = [each for each in good_chains if each[-2:] == [said["beside"], said["tile"]]]
    return any(each[:-1] in bad_chains and each not in bad_chains for each in longer)


def pair(cells, bad, good, said):
    def merges(x):
        made = 2 * said["tile"]
        return any(weight(reply.cells, made) > weight(x, made) for reply in reference.slides(x).values())

    return merges(good) and not merges(bad) and bad.count(said["tile"]) > 1


def pairs(cells, bad, good, said):
    most = [max(reply.cells.count(0) for reply in reference.slides(x).values()) - x.count(0) for x in (bad, good)]
    return [said["other"], said["count"]] == most


def merge_ahead(cells, bad, good, said):
    def made(x):
        return weight(x, said["tile"]) > weight(cells, said["tile"])

    def chance(x, moves):
        def best_reply(dealt):
            return max((chance(reply.cells, moves - 1) for reply in reference.slides(dealt).values()), default=0)

        return made(x) or (moves and reference.average(x, best_reply))

    return [said["other"], said["chance"]] == [percent(chance(x, said["count"])) for x in (bad, good)]


def sound_move(cells):
    def value(after):
        return after.points + table.STEP * table.worth(table.load(), pack(after.cells))

    def outlook(after):
        return after.points + reference.average(
            after.cells, lambda dealt: max(map(value, reference.slides(dealt).values()), default=0)
        )

    slides = reference.slides(cells)
    rate = outlook if max(slides.values(), key=value).cells.count(0) <= 3 else value
    return max(slides, key=lambda way: rate(slides[way]))


def merge_later(cells, bad, good, said):
    """Played on through the engine, on real seeds."""

    def makes_it(first, seed):
        state = move(State(cells), seed, first)
        while state.move_count <= said["count"] and not state.locked:
            state = move(state, seed, sound_move(state.cells))
        return weight(state.cells, said["tile"]) > weight(cells, said["tile"])

    shares = [2 * sum(makes_it(said[way], seed) for seed in range(50)) for way in ("played", "better")]
    return shares == pytest.approx([said["other"], said["chance"]], abs=15)


def room(cells, bad, good, said):
    return said["count"] == bad.count(0) < good.count(0) == said["other"]


def room_ahead(cells, bad, good, said):
    expected = [at_best(x, said["count"], lambda x: x.count(0)) for x in (bad, good)]
    return [said["squares"], said["other"]] == pytest.approx(expected, abs=0.051)


def walled_in(cells, bad, good, said):
    def walled(x):
        return [x[n] for n in range(16) if x[n] and all(x[other] >= 4 * x[n] for other in beside(n))]

    return said["tile"] in walled(bad) and not walled(good)


# By code: a board, the move played, the better one, and the check of what is said.
REASONS = {
    "sure_lock": (". 2 4 2  16 8 2 8  2 16 4 32  32 256 16 4", "U", "L", sure_lock),
    "lock_next": ("16 8 2 2  32 16 8 4  4 32 16 8  64 4 64 2", "L", "R", lock_soon),
    "lock_soon": ("2 128 4 8  2 32 16 2  4 16 64 32  256 2 4 16", "D", "U", lock_soon),
    "corner": ("2 4 64 2  4 256 8 8  32 64 32 .  512 8 . 2", "R", "D", corner),
    "home": (". 1024 2 .  2 128 16 2  32 512 32 64  4 256 16 8", "R", "L", home),
    "edge": ("1024 512 32 16  128 256 16 8  4 4 2 .  2 . . .", "D", "L", edge),
    "evicted": (". 2 . 4  4 8 4 .  8 32 8 .  64 2 16 16", "L", "D", evicted),
    "no_choice": ("2 2 4 4  . 512 32 16  . 8 128 8  2 4 1024 .", "L", "D", no_choice),
    "merge": ("16 1024 2 64  16 128 16 4  512 32 2 .  2 256 16 2", "R", "U", merge),
    "chain": ("4 16 32 16  64 1024 64 8  16 128 32 .  4 2 2 .", "L", "D", chain),
    "pair": ("2 128 4 8  32 8 8 2  4 16 64 32  256 2 4 16", "R", "L", pair),
    "pairs": ("16 1024 4 .  128 512 16 .  8 64 32 2  8 8 2 .", "L", "D", pairs),
    "merge_ahead": ("2 8 16 2  4 16 8 2  2 16 128 32  32 4 8 2", "U", "D", merge_ahead),
    "merge_later": ("16 256 16 .  8 128 64 2  64 8 512 .  16 4 . 2", "D", "L", merge_later),
    "room": ("16 2 . 2  128 64 2 .  16 512 32 8  8 256 8 2", "D", "L", room),
    "room_ahead": (". 16 4 2  4 4 16 64  4 128 4 2  16 8 2 16", "R", "D", room_ahead),
    "walled_in": ("4 . . .  256 2 2 .  128 512 16 .  16 4 1024 2", "R", "U", walled_in),
}
# The better move does here what the same check finds wrong with the move played above.
AGAINST_A_TIP = {
    "against_corner": ("1024 8 2 2  16 128 64 8  2 64 16 16  8 2 8 4", "L", "R", corner),
    "against_edge": ("16 8 2 2  32 16 8 4  64 32 16 2  512 2 64 4", "L", "R", edge),
    "against_chain": ("2 . 8 2  4 128 16 4  32 64 32 16  256 16 8 2", "U", "L", chain),
    "against_room": ("16 2 16 8  4 4 256 128  2 32 64 4  . 8 2 1024", "R", "D", room),
}


def holds(check, cells, said):
    return check(cells, slide(cells, said["played"]).cells, slide(cells, said["better"]).cells, said)


def test_every_kind_of_reason_has_a_check():
    assert {*REASONS, "playouts"} == set(_reasons(1, ENGLISH))
    assert set(AGAINST_A_TIP) == set(_against_a_tip(ENGLISH))


@pytest.mark.parametrize("code", REASONS)
def test_a_reason_is_true_of_the_board_and_is_not_given_the_other_way_round(code):
    drawing, played, better, check = REASONS[code]
    found = why(cells := board(drawing), Verdict(played, better), UNLIMITED)
    assert found["code"] == code
    assert holds(check, cells, found["params"])
    assert why(cells, Verdict(better, played), UNLIMITED)["code"] != code
    assert reason(cells, Verdict(played, better), UNLIMITED).endswith(".")


@pytest.mark.parametrize("code", AGAINST_A_TIP)
def test_a_better_move_that_goes_against_a_tip_says_so_and_why(code):
    drawing, played, better, check = AGAINST_A_TIP[code]
    fault = describe(cells := board(drawing), UNLIMITED, judge(Coach(), pack(cells), UNLIMITED, played))
    said = fault["despite"]["params"]
    assert (fault["better"], fault["despite"]["code"]) == (better, code)
    assert holds(check, cells, said | {"played": better, "better": played})
    assert [said["played_locks"], said["better_locks"]] == pytest.approx(list(fault["figures"].values()), abs=0.6)
    assert "staying alive comes first" in fault["reason"]


def test_mirror_image_moves_give_no_reason():
    assert why(board(". . . .  . . . .  . 2 2 .  4 64 64 4"), Verdict("L", "R"), UNLIMITED)["code"] == "playouts"


def test_a_lock_after_a_sprints_last_move_is_no_reason():
    assert why(TRAP, Verdict("L", "U"), 2)["code"] == "sure_lock"
    assert why(TRAP, Verdict("L", "U"), 1)["code"] == "playouts"

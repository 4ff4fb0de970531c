"""What each reason claims of the boards that two moves leave, in slow code that shares nothing with the search."""

from functools import cache

import pytest

from games.bots import table
from games.bots.packed import pack
from games.engine import State, move, slide
from tests.bots import reference

CORNERS = (0, 3, 12, 15)


def are_percentages(said, shares):
    return said == pytest.approx([100 * float(share) for share in shares], abs=0.501)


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


@cache
def lock_risk(cells, tiles):
    def safest_reply(dealt):
        return min((lock_risk(reply.cells, tiles - 1) for reply in reference.slides(dealt).values()), default=1)

    return reference.average(cells, safest_reply) if tiles >= cells.count(0) else 0


def sure_lock(cells, bad, good, said):
    return reference.lock_risk(bad, 1) == 1 and are_percentages([said["chance"]], [1 - reference.lock_risk(good, 1)])


def lock_soon(cells, bad, good, said):
    return are_percentages([said["chance"], said["other"]], [lock_risk(x, said["count"]) for x in (bad, good)])


lock_next = lock_soon


def corner(cells, bad, good, said):
    top = said["tile"]
    homes = [corner for corner in CORNERS if cells[corner] == top]
    return top == max(cells) and all(bad[n] < top for n in homes) and any(good[n] >= top for n in homes)


def home(cells, bad, good, said):
    top = said["tile"]
    in_a_corner_of = [in_a_corner(x, max(x)) for x in (cells, bad, good)]
    return top == max(bad) == max(good) and in_a_corner_of == [False, False, True]


def edge(cells, bad, good, said):
    squares = {"D": range(4), "U": range(12, 16), "R": range(0, 16, 4), "L": range(3, 16, 4)}[said["played"]]
    holds_the_top = max(cells) in (cells[squares[0]], cells[squares[-1]])
    stays = sum(good[n] for n in squares) >= sum(cells[n] for n in squares)
    return holds_the_top and stays and any(cells[n] == said["tile"] and not bad[n] for n in squares)


def evicted(cells, bad, good, said):
    def must_leave(dealt):
        replies = reference.slides(dealt).values()
        homes = [corner for corner in CORNERS if dealt[corner] == said["tile"]]
        return bool(replies) and all(reply.cells[corner] < said["tile"] for reply in replies for corner in homes)

    at_home = all(in_a_corner(x, said["tile"]) and max(x) == said["tile"] for x in (bad, good))
    chances = [reference.average(x, must_leave) for x in (bad, good)]
    return at_home and are_percentages([said["chance"], said["other"]], chances)


def no_choice(cells, bad, good, said):
    chances = [reference.average(x, lambda dealt: len(reference.slides(dealt)) < 2) for x in (bad, good)]
    return are_percentages([said["chance"], said["other"]], chances)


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

    unmerged = weight(bad, 2 * said["tile"]) == weight(cells, 2 * said["tile"])
    return merges(good) and not merges(bad) and unmerged and bad.count(said["tile"]) >= good.count(said["tile"])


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

    return are_percentages([said["other"], said["chance"]], [chance(x, said["count"]) for x in (bad, good)])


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

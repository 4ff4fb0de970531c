"""Players who share no code with coach/habits, so that a verdict is not only tried on the pupils it was made beside.

`plain_pupil` follows the habits as they were first written down: in another order, with a chain of 32s and up, and
with close neighbours in place of zigzags. The others are ways in which beginners play.
"""

from itertools import cycle
from random import Random

from games.engine import Record, move, opening, slide

OPPOSITE = {"U": "D", "D": "U", "L": "R", "R": "L"}
NEIGHBOURS = [(n, n + 1) for n in range(16) if n % 4 < 3] + [(n, n + 4) for n in range(12)]


def options(cells):
    return {way: after for way in "UDLR" if (after := slide(cells, way)).cells != cells}


def snake(corner):
    rows = [3, 2, 1, 0] if "D" in corner else [0, 1, 2, 3]
    columns = [0, 1, 2, 3] if "L" in corner else [3, 2, 1, 0]
    if corner[0] in "UD":
        return [4 * row + column for n, row in enumerate(rows) for column in columns[:: (-1) ** n]]
    return [4 * row + column for n, column in enumerate(columns) for row in rows[:: (-1) ** n]]


def checklist(corner):
    path = snake(corner)

    def danger(way, after):
        if after.cells.count(0) != 1:
            return 0
        boards = {chance: tuple(cell or tile for cell in after.cells) for tile, chance in ((2, 0.9), (4, 0.1))}
        return -sum(chance for chance, cells in boards.items() if not set(corner) & set(options(cells)))

    def chain(way, after):
        total, last = 0, 2**20
        for square in path:
            if not 32 <= after.cells[square] <= last:
                break
            total, last = total + after.cells[square], after.cells[square]
        return total

    def pairs(way, after):
        safe = (then for then in options(after.cells).values() if then.cells[path[0]] >= after.cells[path[0]])
        return after.points + max((then.points for then in safe), default=0)

    def neighbours(way, after):
        sizes = [tile.bit_length() for tile in after.cells]
        return -sum(abs(sizes[a] - sizes[b]) for a, b in NEIGHBOURS if sizes[a] and sizes[b])

    return [
        (5, danger),
        (1, lambda way, after: way != OPPOSITE[corner[0]]),
        (1, lambda way, after: after.cells[path[0]] == max(after.cells)),
        (4, chain),
        (3, pairs),
        (2, lambda way, after: after.cells.count(0)),
        (4, neighbours),
    ]


def plain_pupil(lessons, seed, corner="DL", careless=0.0):
    chance, habits = Random(seed), [habit for lesson, habit in checklist(corner) if lesson <= lessons]

    def choose(cells, among="UDLR"):
        left = {way: after for way, after in options(cells).items() if way in among}
        for habit in [] if among == "UDLR" and chance.random() < careless else habits:
            if len(left) > 1:
                marks = {way: habit(way, after) for way, after in left.items()}
                left = {way: left[way] for way in left if marks[way] == max(marks.values())}
        return chance.choice(list(left))

    return choose


def swirler(seed):
    """Goes round and round the arrow keys."""
    keys = cycle("URDL")
    return lambda cells: next(way for way in keys if way in options(cells))


def merger(seed):
    """Takes the most points, wherever they are."""
    chance = Random(seed)
    return lambda cells: max(options(cells), key=lambda way: slide(cells, way).points + chance.random())


def masher(seed):
    """Has heard of the corner: presses Down and Left without looking, and another key only when stuck."""
    chance = Random(seed)
    return lambda cells: next(way for way in [*chance.sample("DL", 2), "R", "U"] if way in options(cells))


def record_of(choose, seed):
    state, moves = opening(seed, 4), ""
    while not state.locked:
        moves += choose(state.cells)
        state = move(state, seed, moves[-1])
    return Record("classic", seed, moves)

"""The rules of thumb and the odds, written out slowly and exactly on the engine, to hold the kernels to."""

from fractions import Fraction

from games.engine import slide

NEIGHBOURS = [(n, n + 1) for n in range(16) if n % 4 < 3] + [(n, n + 4) for n in range(12)]


def slides(cells):
    return {way: after for way in "DLRU" if (after := slide(cells, way)).cells != cells}


def average(cells, measure):
    """The mean of `measure` over every square and value of the next tile."""
    free = [square for square, tile in enumerate(cells) if not tile]
    return sum(
        Fraction(tenths, 10 * len(free)) * measure((*cells[:square], tile, *cells[square + 1 :]))
        for square in free
        for tile, tenths in ((2, 9), (4, 1))
    )


def merit(cells):
    pairs = [(cells[a], cells[b]) for a, b in NEIGHBOURS if cells[a] and cells[b]]
    rough = sum(abs(a.bit_length() - b.bit_length()) for a, b in pairs)
    cornered = max(cells) in (cells[0], cells[3], cells[12], cells[15])
    return 4 * cells.count(0) + 3 * cornered - Fraction(rough, 5)


def outlook(after, tiles):
    def best_reply(cells):
        return max((outlook(reply, tiles - 1) for reply in slides(cells).values()), default=-1000)

    return Fraction(after.points, 20) + (average(after.cells, best_reply) if tiles else merit(after.cells))


def lock_risk(cells, tiles):
    def safest_reply(board):
        return min((lock_risk(reply.cells, tiles - 1) for reply in slides(board).values()), default=1)

    return average(cells, safest_reply) if tiles else 0


def expected_points(after, moves):
    """With the best play for `moves` more moves."""

    def best_reply(cells):
        return max((expected_points(reply, moves - 1) for reply in slides(cells).values()), default=0)

    return after.points + (average(after.cells, best_reply) if moves else 0)

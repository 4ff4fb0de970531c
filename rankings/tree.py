"""Ranks without counting rows: a Fenwick tree over each board's scores, stored as Tally rows.

Scores take slots from the highest down. Node `n` counts the standings in the `n & -n` slots that end at
slot `n`, so the number above any score is a sum of at most 22 nodes, however many players there are.
"""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from functools import reduce
from operator import or_

from django.db.models import Q

from rankings.models import Tally

_DEPTH = 22
SLOTS = 1 << _DEPTH  # No 4×4 game can reach this score: the most possible is 3,932,100.
_LEVELS_A_QUERY = 6


def _slot(score: int) -> int:
    if not 0 <= score < SLOTS:
        raise ValueError(f"A board holds scores from 0 to {SLOTS - 1:,}, not {score:,}.")
    return SLOTS - score


def nodes_counting(score: int) -> Iterator[int]:
    node = _slot(score)
    while node <= SLOTS:
        yield node
        node += node & -node


def _nodes_above(score: int) -> Iterator[int]:
    node = _slot(score) - 1
    while node:
        yield node
        node -= node & -node


def change(board: str, by_score: Mapping[int, int]) -> None:
    """Add to the count of each score. The caller holds the board's lock."""
    amounts: Counter[int] = Counter()
    for score, amount in by_score.items():
        amounts.update(dict.fromkeys(nodes_counting(score), amount))
    nodes = [node for node, amount in amounts.items() if amount]
    counts = _counts(board, nodes)
    Tally.objects.bulk_create(
        [Tally(board_id=board, node=node, count=counts[node] + amounts[node]) for node in nodes],
        update_conflicts=True,
        unique_fields=["board", "node"],
        update_fields=["count"],
    )


def _counts(board: str, nodes: Collection[int]) -> Counter[int]:
    return Counter(dict(Tally.objects.filter(board=board, node__in=nodes).values_list("node", "count")))


def ranks(scores: Collection[tuple[str, int]]) -> dict[tuple[str, int], int]:
    """The rank of each (board, score), in one query."""
    wanted: dict[str, set[int]] = {}
    for board, score in scores:
        wanted.setdefault(board, set()).update(_nodes_above(score))
    if not wanted:
        return {}
    rows = Tally.objects.filter(reduce(or_, (Q(board=board, node__in=nodes) for board, nodes in wanted.items())))
    counts = Counter({(board, node): count for board, node, count in rows.values_list("board", "node", "count")})
    return {(board, score): 1 + sum(counts[board, n] for n in _nodes_above(score)) for board, score in scores}


def score_at(board: str, offset: int) -> tuple[int, int]:
    """The score of the row at an offset from the top, and how many rows have a higher one."""
    node = above = 0
    for top in range(_DEPTH, 0, -_LEVELS_A_QUERY):
        bottom = max(top - _LEVELS_A_QUERY, 0)
        counts = _counts(board, range(node + (1 << bottom), node + (1 << top), 1 << bottom))
        for level in reversed(range(bottom, top)):
            if above + counts[further := node + (1 << level)] <= offset:
                node, above = further, above + counts[further]
    return SLOTS - (node + 1), above

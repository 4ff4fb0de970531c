"""Reading the boards. No query here grows with the number of players."""

from collections.abc import Collection
from math import ceil
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import OuterRef, Q, QuerySet, Subquery
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.http import Missing
from accounts.models import Player
from rankings import tree
from rankings.board_writes import place_prefix
from rankings.models import Board, Entry, Standing

PAGE_SIZE = 25
_COLUMNS = ("score", "player__user__username", "player_id", "entry_id")


class Row(NamedTuple):
    rank: int
    score: int
    username: str
    player_id: int
    entry_id: UUID

    @property
    def replay_url(self) -> str:
        return reverse("ranked-replay", args=[self.entry_id])


class _StoredRow(NamedTuple):
    board: str
    columns: tuple[Any, ...]
    is_listed: bool


class Page(NamedTuple):
    rows: list[Row]
    number: int
    pages: int
    players: int


def page(key: str, number: int) -> Page:
    players = Board.objects.filter(key=key).values_list("size", flat=True).first() or 0
    pages = max(ceil(players / PAGE_SIZE), 1)
    if not 1 <= number <= pages:
        raise Missing(
            _("There is no page %(number)d: this leaderboard has %(pages)d.") % {"number": number, "pages": pages}
        )
    offset = (number - 1) * PAGE_SIZE
    # The tree finds the page's first score, so that only rows tied with it have to be skipped.
    score, above = tree.score_at(key, offset) if offset else (tree.SLOTS, 0)
    ordered = Standing.objects.filter(board=key, place__gte=place_prefix(score)).order_by("place")
    chosen = ordered.values("pk")[offset - above : offset - above + PAGE_SIZE]
    rows: list[Row] = []
    found = _read(Standing.objects.filter(pk__in=chosen))
    for position, columns in enumerate((stored.columns for stored in found), offset + 1):
        rank = (rows[-1].rank if rows[-1].score == columns[0] else position) if rows else above + 1
        rows.append(Row(rank, *columns))
    return Page([row for row, stored in zip(rows, found, strict=True) if stored.is_listed], number, pages, players)


def _read(standings: QuerySet[Standing]) -> list[_StoredRow]:
    """A row can outlast its listing while its player is relisted, or if they were deactivated outside the admin."""
    in_doubt = Q(player__relisting__isnull=False) | Q(player__user__is_active=False)
    rows = list(standings.annotate(in_doubt=in_doubt).order_by("place").values_list("board", "in_doubt", *_COLUMNS))
    if unlisted := {row[-1] for row in rows if row[1]}:
        unlisted -= set(Entry.objects.listed().filter(pk__in=unlisted).values_list("pk", flat=True))
    return [_StoredRow(row[0], row[2:], row[-1] not in unlisted) for row in rows]


def page_number_of(key: str, row: Row) -> int:
    """The page that holds a row. Its rank alone does not tell, since those tied with it may come first."""
    standings = Standing.objects.filter(board=key)
    own_place = standings.filter(player=row.player_id).values("place")
    tied_ahead = standings.filter(place__gte=place_prefix(row.score), place__lt=Subquery(own_place)).count()
    return ceil((row.rank + tied_ahead) / PAGE_SIZE)


def own_rows(player: Player, keys: Collection[str]) -> dict[str, Row]:
    """The player's row on each of the boards that lists them."""
    found = _rows(Standing.objects.of(player).filter(board__in=keys)) if player.pk else {}
    return {key: rows[0] for key, rows in found.items()}


def neighbourhoods(player: Player, keys: Collection[str]) -> dict[str, list[Row]]:
    """The player's row between those just above and below it, on each of the boards that lists them."""
    board = Standing.objects.filter(board=OuterRef("board")).values("pk")
    above = Subquery(board.filter(place__lt=OuterRef("place")).order_by("-place")[:1])
    below = Subquery(board.filter(place__gt=OuterRef("place")).order_by("place")[:1])
    triples = Standing.objects.of(player).filter(board__in=keys).values_list(above, "pk", below)
    ids = [pk for triple in triples for pk in triple if pk]
    found = _rows(Standing.objects.filter(pk__in=ids))
    return {key: rows for key, rows in found.items() if any(row.player_id == player.pk for row in rows)}


def _rows(standings: QuerySet[Standing]) -> dict[str, list[Row]]:
    listed = [(board, columns) for board, columns, is_listed in _read(standings) if is_listed]
    ranks = tree.ranks([(board, columns[0]) for board, columns in listed])
    found: dict[str, list[Row]] = {}
    for board, columns in listed:
        found.setdefault(board, []).append(Row(ranks[board, columns[0]], *columns))
    return found

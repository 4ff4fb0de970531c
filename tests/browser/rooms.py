"""Rooms in a page. A test moves a round's times instead of waiting for them."""

from datetime import timedelta

from django.db.models import F
from django.utils import timezone
from playwright.sync_api import expect

from rooms import host, seating
from rooms.models import COUNTDOWN, GRACE
from tests.helpers import act, legal_moves, make_member

ROOM_CODE = "CFG347"  # No letter of it reads as an untranslated word.
ROWS = "rows => rows.map(({ dataset }) => [dataset.nickname, Number(dataset.score)])"


def room_of(*players):
    """The first player hosts, and all of them play."""
    room = host.open_room(players[0].pk)
    for player in players:
        seating.join(player.pk, room.code)
    room.refresh_from_db()
    return room


def begin_round(room):
    """Start a round, with its countdown over."""
    host.start(room.host_id, room.code)
    _move_round(room, starts_at=F("starts_at") - COUNTDOWN, ends_at=F("ends_at") - COUNTDOWN)


def end_round(room):
    """End the round, with its last moves in."""
    ended = timezone.now() - GRACE - timedelta(seconds=1)
    _move_round(room, starts_at=ended, ends_at=ended)


def _move_round(room, **times):
    room.refresh_from_db()
    room.rounds.filter(number=room.round_number).update(**times)
    room.save_change()


def run_of(player):
    return player.runs.filter(room_try__isnull=False).latest("room_try__pk")


def score_points(player, count=20):
    act(run := run_of(player), legal_moves(run, count))


def reaches(page, state):
    expect(page.locator("#room")).to_have_attribute("data-state", state)


def has_board(page):
    reaches(page, "playing")
    expect(page.locator("#stage")).to_have_attribute("data-phase", "playing")


def rows(page):
    return [tuple(row) for row in page.locator("[data-nickname]").evaluate_all(ROWS)]


def every_state(visit, **options):
    """Yield a page at each thing that a room shows: to a visitor, to its host who plays, and on the projector."""
    player, friend = make_member("àdà"), make_member("gràcé")
    room = room_of(player, friend)
    room.code = ROOM_CODE
    room.save()
    page = visit("/r/?code=77", **options)
    yield page
    page.goto(room.get_absolute_url())
    yield page
    pages = [visit(f"{room.get_absolute_url()}{path}", player, **options) for path in ("", "screen/")]
    yield from pages
    begin_round(room)
    score_points(friend)
    for page in pages:
        expect(page.locator("[data-nickname]").first).to_have_attribute("data-nickname", "gràcé")
        yield page
    end_round(room)
    for page in pages:
        expect(page.locator("#table tr")).to_have_count(2)
        yield page
    pages[0].locator(".lobby [data-opens]").click()
    yield pages[0]

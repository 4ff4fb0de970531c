"""What a room's events hold, and when a new one is due."""

import json
import re

import pytest
from django.utils import timezone

from rooms import deleting, events, host


def read(client, party, query=""):
    text = client.get(f"/r/{party.code}/events/{query}").text
    return {name: json.loads(data) for name, data in re.findall("event: (.*)\ndata: (.*)\n\n", text)}


def test_a_plain_answer_tells_the_browser_to_ask_again(party, client):
    response = client.get(f"/r/{party.code}/events/")
    assert response["Content-Type"] == "text/event-stream"
    assert response.text.startswith("retry: 1000\n\n")


def test_it_gives_the_servers_clock(party, client):
    assert read(client, party)["clock"] == timezone.now().timestamp() * 1000


def test_players_are_sent_no_boards(party, client):
    assert set(read(client, party.start())["room"]["standings"][0]) == {"seat", "rank", "nickname", "score"}


def test_a_projector_gets_the_board_in_play_with_the_best_score(party, client):
    party.start().lock("Ann")
    again = party.restart("Ann")
    first = read(client, party, "?boards")["room"]["standings"][0]
    assert first.items() >= {"score": 2048, "cells": again.cells, "tries": 2}.items()


def test_no_event_holds_the_seed(party, client):
    assert str(party.start().snapshot.round.seed) not in json.dumps(read(client, party, "?boards"))


def test_a_deleted_room_is_gone(party, client):
    deleting.close_by_staff(party.room.pk)
    assert read(client, party) == {"gone": {}}


@pytest.mark.parametrize(
    "change",
    [
        lambda party: party.merge("Ann", 4),
        lambda party: party.join("Di"),
        lambda party: party.clock.shift(60),
        lambda party: host.end_early(party.host.pk, party.code),
    ],
    ids=["move", "join", "time", "end"],
)
def test_a_change_alters_the_fingerprint(party, change):
    before = events.fingerprints([party.start().code])
    change(party)
    assert events.fingerprints([party.code]) != before


def test_an_idle_room_keeps_its_fingerprint(party):
    before = events.fingerprints([party.start().code])
    party.clock.shift(30)
    assert events.fingerprints([party.code]) == before

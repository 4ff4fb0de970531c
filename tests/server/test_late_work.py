"""With no worker running, each page that waits for one comes to say that it is late."""

from datetime import timedelta

import pytest
import time_machine
from django.urls import reverse
from django.utils import timezone

from background.queueing import LATE_AFTER
from games.engine import MODES
from games.models import BotScores, Review, Run
from play import flow
from tests.clubs.helpers import attempt, challenge_of
from tests.helpers import play_out, start

HTMX = {"HX-Request": "true"}
LATE = "running late"


def later():
    return time_machine.travel(timezone.now() + LATE_AFTER + timedelta(seconds=1))


def says_late_only_later(client, address):
    assert LATE not in client.get(address, headers=HTMX).text
    with later():
        assert LATE in client.get(address, headers=HTMX).text


@pytest.fixture
def sprint(member):
    return play_out(start(member, "sprint"))


def test_a_review_says_that_it_is_late(signed_in, sprint):
    signed_in.post(f"/games/{sprint.pk}/review/new/")
    says_late_only_later(signed_in, f"/games/{sprint.pk}/review/")


def test_a_long_review_that_is_getting_on_is_not_late(signed_in, sprint):
    Review.objects.create(run=sprint, requested_at=timezone.now() - timedelta(minutes=5), percent_done=60)
    assert "Grading your moves" in signed_in.get(f"/games/{sprint.pk}/review/").text


def test_a_hint_says_that_it_is_late(signed_in, member):
    address = f"/games/{flow.practise_mode(member.pk, MODES['classic']).run.pk}/hint/"
    signed_in.post(address)
    says_late_only_later(signed_in, address)


def test_the_bots_say_that_they_are_late(signed_in, sprint):
    says_late_only_later(signed_in, f"/games/{sprint.pk}/ladder/")


def test_the_bots_say_that_they_are_late_while_their_queue_is_full(signed_in, sprint, monkeypatch):
    monkeypatch.setattr("games.bot_scores.MOST_WAITING", 1)
    BotScores.objects.all().delete()
    BotScores.objects.create(seed=sprint.seed + 1)
    says_late_only_later(signed_in, f"/games/{sprint.pk}/ladder/")


def test_a_card_that_says_it_is_late_is_left_alone_until_the_bots_answer(signed_in, sprint):
    address = f"/games/{sprint.pk}/ladder/"
    signed_in.get(address)
    with later():
        assert f"{address}?late" in signed_in.get(address).text
        assert signed_in.get(f"{address}?late").status_code == 204
        BotScores.objects.update(lines=[{"bot": "par", "score": 4800, "moves": "L"}])
        assert "4,800" in signed_in.get(f"{address}?late").text


def test_a_practice_runs_board_says_that_it_is_late(signed_in, member):
    run = flow.practise_mode(member.pk, MODES["classic"]).run
    Run.objects.filter(pk=run.pk).update(queued_at=timezone.now())
    says_late_only_later(signed_in, f"/games/{run.pk}/")


def test_a_rank_says_that_it_is_late(client, rival):
    client.force_login(rival.user)
    says_late_only_later(client, reverse("rank", args=[play_out(start(rival, "sprint")).pk]))


def test_a_challenges_chart_says_that_it_is_late(signed_in, member, rival, monkeypatch):
    monkeypatch.setattr("games.log.QUICK_REPLAY", 10)
    challenge = challenge_of(play_out(start(rival, seed=7)))
    play_out(attempt(member, challenge))
    address = challenge.get_absolute_url()
    assert LATE not in signed_in.get(address).text
    with later():
        assert LATE in signed_in.get(address).text

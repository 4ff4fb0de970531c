"""What a withdrawal or a deletion does to those who are still playing, or looking."""

from contextlib import suppress
from functools import partial
from threading import Barrier, BrokenBarrierError

import pytest
from django.db import connection

from accounts.models import Player
from clubs import challenges
from clubs.models import Challenge
from play import challenging, deleting
from tests.clubs.gathering import attempt, browser_of, challenge_of, ended_on, scored
from tests.helpers import at_once


@pytest.fixture
def challenge(rival):
    return challenge_of(scored(rival, "sprint", 900))


def withdraw(challenge):
    challenges.withdraw(Challenge.objects.filter(pk=challenge.pk))


@pytest.fixture
def rematch(member, rival, challenge):
    ended_on(attempt(member, challenge), 12)
    return challenging.rematch(rival.pk, challenge.key).run


def test_a_rematch_says_that_it_is_sent_when_someone_gets_it(rival, rematch):
    assert "Your rematch is sent" in browser_of(rival).get(ended_on(rematch, 8).get_absolute_url()).text


@pytest.mark.parametrize("gone", ["challenge", "player"])
def test_a_rematch_that_reaches_nobody_offers_its_link(member, rival, challenge, rematch, gone):
    withdraw(challenge) if gone == "challenge" else deleting.delete(member.pk)
    page = browser_of(rival).get(ended_on(rematch, 8).get_absolute_url()).text
    assert "Send your rematch by its link" in page
    assert rematch.challenge.get_absolute_url() in page


def test_the_list_does_not_promise_to_send_the_rematch_of_a_withdrawn_challenge(rival, challenge, rematch):
    withdraw(challenge)
    assert "finish it to get its link" in browser_of(rival).get("/clubs/").text


def delete_in_step(barrier, statement, player):
    """Stop after the statement until the other deletion is there too, or is clearly waiting for this one."""

    def pause(execute, sql, *arguments):
        result = execute(sql, *arguments)
        if sql.startswith(statement):
            with suppress(BrokenBarrierError):
                barrier.wait(0.5)
        return result

    with connection.execute_wrapper(pause):
        return deleting.delete(player.pk)


@pytest.mark.slow
@pytest.mark.both_databases
@pytest.mark.parametrize(
    ("withdrawn", "statement"), [(False, 'DELETE FROM "clubs_attempt"'), (True, 'UPDATE "games_run" SET "origin_id"')]
)
def test_two_players_who_attempted_each_others_challenges_delete_at_once(
    transactional_db, member, rival, withdrawn, statement
):
    for maker, friend in [(member, rival), (rival, member)]:
        attempt(friend, challenge_of(scored(maker, "sprint", 8)))
    if withdrawn:
        challenges.withdraw(Challenge.objects.all())
    barrier = Barrier(2)
    assert at_once(*(partial(delete_in_step, barrier, statement, player) for player in (member, rival))) == [True, True]
    assert not Player.with_deleted.exists()

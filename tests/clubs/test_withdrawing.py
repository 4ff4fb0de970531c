"""What a withdrawal or a deletion does to those who are still playing, or looking."""

from contextlib import suppress
from functools import partial
from itertools import count
from threading import Barrier, BrokenBarrierError

import pytest
from django.db import connection, transaction

from accounts.models import Player
from clubs import challenges
from clubs.models import Attempt, Challenge
from hosting import moderation
from play import challenging
from profiles import deleting
from tests.clubs.helpers import attempt, browser_of, challenge_of, ended_on, scored
from tests.helpers import act, at_once, legal_moves, start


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


def test_the_question_before_a_withdrawal_says_what_becomes_of_the_rematch(rival, challenge, rematch):
    assert "will not find your rematch" in browser_of(rival).get(f"/challenges/{challenge.key}/withdraw/").text


def test_the_list_does_not_promise_to_send_the_rematch_of_a_withdrawn_challenge(rival, challenge, rematch):
    withdraw(challenge)
    assert "finish it to get its link" in browser_of(rival).get("/clubs/").text


@pytest.mark.parametrize("gone", ["challenge", "maker"])
def test_an_open_attempt_says_that_its_challenge_is_withdrawn(signed_in, member, challenge, gone):
    page = attempt(member, challenge).get_absolute_url()
    assert "has been withdrawn" not in signed_in.get(page).text
    withdraw(challenge) if gone == "challenge" else deleting.delete(challenge.maker.pk)
    assert "This challenge has been withdrawn. You can play on" in signed_in.get(page).text


def test_an_open_attempt_says_that_its_challenge_is_closed(signed_in, member, challenge):
    page = attempt(member, challenge).get_absolute_url()
    assert "This challenge is closed" not in signed_in.get(page).text
    moderation.hide(challenge.run)
    assert "This challenge is closed" in signed_in.get(page).text


class Interruption:
    """Makes a change just before the request's nth query, as another process might."""

    def __init__(self, nth, change):
        self.queries_left, self.change = nth, change

    def __call__(self, execute, *arguments):
        self.queries_left -= 1
        if self.queries_left == 0:
            self.change()
        return execute(*arguments)


@pytest.mark.parametrize("gone", ["challenge", "maker"])
@pytest.mark.parametrize("page", ["/challenges/{key}/", "/api/v1/challenges/{key}/", "{run}"])
def test_results_survive_a_withdrawal_before_any_of_their_queries(signed_in, member, rival, page, gone):
    act(source := start(rival, "sprint", seed=7), legal_moves(source, 70))  # Long enough for a chunk of its log.
    challenge = challenge_of(ended_on(source, 900))
    Attempt.objects.update(gains=None)
    run = attempt(member, challenge)
    path = page.format(key=challenge.key, run=run.get_absolute_url())
    if "key" in page:
        ended_on(run, 12)
    change = partial(withdraw, challenge) if gone == "challenge" else partial(deleting.delete, rival.pk)
    for nth in count(1):
        with transaction.atomic():
            with connection.execute_wrapper(interruption := Interruption(nth, change)):
                assert signed_in.get(path).status_code in {200, 404}
            transaction.set_rollback(True)
        if interruption.queries_left > 0:
            break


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
    member_deleted, rival_deleted = at_once(
        *(partial(delete_in_step, barrier, statement, player) for player in (member, rival))
    )
    assert member_deleted is True
    assert rival_deleted is True
    assert not Player.with_deleted.exists()

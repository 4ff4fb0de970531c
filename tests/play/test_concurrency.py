"""Requests at the same moment, on whichever database the tests are using."""

from functools import partial

import pytest
from django.test import Client

from accounts.models import Player, User
from dailies.models import Result
from games import log
from profiles import guest_merge
from rankings import board_reads
from rankings.records import totals_of
from tests.helpers import PASSWORD, act, at_once, legal_moves, make_member, play_out, start, work

pytestmark = pytest.mark.usefixtures("transactional_db")


def statuses(player, path, bodies, **options):
    clients = [Client(raise_request_exception=False) for _ in bodies]
    for client in clients:
        client.force_login(player.user)
    jobs = [partial(client.post, path, body, **options) for client, body in zip(clients, bodies, strict=True)]
    return sorted(response.status_code for response in at_once(*jobs))


# A page's move that the run already has is accepted again. The API knows a retry only by its batch id.
@pytest.mark.parametrize(("path", "accepted"), [("/games/{}/moves/", 2), ("/api/v1/games/{}/moves/", 1)])
def test_eight_requests_from_one_revision_leave_one_history(member, path, accepted):
    run = start(member, cells=". . . . / . 16 16 . / . 16 16 .")
    bodies = [{"revision": 0, "moves": way, "batch": f"b{n}"} for n, way in enumerate("UDLR" * 2)]
    found = statuses(member, path.format(run.pk), bodies, headers={"HX-Request": "true"})
    assert found == [200] * accepted + [409] * (8 - accepted)
    run.refresh_from_db()
    assert (run.revision, len(log.actions_of(run)), totals_of(member)[4]["merges"]) == (1, 1, 2)


def test_eight_copies_of_one_batch_are_all_answered_and_applied_once(member):
    run = start(member)
    body = {"revision": 0, "moves": legal_moves(run, 5), "batch": "same"}
    assert statuses(member, f"/api/v1/games/{run.pk}/moves/", [body] * 8) == [200] * 8
    assert member.runs.get().revision == 5


def test_eight_new_games_at_once_leave_one_open_run(member):
    assert statuses(member, "/api/v1/games/", [{"mode": "classic"}] * 8) == [201] * 8
    assert member.runs.open().count() == 1


def test_devices_that_start_and_end_the_daily_together_leave_one_run_and_one_result(member):
    assert statuses(member, "/api/v1/games/", [{"mode": "daily"}] * 4) == [200, 200, 200, 201]
    run = member.runs.get()
    assert statuses(member, f"/api/v1/games/{run.pk}/finish/", [{}] * 4) == [200, 409, 409, 409]
    assert (Result.objects.get().run, totals_of(member)[4]["finished"]) == (run, 1)


def test_moves_in_two_runs_at_once_award_a_trophy_once(member):
    runs = [start(member, mode, cells="16 16 . .") for mode in ("classic", "sprint")]
    outcomes = at_once(*(partial(act, run, "L") for run in runs))
    assert [trophy.name for outcome in outcomes for trophy in outcome.trophies] == ["A little seed"]


def test_a_guest_carried_twice_at_once_is_carried_once(member, guest):
    play_out(start(guest))
    results = at_once(*[partial(guest_merge.adopt, guest.pk, member.user)] * 3)
    assert not [result for result in results if isinstance(result, Exception)]
    assert (Player.objects.get(), totals_of(member)[4]["finished"]) == (member, 1)


def test_several_workers_verifying_the_same_scores_list_each_once():
    scores = [play_out(start(make_member(f"p{n}", ranked=True))).score for n in range(6)]
    assert at_once(*[work] * 4) == [None] * 4
    page = board_reads.page("classic:all", 1)
    assert ([row.score for row in page.rows], page.players) == (sorted(scores, reverse=True), 6)
    last = page.rows[-1]
    assert board_reads.own_rows(Player.objects.get(pk=last.player_id), ["classic:all"]) == {"classic:all": last}


def test_two_sign_ups_with_one_name_make_one_account_and_no_500(settings):
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.PBKDF2PasswordHasher"]  # Slow, so that they overlap.
    fields = {"username": "ada", "password1": PASSWORD}
    answers = at_once(*(partial(Client().post, "/accounts/signup/", fields) for _ in range(2)))
    assert {answer.status_code for answer in answers} <= {200, 302}
    assert User.objects.count() == 1

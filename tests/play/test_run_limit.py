"""Every way of making a run counts toward one limit."""

import pytest
from django.utils import timezone

from accounts.limits import TooMany
from clubs import challenges
from games import branches, log
from games.engine import MODES
from games.models import Run
from play import challenging, flow
from play.sync import reconcile
from tests.helpers import LAST_MOVE, act, arrange, finish, legal_moves, start, vectors
from tests.play.journal import kit, opened, send, send_start, told


def finished(player):
    act(run := start(player, cells=LAST_MOVE), "L")
    return finish(run).run


def by_form(client, member, rival):
    return lambda: client.post("/play/relaxed/new/")


def by_api(client, member, rival):
    return lambda: client.post("/api/v1/games/", {"mode": "relaxed"}, "application/json")


def by_ticket(client, member, rival):
    ticket = kit(client, member)["tickets"][0]
    return lambda: send_start(client, ticket, opened(ticket), "")


def by_dead_ticket(client, member, rival):
    ticket = kit(client, member)["tickets"][0] | {"signed": "dead"}
    return lambda: send_start(client, ticket, opened(ticket), "")


def by_conflict(client, member, rival):
    run = start(member, cells=". . . . / . 2 . .")
    act(run, "L")
    return lambda: send(client, run.pk, 0, "R")


def by_try_from_here(client, member, rival):
    run = finished(member)
    return lambda: client.post(f"/games/{run.pk}/try/", {"move_count": 0})


def by_practising_a_daily(client, member, rival):
    return lambda: client.post("/dailies/1/practice/")


def use_up(settings):
    settings.RATE_LIMITS = {**settings.RATE_LIMITS, "new runs": (0, 60)}


@pytest.mark.parametrize(
    "way", [by_form, by_api, by_ticket, by_dead_ticket, by_conflict, by_try_from_here, by_practising_a_daily]
)
def test_past_the_limit_no_request_makes_a_run(signed_in, member, rival, settings, way):
    request, before = way(signed_in, member, rival), Run.objects.count()
    use_up(settings)
    assert request().status_code == 429
    assert Run.objects.count() == before


def test_past_the_limit_a_challenge_cannot_be_begun(member, rival, settings):
    challenge, _ = challenges.make(rival.pk, finished(rival).pk)
    use_up(settings)
    with pytest.raises(TooMany):
        challenging.attempt(member.pk, challenge.key)


def test_past_the_limit_a_rematch_cannot_be_begun(member, rival, settings):
    challenge, _ = challenges.make(rival.pk, finished(rival).pk)
    act(arrange(challenging.attempt(member.pk, challenge.key).run, LAST_MOVE), "L")
    use_up(settings)
    with pytest.raises(TooMany):
        challenging.rematch(rival.pk, challenge.key)


def test_runs_made_in_different_ways_share_the_limit(signed_in, member, rival, settings):
    settings.RATE_LIMITS = {**settings.RATE_LIMITS, "new runs": (3, 60)}
    by_conflict(signed_in, member, rival)()
    flow.practise_mode(member.pk, MODES["classic"])
    assert signed_in.post("/play/relaxed/new/").status_code == 429


def test_past_the_limit_a_branch_that_exists_still_takes_moves(signed_in, member, rival, settings):
    conflict = by_conflict(signed_in, member, rival)
    conflict()
    use_up(settings)
    assert conflict().status_code == 409


def test_a_line_that_parts_again_at_every_move_is_followed_in_few_steps(signed_in, member, monkeypatch):
    monkeypatch.setattr(reconcile, "_DEEPEST_BRANCH", 4)
    run = start(member)
    moves = legal_moves(run, 12)
    for count in range(12):
        send(signed_in, run.pk, 0, moves[:count] + "U" + ("Z" if count else ""))
    kept = Run.objects.get(pk=told(send(signed_in, run.pk, 0, moves), "kept")["id"])
    assert log.actions_of(kept) == moves
    assert depth_of(kept) == 4


def depth_of(run):
    return depth_of(run.origin) + 1 if run.origin else 0


def test_a_thousand_nested_branches_of_an_earlier_release_give_no_error(signed_in, member):
    record = vectors("long-classic")
    source = root = start(member, seed=record["seed"])
    moves, chain = record["moves"][:1000], []
    Run.objects.filter(pk=root.pk).update(status="discarded", ended_at=timezone.now())
    for revision, move in enumerate(moves[:-1]):
        source = branches.draft(member, source, revision, move)
        source.revision, source.log_tail = revision + 1, moves[: revision + 1]
        source.status, source.ended_at = "discarded", timezone.now()
        chain.append(source)
    Run.objects.bulk_create(chain)
    kept = told(send(signed_in, root.pk, 0, moves), "kept")
    assert log.actions_of(Run.objects.get(pk=kept["id"])) == moves

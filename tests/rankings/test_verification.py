"""Which runs are entered, and which entries are believed."""

import time
from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from accounts.models import Token
from games.models import LogChunk, Run
from play import flow, ranking_choice, tasks
from profiles import guest_merge, players
from rankings import rejections, verification
from rankings.eligibility import why_unranked
from rankings.models import Entry
from server import tasks as server_tasks
from tests.helpers import act, finish, legal_moves, play_out, play_record, start, vectors, work
from tests.rankings.helpers import listed


def under_way(player, mode="classic", moves=12):
    run = start(player, mode)
    act(run, legal_moves(run, moves))
    return run


def assert_unranked(run, words):
    run.refresh_from_db()
    work()
    assert words in why_unranked(run, run.player)
    assert not Entry.objects.filter(run=run).exists()


@pytest.mark.parametrize("mode", ["classic", "sprint", "daily"])
def test_a_finished_run_is_pending_and_then_listed(client, rival, mode):
    client.force_login(rival.user)
    run = play_out(start(rival, mode))
    key = f"{mode}:{run.puzzle or 'all'}"
    assert listed(key) == []
    assert "Rank pending" in client.get(run.get_absolute_url()).text
    work()
    assert listed(key) == [(1, "rival", run.score)]
    assert "1st" in client.get(f"/rankings/verdict/{run.pk}/").text


def test_a_run_begun_before_opting_in_does_not_rank(member):
    run = under_way(member)
    ranking_choice.set_opt_in(member.pk, True)
    assert_unranked(play_out(run), "before you joined")


def test_a_run_finished_after_opting_out_does_not_rank_even_after_opting_in_again(rival):
    run = under_way(rival)
    ranking_choice.set_opt_in(rival.pk, False)
    play_out(run)
    ranking_choice.set_opt_in(rival.pk, True)
    assert_unranked(run, "left the rankings")


def test_an_abandoned_run_does_not_rank(rival):
    run = under_way(rival)
    start(rival)
    assert_unranked(run, "Only finished")


def test_an_assisted_run_does_not_rank(rival):
    act(run := under_way(rival), "Z")
    assert_unranked(play_out(run), "Undo")


def test_five_by_five_does_not_rank(rival):
    assert_unranked(play_out(start(rival, "relaxed"), "UDLR"), "4×4")


def test_practice_does_not_rank(rival):
    finish(daily := start(rival, "daily"))
    assert_unranked(play_out(flow.practise(rival.pk, daily.puzzle).run), "Practice")


def test_a_run_begun_as_a_guest_does_not_rank(guest, rival):
    run = under_way(guest)
    guest_merge.adopt(guest.pk, rival.user)
    run.refresh_from_db()
    assert_unranked(play_out(run), "guest")


def test_a_run_with_one_move_sent_by_token_does_not_rank(client, rival):
    run = under_way(rival)
    headers = {"Authorization": f"Bearer {Token.issue(rival, 'bot')}"}
    client.post(f"/api/v1/games/{run.pk}/moves/", {"revision": 12, "moves": legal_moves(run, 1)}, headers=headers)
    run.refresh_from_db()
    assert_unranked(play_out(run), "API token")


def test_a_run_past_the_move_limit_plays_on_unranked(rival, settings):
    settings.RANKED_MOVE_LIMIT = 12
    run = under_way(rival)
    assert not run.unranked
    assert_unranked(play_out(run), "move limit")


def test_opting_in_is_offered_once_before_a_members_first_four_by_four_run(signed_in, member):
    member.rankings_offered = False
    member.save()
    assert signed_in.post("/play/relaxed/new/").url == "/play/relaxed/"
    assert "Join the rankings?" in signed_in.post("/play/sprint/new/", follow=True).text
    signed_in.post("/play/sprint/new/", {"rankings": "join"})
    assert signed_in.post("/play/classic/new/").url == "/play/classic/"
    assert [run.unranked for run in member.runs.exclude(mode="relaxed")] == ["", ""]


@pytest.mark.parametrize(
    ("tamper", "words"),
    [
        (lambda run: Run.objects.update(score=run.score + 4), "not the score"),
        (lambda run: Entry.objects.update(score=run.score + 4), "not the score"),
        (lambda run: Run.objects.update(cells=run.cells[::-1]), "different board"),
        (lambda run: Run.objects.update(move_count=1), "not 1."),
        (lambda run: Run.objects.update(seed=8), "cannot be replayed"),
        (lambda run: LogChunk.objects.update(actions="L" * 200), "cannot be replayed"),
        (lambda run: LogChunk.objects.update(actions="what"), "cannot be replayed"),
        (lambda run: Run.objects.update(log_tail="LZ"), "used Undo"),
        (lambda run: LogChunk.objects.all().delete(), "has 0 moves"),
        (lambda run: Entry.objects.update(mode="sprint"), "wrong leaderboard"),
    ],
)
def test_a_tampered_run_is_rejected_with_its_reason(client, rival, tamper, words, monkeypatch):
    monkeypatch.setattr("games.log.TAIL_LENGTH", 64)
    tamper(run := play_out(start(rival, seed=7)))
    work()
    client.force_login(rival.user)
    assert (Entry.objects.get().status, listed()) == ("rejected", [])
    assert words in client.get(f"/rankings/verdict/{run.pk}/").text


def test_a_daily_played_on_other_tiles_is_rejected(rival):
    play_out(start(rival, "daily", seed=7))
    work()
    assert "not those of Daily" in rejections.explain(Entry.objects.get().reason)


def test_the_59540_move_game_is_verified_and_listed_once_however_often_it_is_submitted(rival):
    finish(run := play_record(rival, vectors("long-classic")))
    for _ in range(2):
        tasks.verify(run.pk)
    assert listed() == [(1, "rival", 1811020)]


def test_records_deleted_during_verification_do_not_come_back(rival, monkeypatch):
    run, still_open = play_out(start(rival)), under_way(rival, "sprint")
    replay = verification.fault_in
    monkeypatch.setattr(
        verification, "fault_in", lambda entry: players.delete_online_records(rival.pk) or replay(entry)
    )
    tasks.verify(run.pk)
    players.rebuild(rival.pk)
    assert listed() == []
    assert_unranked(play_out(still_open), "deleted your online records")
    assert rival.bests.get(kind="classic").score == run.score


def test_the_sweep_queues_again_only_what_has_waited_too_long(rival, monkeypatch):
    run, queued = play_out(start(rival)), []
    monkeypatch.setattr(server_tasks, "enqueue", lambda task, key: queued.append((task.name, key)))
    server_tasks.sweep_queue("default", time.time())
    assert queued == []
    with time_machine.travel(timezone.now() + timedelta(minutes=1)):
        server_tasks.sweep_queue("default", time.time())
        server_tasks.sweep_queue("default", time.time())
    assert queued == [("play.tasks.verify", run.pk)]


@pytest.mark.parametrize(("seconds", "flagged"), [(3, True), (60, False)])
def test_speed_is_judged_over_the_whole_run_so_a_burst_after_offline_play_is_not_accused(rival, seconds, flagged):
    run = start(rival, seed=7)
    with time_machine.travel(run.created_at + timedelta(seconds=seconds), tick=False):
        play_out(run)
    assert Entry.objects.get().too_fast == flagged

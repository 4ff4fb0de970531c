"""A real worker, coach and beat, on each broker."""

import re
from datetime import UTC, datetime
from pathlib import Path
from uuid import UUID

import pytest

from games.bots.par import best_line
from tests.processes.audit import wait_for_verdicts
from tests.processes.faults import broker_down, time_a_visit
from tests.processes.sites import Site
from tests.processes.visitor import Visitor
from tests.services import wait_until

PAST_THE_SWEEP = 90
PRACTICE_RUN = "SELECT id FROM games_run WHERE kind = 'practice'"


@pytest.fixture(scope="module")
def site(set_up):
    with Site(set_up) as site:
        site.start()
        wait_until(lambda: site.value("SELECT count(*) FROM games_yardstick"), 60, "the first rollover")
        yield site


def listings(site, name):
    board = Visitor(site).get("/api/v1/rankings/sprint/").json()
    debuts = site.value(
        "SELECT count(*) FROM trophies_award a, trophies_trophy t, accounts_player p, accounts_user u "
        f"WHERE (trophy_id, player_id, user_id, measure, username) = (t.id, p.id, u.id, 'ranked', '{name}')"
    )
    return [row["score"] for row in board["results"] if row["username"] == name], debuts


def is_verifying(site):
    if site.postgres:
        return site.value("SELECT count(*) FROM pg_stat_activity WHERE wait_event_type = 'Lock'")
    return not any((site.data / "queue/default").glob("*.message"))


def test_the_coach_reviews_and_measures_while_scores_are_verified(site):
    ada, coach = Visitor(site).sign_up("ada"), site.role("coach")
    coach.suspend()  # As good as busy with a long review.
    game = ada.play_out("sprint")
    assert "Waiting for the coach" in ada.submit(f"/games/{game.id}/review/new/").text
    assert ada.get(f"/games/{game.id}/aftermath/").status == 200
    wait_for_verdicts(site)
    assert ada.get(f"/games/{game.id}/ladder/?late").status == 204

    coach.resume()
    wait_until(lambda: "accuracy" in ada.get(f"/games/{game.id}/review/").text, 300, "the review")
    wait_until(lambda: ada.get(f"/games/{game.id}/ladder/?late").status == 200, 120, "the bots' ladder")
    wait_until(lambda: site.value("SELECT count(*) FROM training_accuracy"), 20, "the review's drills")
    ada.submit(f"/games/{game.id}/try/", move_count=5)
    hint = f"/games/{UUID(str(site.value(PRACTICE_RUN)))}/hint/"
    ada.submit(hint)
    wait_until(lambda: "would play" in ada.get(hint).text, 120, "the hint")
    for path in (
        "/",
        "/training/",
        "/stats/",
        "/help/bots/",
        f"/games/{game.id}/replay/",
        f"/games/{game.id}/bots/par/",
    ):
        assert ada.get(path).status == 200
    assert has_loaded_numba(coach)
    assert not any(map(has_loaded_numba, [*site.web_processes(), site.role("worker")]))


def test_pars_line_is_listed_at_once_and_then_held_by_the_coach(site):
    eve, coach = Visitor(site).sign_up("eve"), site.role("coach")
    game = eve.new_game("sprint")
    coach.suspend()
    assert eve.send(game, best_line(game.seed)[1]).status == 200
    wait_for_verdicts(site)
    assert listings(site, "eve")[0]
    coach.resume()
    wait_until(lambda: not listings(site, "eve")[0], 120, "the hold")
    assert not any(map(has_loaded_numba, [*site.web_processes(), site.role("worker")]))


def has_loaded_numba(process):
    return "llvmlite" in Path(f"/proc/{process.pid}/maps").read_text()


def test_a_worker_killed_in_mid_verification_lists_the_score_once(site):
    bea, worker = Visitor(site).sign_up("bea"), site.role("worker")
    worker.suspend()
    game = bea.play_out("sprint")
    with site.connect() as database:
        # With the players locked, the worker takes the task and replays the run, but cannot store its verdict.
        database.execute("UPDATE accounts_player SET barred = barred")
        worker.resume()
        wait_until(lambda: is_verifying(site), what="the worker to take the task")
        worker.kill()
        wait_until(lambda: site.roles().get("worker", worker) != worker, 60, "a new worker")
    assert listings(site, "bea") == ([], 0)

    site.skip(PAST_THE_SWEEP)
    wait_for_verdicts(site)
    assert listings(site, "bea") == ([game.state.score], 1)
    wait_until(lambda: site.log.count(f"Run {game.id}: verified") == 1, what="the log to say so")
    assert "Scores to verify: queueing 1 again" in site.log


def test_with_the_broker_down_play_goes_on_and_the_score_is_listed_once(site):
    Visitor(site).sign_up("cyd")
    with broker_down(site):
        game, _ = time_a_visit(site, "cyd")
        assert listings(site, "cyd") == ([], 0)
    assert "Could not queue play.tasks.verify" in site.log

    site.skip(PAST_THE_SWEEP)
    wait_for_verdicts(site)
    assert listings(site, "cyd") == ([game.state.score], 1)


def test_staff_see_the_heartbeat_and_what_waits(site):
    staff, worker = Visitor(site, *site.inside("enrol", ["staff"], True)), site.role("worker")

    def status():
        page = staff.get("/admin/status/").text
        return "broker is down" not in page, int(re.search(r"Scores to verify</th>\s*<td>(\d+)", page)[1])

    site.skip(PAST_THE_SWEEP)
    wait_until(lambda: status() == (True, 0), 60, "a heartbeat")
    worker.suspend()
    staff.play_out("sprint")
    site.skip(180)
    wait_until(lambda: status() == (False, 1), what="the silence to show")
    worker.resume()
    wait_until(lambda: status() == (True, 0), 60, "the worker to catch up")
    assert Visitor(site).sign_up("dan").get("/admin/status/").status == 302


def test_beat_ends_a_streak_at_a_midnight_that_falls_on_a_quarter_hour(site):
    guest, current = Visitor(site), "SELECT current FROM dailies_streak"
    guest.cookies["time_zone"] = "Asia/Kathmandu"  # Its days end at 18:15 UTC.
    guest.play_out("daily")

    assert site.value("SELECT max(number) FROM dailies_puzzle") == 12
    site.set_clock(datetime(2026, 11, 11, 18, 1, tzinfo=UTC))
    wait_until(lambda: site.value("SELECT max(number) FROM dailies_puzzle") == 13, 60, "the rollover of 18:00")
    assert site.value(current) == 1

    site.set_clock(datetime(2026, 11, 11, 18, 14, 57, tzinfo=UTC))
    wait_until(lambda: re.search(r"2026-11-11 18:15:.*Rollover: 1 streaks lapsed", site.log), 60, "that of 18:15")
    assert (site.value(current), site.value("SELECT longest FROM dailies_streak")) == (0, 1)

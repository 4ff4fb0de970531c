"""Work that waits for a worker, and work that never gets done. Messages go through the real embedded broker."""

import time
from collections import Counter
from datetime import timedelta

import pytest
import time_machine
from django.contrib.auth.models import Permission
from django.utils import timezone

from games.bot_scores import bot_scores_for
from games.models import BotScores, Review, TaskRetry
from play import tasks
from profiles import deleting
from rankings import verification
from server import tasks as server_tasks
from tests.helpers import play_out, start
from tests.rankings.helpers import listed
from tests.server.queues import take

HTMX = {"HX-Request": "true"}
pytestmark = pytest.mark.usefixtures("transactional_db")


def run_worker(queue):
    done = []
    while messages := take(queue):
        done += [task.name for task, arguments in messages if task.apply(arguments)]
    return [name for name in done if name != server_tasks.sweep_queue.name]


@pytest.fixture
def minutes_pass():
    """`minutes_pass(n, *queues)` sweeps twice a minute while those queues' workers run, and returns what they ran."""
    take("default"), take("coach")
    with time_machine.travel(timezone.now(), tick=False) as clock:

        def minutes_pass(minutes, *queues):
            done = []
            for _ in range(2 * minutes):
                clock.shift(timedelta(seconds=30))
                server_tasks.sweep()
                done += [name for queue in queues for name in run_worker(queue)]
            return done

        yield minutes_pass


def broken(*_):
    raise ZeroDivisionError("<b>always</b>")


@pytest.mark.slow
def test_a_coach_that_is_down_gets_no_second_copies_and_scores_are_still_verified(minutes_pass, rival, admin_client):
    for seed in range(503):
        bot_scores_for(seed)
    run = play_out(start(rival))
    assert minutes_pass(10, "default") == ["play.tasks.verify"]
    assert listed() == [(1, "rival", run.score)]
    assert "down or busy" in admin_client.get("/admin/status/").text
    waiting = [task.name for task, _ in take("coach")]
    assert Counter(waiting) == {"games.tasks.measure": 503, "hosting.tasks.check": 1, "play.tasks.sweep_queue": 20}


def test_a_message_lost_on_the_coachs_queue_is_sent_once_more_when_the_coach_is_back(minutes_pass):
    BotScores.objects.create(seed=7)
    minutes_pass(5)
    for task, arguments in take("coach"):
        task.apply(arguments)
    assert [(task.name, arguments) for task, arguments in take("coach")] == [("games.tasks.measure", [7])]


def test_a_task_that_always_raises_backs_off_fails_and_is_retried_by_staff(
    minutes_pass, rival, client, admin_client, monkeypatch
):
    client.force_login(rival.user)
    run = play_out(start(rival))
    with monkeypatch.context() as patch:
        patch.setattr(verification, "fault_in", broken)
        assert [len(minutes_pass(4, "default")) for _ in range(6)] == [4, 1, 0, 1, 0, 0]
    for page in (client.get(f"/rankings/verdict/{run.pk}/", headers=HTMX), client.get(run.get_absolute_url())):
        assert "Not verified yet" in page.text
        assert "every 1s" not in page.text
    assert "ZeroDivisionError: &lt;b&gt;always" in admin_client.get("/admin/status/").text

    answers = [admin_client.post("/admin/status/", {"retry": tasks.verify.name}, follow=True) for _ in range(2)]
    assert "queues 1 again" in answers[0].text
    assert "nothing is failed" in answers[1].text
    minutes_pass(1, "default")
    assert (listed(), TaskRetry.objects.count()) == ([(1, "rival", run.score)], 0)


def test_work_that_kills_its_worker_fails_too_and_its_pages_stop_waiting(minutes_pass, signed_in, member):
    run = play_out(start(member, "sprint"))
    Review.objects.create(run=run), BotScores.objects.create(seed=run.seed)
    for _ in range(18):
        minutes_pass(1)
        for task, arguments in take("coach"):
            if task.name == server_tasks.sweep_queue.name:
                task.apply(arguments)
    for route, words in [("review", "could not review"), ("ladder", "could not play")]:
        answer = signed_in.get(f"/games/{run.pk}/{route}/", headers=HTMX).text
        assert words in answer
        assert "hx-trigger" not in answer


def test_a_deleted_players_task_retries_go_with_the_next_sweep(minutes_pass, rival):
    play_out(start(rival))
    server_tasks.sweep_queue("default", time.time() + 60)
    assert TaskRetry.objects.count() == 1
    deleting.delete(rival.pk)
    server_tasks.sweep_queue("default", time.time() + 90)
    assert TaskRetry.objects.count() == 0


def test_retrying_needs_its_permission_and_a_real_backlog(signed_in, member, admin_client):
    member.user.is_staff = True
    member.user.save()
    member.user.user_permissions.add(Permission.objects.get(codename="view_run"))
    assert signed_in.post("/admin/status/", {"retry": tasks.verify.name}).status_code == 403
    assert admin_client.post("/admin/status/", {"retry": "nothing"}).status_code == 400


def test_work_that_the_bots_cannot_keep_up_with_waits_in_the_database_and_not_in_the_queue(
    minutes_pass, rival, client, monkeypatch
):
    monkeypatch.setattr("games.bot_scores.MOST_WAITING", 1)
    monkeypatch.setattr("hosting.tasks.MOST_WAITING", 1)
    client.force_login(rival.user)
    first, second = (play_out(start(rival, "sprint")) for _ in range(2))
    for run in (first, second):
        tasks.verify(run.pk)
        assert client.get(f"/games/{run.pk}/ladder/").status_code == 204
    assert sorted(task.name for task, _ in take("coach")) == ["games.tasks.measure", "hosting.tasks.check"]
    BotScores.objects.update(lines=[])
    client.get(f"/games/{second.pk}/ladder/")
    assert [arguments for _, arguments in take("coach")] == [[second.seed]]
    server_tasks.sweep_queue("coach", time.time() + 60)
    assert [task.name for task, _ in take("coach")].count("hosting.tasks.check") == 2

"""The playing time and splits that a browser sends with its moves."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.engine import MODES
from games.templatetags.times import duration
from play import flow
from profiles import guest_merge
from tests.helpers import LAST_MOVE, act, arrange, legal_moves, markup, start
from tests.play.journal import kit, send, told

NEARLY_256 = "128 128 . ."


def make_256(client, run, time):
    response = send(client, run.pk, 0, "L", time=time, splits=f"256:{time}")
    run.refresh_from_db()
    run.player.refresh_from_db()
    return response


def with_best(player, mode="classic", tile=256, time=60_000):
    player.best_splits = {mode: {str(tile): time}}
    player.save()
    return player


def test_the_clock_is_off_until_the_player_turns_it_on(signed_in, member):
    assert kit(signed_in, member)["settings"]["clock"] is False
    signed_in.post("/settings/switch/", {"clock": "true", "owner": member.pk})
    assert kit(signed_in, member)["settings"]["clock"] is True


def test_a_batch_stores_the_time_and_answers_with_it(signed_in, member):
    answer = told(make_256(signed_in, start(member, cells=NEARLY_256), 61_200))
    assert answer["times"] == {"total": 61_200, "splits": [[256, 61_200, None]]}


def test_a_run_without_the_clock_is_told_nothing_of_times(signed_in, member):
    answer = told(send(signed_in, start(with_best(member), cells=NEARLY_256).pk, 0, "L"))
    assert answer.keys() & {"times", "bestSplits"} == set()


def test_only_a_timed_move_pays_a_query_for_the_clock(signed_in, member):
    def queries(**clock):
        run = start(member, cells="2 . . .")
        with CaptureQueriesContext(connection) as made:
            send(signed_in, run.pk, 0, "R", **clock)
        return [query["sql"] for query in made if 'SET "play_time"' in query["sql"]]

    assert queries() == []
    assert len(queries(time=5)) == 1


@pytest.mark.parametrize(("time", "best"), [(50_000, 50_000), (70_000, 60_000)], ids=["faster", "slower"])
def test_the_best_split_is_the_fastest(signed_in, member, time, best):
    run = start(with_best(member), cells=NEARLY_256)
    make_256(signed_in, run, time)
    assert run.player.best_splits == {"classic": {"256": best}}


def test_a_split_remembers_the_best_that_it_raced(signed_in, member):
    run = start(with_best(member), cells=NEARLY_256)
    make_256(signed_in, run, 50_000)
    assert run.splits == [[256, 50_000, 60_000]]


def test_each_mode_has_its_own_best_splits(signed_in, member):
    blanks = kit(signed_in, with_best(member, "sprint"))["kit"]["blanks"]
    assert blanks["sprint"]["bestSplits"] == {"256": 60_000}
    assert "bestSplits" not in blanks["classic"]


def test_practice_sets_no_best_split(signed_in, member):
    run = arrange(flow.practise_mode(member.pk, MODES["classic"]).run, NEARLY_256)
    make_256(signed_in, run, 50_000)
    assert run.player.best_splits == {}


def test_a_late_copy_of_a_batch_does_not_set_the_clock_back(signed_in, member):
    run = start(member, cells=NEARLY_256)
    make_256(signed_in, run, 50_000)
    make_256(signed_in, run, 40_000)
    assert run.play_time == 50_000
    assert run.splits == [[256, 50_000, None]]


def test_a_split_waits_for_the_batch_that_makes_its_tile(signed_in, member):
    run = start(member, cells="128 . . .")
    assert told(send(signed_in, run.pk, 0, "R", time=9, splits="256:9"))["times"]["splits"] == []


def test_a_diverged_line_takes_its_time_to_its_practice_run(signed_in, member):
    run = start(member, seed=7)
    first, other = legal_moves(run, 1), legal_moves(run, 1, "URLD")
    act(run, first)
    answer = send(signed_in, run.pk, 0, other, time=700)
    assert told(answer, "kept")["times"]["total"] == 700
    assert "times" not in told(answer)


@pytest.mark.parametrize(
    "clock",
    [{"time": "soon"}, {"time": 5, "splits": "300:1"}, {"time": 5, "splits": "256:6"}, {"time": 5, "splits": "256"}],
)
def test_an_impossible_time_is_refused(signed_in, member, clock):
    assert send(signed_in, start(member, cells=NEARLY_256).pk, 0, "L", **clock).status_code == 400


def test_the_result_shows_the_time_and_each_split_against_the_best(signed_in, member):
    run = start(with_best(member, tile=2048, time=600_000), cells=LAST_MOVE)
    html = markup(send(signed_in, run.pk, 0, "L", finish=1, time=595_400, splits="2048:591900"))
    assert "<strong>9:55.4</strong>" in html
    assert '<th scope="row">2048</th><td>9:51.9</td><td class="ahead">−0:08.1</td>' in html


def test_an_untimed_result_shows_no_times(signed_in, member):
    assert "Playing time" not in send(signed_in, start(member, cells=LAST_MOVE).pk, 0, "L", finish=1).text


def test_a_guest_who_signs_in_keeps_the_faster_of_each_split(guest, member):
    guest.best_splits = {"classic": {"256": 50_000, "512": 200_000}, "mini": {"256": 9}}
    guest.save()
    with_best(member, tile=512, time=100_000)
    guest_merge.adopt(guest.pk, member.user)
    member.refresh_from_db()
    assert member.best_splits == {"classic": {"256": 50_000, "512": 100_000}, "mini": {"256": 9}}


@pytest.mark.parametrize(("time", "written"), [(0, "0:00.0"), (247_599, "4:07.5"), (3_847_500, "1:04:07.5")])
def test_a_time_is_written_to_the_tenth_of_a_second(time, written):
    assert duration(time) == written

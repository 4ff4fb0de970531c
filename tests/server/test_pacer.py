"""The pace, against a simulated process and players who keep to it."""

import heapq
from statistics import mean

import pytest

from server.web.pacer import Pacer

COST, KEY_GAP = 0.003, 0.25


def simulate(players, seconds=60, leave_at=None, stall_at=None):
    """When each batch was answered, how long it had queued, and the pace that it was given. All begin at once."""
    pacer, free_at, answers = Pacer(), 0.0, []
    due = [(KEY_GAP * player / players, player) for player in range(players)]
    for moment, player in due:
        pacer.expect(moment, f"run {player}")
    while due[0][0] < seconds:
        sent_at, player = heapq.heappop(due)
        began, cost = max(sent_at, free_at), COST
        if stall_at and began >= stall_at:
            stall_at, cost = None, 5
        free_at = began + cost
        pacer.expect(began, f"run {player}")
        pacer.note(free_at, cost, is_batch=True, queued=began - sent_at)
        pace = pacer.milliseconds()
        answers.append((free_at, began - sent_at, pace))
        if not (leave_at and free_at > leave_at and player >= 10):
            heapq.heappush(due, (max(free_at + pace / 1000, sent_at + KEY_GAP), player))
    return answers


def after(moment, answers):
    _, queued, paces = zip(*(answer for answer in answers if answer[0] > moment), strict=True)
    return queued, paces


def test_a_process_with_time_to_spare_asks_nobody_to_wait_even_after_a_stall():
    assert {pace for *_, pace in simulate(30, 20, stall_at=10)} == {0}


@pytest.mark.parametrize("players", [100, 300])
def test_a_crowd_is_paced_steadily_and_leaves_time_for_pages(players):
    queued, paces = after(10, simulate(players, 20))
    assert max(queued) < 0.05
    assert len(paces) * COST / 10 < 0.75
    assert max(paces) - min(paces) <= 0.05 * mean(paces)


def test_a_crowd_too_large_for_a_pace_of_five_seconds_still_forms_no_queue():
    queued, paces = after(30, simulate(2500, 50))
    assert max(queued) < 2  # At 2 s, a page says that saving is slow.
    assert min(paces) > 5000


def test_the_pace_ends_once_the_crowd_has_left():
    answers = simulate(200, 25, leave_at=5)
    assert max(after(4, answers)[1]) > 500
    assert max(after(19, answers)[1]) == 0


def test_pages_take_their_time_from_moves_and_the_pace_has_a_limit():
    pacer, paces = Pacer(), []
    for run in range(200):
        pacer.expect(0, f"run {run}")
        pacer.note(0, COST, is_batch=True)
    for _ in range(3):
        paces.append(pacer.milliseconds())
        for _ in range(210):
            pacer.note(0, 0.02, is_batch=False)
    for run in range(10_000):
        pacer.expect(0, f"newcomer {run}")
    assert (paces, pacer.milliseconds()) == ([860, 1710, 2250], 4000)


def settled_pace(runs):
    return mean(after(50, simulate(runs, 60))[1])


def test_past_four_seconds_the_process_works_harder_before_it_asks_for_more():
    paces = [settled_pace(runs) for runs in (700, 1000, 1200, 1350, 2000, 3600)]
    assert paces == pytest.approx([3000, 4000, 4000, 4500, 6670, 10_000], rel=0.01)


def test_slow_batches_that_form_no_queue_never_take_the_pace_past_four_seconds():
    pacer = Pacer()
    for run in range(1000):
        pacer.expect(0.05 * run, f"run {run}")
        pacer.note(0.05 * run, 0.05, is_batch=True)
    assert pacer.milliseconds() == 4000

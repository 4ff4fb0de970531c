"""One player asks for all the slow work that the limits allow. How long do another's verification and hint take?"""

import time

import pytest

from tests.processes.sites import SET_UPS, Site
from tests.processes.visitor import HTMX, Game, Visitor
from tests.services import wait_until

ROUNDS = 10
UNVERIFIED = """SELECT count(*) FROM rankings_entry e JOIN accounts_player p ON p.id = e.player_id
    JOIN accounts_user u ON u.id = p.user_id WHERE u.username = 'ada' AND e.status = 'pending'"""
BUSY = """SELECT (SELECT count(*) FROM games_review WHERE report IS NULL) * (SELECT count(queued_at) FROM games_run)"""


def seconds_until(condition):
    began = time.monotonic()
    wait_until(condition, 120)
    return time.monotonic() - began


def ask_for_everything(greedy, past):
    """20 reviews, 25 Sprints' ladders, and new runs and hints until each is refused."""
    for run in past["classics"]:
        assert greedy.post(f"/games/{run}/review/new/").status == 302
    for _ in range(25):
        greedy.get(f"/games/{greedy.play_out('sprint').id}/ladder/", HTMX)
    practices = [greedy.post(f"/games/{past['classics'][0]}/try/", move_count=100 + n) for n in range(60)]
    for n in range(120):
        if greedy.post(f"/games/{past['long']}/try/", move_count=99_999 - n).status == 429:
            break
    for practice in practices:
        assert greedy.post(f"{practice.headers['Location']}hint/", HTMX).status == 200


def hint_time(player, source, move):
    game = Game("sprint", player.submit(f"/games/{source.id}/try/", move_count=move))
    player.post(f"/games/{game.id}/hint/", HTMX)
    return seconds_until(lambda: "would play" in player.get(f"/games/{game.id}/hint/", HTMX).text)


@pytest.mark.parametrize("set_up", SET_UPS)
def test_anothers_verification_and_hint_each_take_at_most_three_seconds(set_up):
    with Site(set_up, durable=True, quiet=True, WEB_PROCESSES="2") as site:
        site.start()
        greedy, other = Visitor(site).sign_up("greedy"), Visitor(site).sign_up("ada")
        greedy.new_game()
        past = site.inside("give_long_runs", "greedy")
        hint_time(other, other.play_out("sprint"), 5)  # The coach loads its tables.
        greedy.connection.close()
        ask_for_everything(greedy, past)
        verifications, hints = [], []
        other.connection.close()
        for _ in range(ROUNDS):
            game = other.play_out("sprint")
            verifications.append(seconds_until(lambda: not site.value(UNVERIFIED)))
            hints.append(hint_time(other, game, game.state.move_count - 20))
        assert site.value(BUSY), "The slow work ran out before the last round."
    print(f"\n{set_up}: slowest of {ROUNDS}: verification {max(verifications):.2f} s, hint {max(hints):.2f} s")
    assert max(verifications) <= 3
    assert max(hints) <= 3

"""Holding what a site has stored against what its players were told."""

from collections import Counter

from games.engine import Record, replay
from tests.processes.visitor import state_of
from tests.services import wait_until


def wait_for_verdicts(site, seconds=120):
    pending = "SELECT count(*) FROM rankings_entry WHERE status = 'pending'"
    wait_until(lambda: site.value(pending) == 0, seconds, "every score to be verified")


def audit(site, gamers):
    """`gamers` must be all who have played on the site."""
    wait_for_verdicts(site)
    runs, records = site.inside("runs"), site.inside("records")
    assert records["kept"] == records["afresh"]
    assert records["miscounted"] == []
    streaks = {player: figures for player, *figures in records["kept"]["dailies.Streak"]}
    for gamer in gamers:
        player = runs[gamer.games[0].id]["player"]
        for game in gamer.games:
            _audit_run(runs.pop(game.id), game, gamer.is_member)
        finished_daily = gamer.games[0].rules.dated and not gamer.games[0].open
        assert streaks.get(player) == ([1, 1, 1] if finished_daily else None)
        held = Counter(name for owner, name in records["trophies"] if owner == player)
        assert Counter(gamer.trophies) <= held
    # A New game whose answer was lost is asked for again, which leaves an untouched run behind.
    assert [run for run in runs.values() if run["actions"]] == []


def _audit_run(stored, told, ranked):
    assert stored["actions"] == told.moves
    assert state_of(stored["state"]) == told.state == replay(Record(stored["mode"], stored["seed"], stored["actions"]))
    assert stored["status"] == ("playing" if told.open else "finished")
    assert stored["verdict"] == ("verified" if ranked and not told.open else None)

"""3×3, 6×6 and 8×8 play like Classic, and keep to themselves."""

import json
from io import StringIO

import pytest
from django.core.management import call_command

from games import log
from games.engine import MODES
from games.names import mode_name
from profiles import guest_merge, players
from rankings.records import bests_of, totals_of
from tests.helpers import act, legal_moves, play_out, start
from trophies import awarding, measures

other_sizes = pytest.mark.parametrize(("mode", "size"), [("mini", 3), ("large", 6), ("huge", 8)])


def triumph(player, mode):
    """A run that would earn tile, score and move trophies on 4×4. New game ends it."""
    run = start(player, mode, cells="4096 4096" + " ." * (MODES[mode].size - 2), score=50_000, move_count=99)
    earned = act(run, "L").trophies
    start(player, mode)
    return run, earned


def test_every_mode_has_a_name_to_translate():
    assert [mode_name(key) for key in MODES] == [mode.name for mode in MODES.values()]


@other_sizes
def test_a_size_has_its_own_autosave_undo_bests_and_statistics(signed_in, member, mode, size):
    classic, run = start(member), start(member, mode, seed=7)
    act(run, legal_moves(run, 12) + "Z")
    assert f'data-size="{size}"' in signed_in.get(f"/play/{mode}/").text
    start(member, mode)
    assert run.move_count == 11
    assert classic in member.runs.open()
    assert bests_of(member)[f"{mode}_assisted"] == run.score
    assert totals_of(member)[size] == {"started": 1, "finished": 0, "merges": run.merges}


@other_sizes
def test_a_size_earns_no_trophy_and_changes_no_figure_of_the_main_sizes(guest, rival, mode, size):
    play_out(start(rival))
    before = totals_of(rival), bests_of(rival), measures.of_players([rival.pk]), rival.awards.count()
    assert [triumph(player, mode)[1] for player in (rival, guest)] == [[], []]
    guest_merge.adopt(guest.pk, rival.user)
    players.rebuild(rival.pk)
    awarding.settle([rival.pk])
    totals, bests = totals_of(rival), bests_of(rival)
    assert (totals.pop(size)["started"], bests.pop(mode)) == (2, 58_192)
    assert (totals, bests, measures.of_players([rival.pk]), rival.awards.count()) == before


def test_a_finished_mini_neither_ranks_nor_earns_all_the_way(rival):
    run = play_out(start(rival, "mini"))
    assert (run.status, run.unranked, rival.entries.count(), rival.awards.count()) == ("finished", "mode", 0, 0)


def test_merges_undone_on_another_size_count_toward_no_trophy(guest):
    guest.totals.create(size=4, merges=199)
    assert act(start(guest, "mini", cells="2 2 . / 4 4 ."), "LZ").trophies == []


def test_mini_celebrates_256(guest):
    assert act(start(guest, "mini", cells="128 128 ."), "L").reached_goal
    assert not act(start(guest, "large", cells="128 128 . . . ."), "L").reached_goal


@other_sizes
def test_a_size_can_be_watched_and_replayed_by_the_command(signed_in, member, tmp_path, mode, size):
    act(run := start(member, mode, seed=7), legal_moves(run, 20))
    start(member, mode)
    assert f'data-size="{size}"' in signed_in.get(f"/games/{run.pk}/replay/").text
    (path := tmp_path / "run.json").write_text(json.dumps(log.record_of(run).as_json()))
    call_command("replay", str(path), stdout=(printed := StringIO()))
    assert json.loads(printed.getvalue())["cells"] == run.cells


@other_sizes
def test_the_api_plays_a_size_and_lists_its_figures_once_there_are_any(signed_in, mode, size):
    before = signed_in.get("/api/v1/me/").json()
    assert (list(before["stats"]), len(before["bests"])) == (["4", "5"], 6)
    run = signed_in.post("/api/v1/games/", {"mode": mode}).json()
    run = signed_in.post(f"/api/v1/games/{run['id']}/moves/", {"revision": 0, "moves": "UDLR" * 8}).json()
    signed_in.post("/api/v1/games/", {"mode": mode})
    after = signed_in.get("/api/v1/me/").json()
    assert run["size"] == size
    assert len(run["cells"]) == size**2
    assert run["ranked"] is False
    assert (after["stats"].pop(str(size))["started"], after["bests"].pop(mode)) == (1, run["score"])
    assert after == before

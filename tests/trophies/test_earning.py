"""Each trophy, just under its threshold and at it."""

import pytest

from play import flow
from profiles import guest_merge
from rankings.models import Totals
from tests.dailies.days import finish_days
from tests.helpers import LAST_MOVE, act, arrange, finish, play_out, start, work
from trophies.cabinet import Cabinet, rarity
from trophies.models import Award, Trophy

TILES = ["A little seed", "Growing strong", "Making progress", "Finding a way", "A big step", "Halfway there"]
TILES += ["2048 master", "Beyond the goal"]
SCORES = {1000: "On the scoreboard", 2000: "Two thousand", 5000: "In the flow", 10000: "Ten thousand"}
SCORES |= {20000: "Twenty thousand", 40000: "Score master"}
MERGES = {200: "Merge apprentice", 1000: "Merge artisan", 4000: "Steady progress", 10000: "Merge virtuoso"}


def earned(run, actions="L"):
    return {trophy.name for trophy in act(run, actions).trophies}


def pairs(count):
    rows = ["2 2 4 4"] * (count // 2) + ["2 2 . ."] * (count % 2)
    return " / ".join(rows)


def test_there_are_thirty_and_29_are_regular(db):
    assert (Trophy.objects.active().count(), Trophy.objects.filter(regular=True).count()) == (30, 29)


@pytest.mark.parametrize(
    ("name", "under", "reaching"),
    [
        *((name, f"{8 << n} {8 << n} . .", f"{16 << n} {16 << n} . .") for n, name in enumerate(TILES)),
        ("Four-way merge", pairs(3), pairs(4)),
        ("Six-way merge", pairs(5), pairs(6)),
        ("Octet", pairs(7), pairs(8)),
        ("A bright move", "128 128 64 64 / 32 32 16 16 / 8 8 4 4 / 2 2 . .", "128 128 128 128"),
        ("A brilliant move", "512 512 256 256 / 128 128 64 64 / 32 32 16 16 / 8 8 4 4", "512 512 512 512"),
    ],
)
def test_a_trophy_for_one_move(guest, name, under, reaching):
    run = start(guest, cells=under)
    assert name not in earned(run)
    assert name in earned(arrange(run, reaching))
    assert guest.awards.get(trophy__name=name).run == run


@pytest.mark.parametrize(("points", "name"), SCORES.items())
def test_a_trophy_for_points_in_one_game(guest, points, name):
    run = start(guest, cells="2 2 . .", score=points - 8)
    assert name not in earned(run)
    assert name in earned(arrange(run, "2 2 . ."))


@pytest.mark.parametrize(("merges", "name"), MERGES.items())
def test_a_trophy_for_merges_on_both_sizes_together(guest, merges, name):
    Totals.objects.create(player=guest, size=5, merges=merges - 2)
    run = start(guest, cells="2 2 . .")
    assert name not in earned(run)
    assert name in earned(arrange(run, "2 2 . ."))


def test_the_trophies_for_games_started_come_with_the_first_move_of_the_5th_20th_and_50th(guest):
    found = {game: earned(start(guest, ["classic", "sprint"][game % 2], cells=". 2 . .")) for game in range(1, 51)}
    expected = {5: {"Getting into it"}, 20: {"Puzzle regular"}, 50: {"Fifty challenges"}}
    assert {game: names for game, names in found.items() if names} == expected


def test_room_to_grow_comes_with_the_first_move_on_five_by_five(guest):
    run = start(guest, "relaxed", cells=". 2 . . .")
    assert (guest.awards.count(), earned(run)) == (0, {"Room to grow"})


def test_all_the_way_needs_a_finish_and_not_an_abandoned_run(guest):
    start(guest, move_count=20)
    assert "All the way" not in earned(run := start(guest, cells=LAST_MOVE))
    assert [trophy.name for trophy in finish(run).trophies] == ["All the way"]


def test_ranking_debut_comes_with_verification(rival):
    play_out(start(rival))
    debut = rival.awards.filter(trophy__name="Ranking debut")
    assert not debut.exists()
    work()
    assert debut.exists()


def test_the_29th_brings_the_30th_in_the_same_move_whatever_the_extras(guest):
    Trophy.objects.create(name="Extra", measure="score", threshold=10**6)
    for trophy in Trophy.objects.filter(regular=True).exclude(name__in=["Octet", "Six-way merge"]):
        Award.objects.create(player=guest, trophy=trophy)
    run = start(guest, cells=pairs(6))
    assert earned(run) == {"Six-way merge"}
    assert earned(arrange(run, pairs(8))) == {"Octet", "A journey in numbers"}


def test_a_trophy_is_earned_in_the_middle_of_a_batch_even_if_that_move_is_undone(guest):
    Totals.objects.create(player=guest, size=4, merges=199)
    assert earned(start(guest, cells="16 16 . ."), "LZ") == {"A little seed", "Merge apprentice"}


def test_merging_and_undoing_farms_no_merges(guest):
    run = start(guest, cells="2 2 . .")
    assert earned(run, "LZ" * 300) == earned(run, "LZ" * 300) == set()


def test_practice_earns_nothing_then_or_later(guest):
    finish(daily := start(guest, "daily"))
    before = guest.awards.count()

    assert earned(arrange(flow.practise(guest.pk, daily.puzzle).run, pairs(8))) == set()
    Trophy.objects.request_backfill()
    work()
    assert guest.awards.count() == before


def test_a_revoked_trophy_stays_revoked_through_play_backfill_and_a_guests_copy(guest, member):
    earned(run := start(member, cells="16 16 . ."))
    member.awards.update(revoked=True)
    assert earned(arrange(run, "16 16 . .")) == set()
    assert earned(start(guest, cells="16 16 . .")) == {"A little seed"}
    guest_merge.adopt(guest.pk, member.user)
    Trophy.objects.request_backfill()
    work()
    assert member.awards.get().revoked is True
    assert Cabinet(member).earned == 0


def test_the_longest_streak_can_be_a_measure(guest):
    trophy = Trophy.objects.create(name="Three days", measure="streak", threshold=3)
    finish_days(guest, 1, 2)
    assert not trophy.awards.exists()
    finish_days(guest, 3)
    assert trophy.awards.get().run.puzzle == 3


def test_the_cabinet_shows_progress_the_nearest_trophy_and_rarity(guest, member):
    earned(start(guest, cells="16 16 . .", score=900))
    earned(start(member, cells="2 2 . ."))
    cabinet = Cabinet(guest)
    assert (cabinet.earned, cabinet.nearest.trophy.name, cabinet.nearest.progress) == (1, "On the scoreboard", 0.932)
    assert rarity() == {Trophy.objects.get(name="A little seed").pk: 50}

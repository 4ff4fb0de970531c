"""A round from its countdown to its end, and its runs on the usual routes."""

from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from coach.fairness import why_no_advice
from games.errors import Refused
from games.models import Run
from play import flow
from play.sync.batches import IN_ROOM, RECEIVED_AT
from rankings import records
from rooms import host, standings
from rooms.models import Round
from tests.helpers import act, arrange, finish, legal_moves, start
from tests.play.journal import send


def test_the_state_follows_the_clock(party):
    states = [party.snapshot.state]
    party.count_down()
    for seconds in [0, 5, 59, 1]:
        party.clock.shift(seconds)
        states.append(party.snapshot.state)
    assert states == ["waiting", "counting", "playing", "playing", "ended"]


def test_no_seed_exists_before_the_countdown(party):
    assert not Round.objects.exists()
    assert not Run.objects.exists()


def test_everyone_gets_the_same_tiles(party):
    party.start().join("Late")
    assert len({party.run(nickname).seed for nickname in party.players}) == 1


def test_again_deals_new_tiles(party):
    first = party.start().run("Ann")
    party.end()
    assert party.start().run("Ann").seed != first.seed


def test_a_second_press_of_start_begins_no_second_round(party):
    assert party.count_down().count_down().room.round_number == 1


def test_no_round_starts_while_one_is_played(party):
    with pytest.raises(Refused, match="being played"):
        party.start().count_down()


def test_a_room_has_a_last_round(party, monkeypatch):
    monkeypatch.setattr(host, "MOST_ROUNDS", 1)
    party.start().end()
    with pytest.raises(Refused, match="Open a new room"):
        party.count_down()


def test_a_new_choice_leaves_the_round_in_play_alone(party):
    host.choose_round(party.start().host.pk, party.code, tile=256)
    assert party.snapshot.round.kind == "timed"


def test_the_host_can_end_a_countdown(party):
    host.end_early(party.count_down().host.pk, party.code)
    assert party.snapshot.state == "ended"


def test_a_stale_page_does_not_end_a_later_round(party):
    party.start().end()
    host.end_early(party.start().host.pk, party.code, number=1)
    assert party.snapshot.state == "playing"


def test_one_who_joins_after_the_end_is_listed_last(party):
    party.start().end()
    party.join("Late")
    assert party.order[-1] == (4, "Late", 0)


def test_a_room_run_has_no_undo(party):
    party.start().merge("Ann", 4)
    with pytest.raises(Refused, match="no Undo"):
        act(party.run("Ann"), "Z")


def test_a_room_run_changes_no_best_statistic_or_trophy(party, rival):
    before = records.bests_of(rival), records.totals_of(rival)
    party.join("rival", rival)
    party.start().lock("rival")
    assert (records.bests_of(rival), records.totals_of(rival)) == before
    assert not rival.awards.exists()
    assert not rival.entries.exists()


def test_a_room_run_displaces_no_saved_game(party):
    saved = start(party.players["Ann"])
    party.start()
    assert Run.objects.get(pk=saved.pk).is_open


@pytest.mark.parametrize(("seconds_late", "score"), [(2, 64), (2.001, 0)])
def test_a_move_counts_until_two_seconds_after_the_end(party, seconds_late, score):
    party.start().clock.shift(60 + seconds_late)
    party.merge("Ann", 64)
    assert party.order[0] == (1, "Ann", score)


def test_a_late_move_stays_in_the_run_even_after_again(party):
    run = party.start().run("Ann")
    party.end()
    party.start()
    act(run, legal_moves(run, 3))
    assert run.move_count == 3
    assert run.room_try.move_count == 0


def test_a_race_ends_a_minute_after_the_first_makes_the_tile(race):
    race.merge("Bo", 128)
    first = timezone.now()
    race.clock.shift(10)
    race.merge("Ann", 128)
    assert race.snapshot.round.ends_at == first + timedelta(minutes=1)


@pytest.mark.both_databases
def test_a_removed_player_cannot_bring_a_races_end_forward(race):
    run, ends_at = race.run("Bo"), race.snapshot.round.ends_at
    host.remove(race.host.pk, race.code, race.seat("Bo").pk)
    act(arrange(run, "64 64 . ."), "L")
    assert race.snapshot.round.ends_at == ends_at


def test_a_race_never_lasts_over_twenty_minutes(race):
    race.clock.shift(19.5 * 60)
    race.merge("Bo", 128)
    assert race.snapshot.round.ends_at - race.snapshot.round.starts_at == timedelta(minutes=20)


def test_a_race_is_ordered_by_who_made_the_tile_first_and_then_by_points(race):
    race.merge("Cy", 128)
    race.clock.shift(1)
    race.merge("Bo", 512)
    race.merge("Ann", 64)
    assert race.order == [(1, "Cy", 128), (2, "Bo", 512), (3, "Ann", 64)]


def test_the_best_try_counts(party):
    party.start().lock("Ann")
    party.restart("Ann")
    party.merge("Ann", 8)
    assert party.order[0] == (1, "Ann", 2048)


def test_a_second_press_of_start_again_gives_the_same_try(party):
    party.start().lock("Ann")
    assert party.restart("Ann") == party.restart("Ann")


def test_only_a_locked_board_starts_again(party):
    with pytest.raises(Refused, match="no move left"):
        party.start().restart("Ann")


def test_nobody_starts_again_after_the_end(party):
    party.start().lock("Ann")
    party.end()
    with pytest.raises(Refused, match="only in a round"):
        party.restart("Ann")


def test_the_tiles_cannot_be_practised_during_the_round(party):
    party.start().lock("Ann")
    with pytest.raises(Refused, match="once the round has ended"):
        flow.try_from(party.players["Ann"].pk, party.run("Ann").pk, 0)


def test_the_coach_gives_no_advice_between_two_tries(party):
    party.start().lock("Ann")
    assert "still being played" in why_no_advice(party.players["Ann"], party.run("Ann"))


def test_the_coach_reviews_a_try_once_the_round_has_ended(party):
    party.start().lock("Ann")
    party.end()
    assert why_no_advice(party.players["Ann"], party.run("Ann")) == ""


def test_an_unlocked_run_cannot_be_finished_during_the_round(party):
    with pytest.raises(Refused):
        finish(party.start().run("Ann"))


def test_an_unlocked_run_can_be_finished_after_the_round(party):
    party.start().end()
    assert finish(party.run("Ann")).run.status == "finished"


def test_the_table_is_ordered_by_wins_and_then_by_points(party):
    for scores in [{"Ann": 8, "Cy": 4}, {"Bo": 64, "Cy": 32}, {}]:
        party.start()
        for nickname, points in scores.items():
            party.merge(nickname, points)
        party.end()
    table = [(total.nickname, total.wins, total.points) for total in standings.table(party.room)]
    assert table == [("Bo", 1, 64), ("Ann", 1, 8), ("Cy", 0, 36)]


@pytest.fixture
def own_run(party, member):
    party.join("ada", member)
    return party.count_down().run("ada")


def test_a_page_is_told_to_wait_with_moves_made_in_the_countdown(signed_in, own_run):
    assert send(signed_in, own_run.pk, 0, legal_moves(own_run, 1)).status_code == 425


def test_a_pages_moves_reach_the_standings(party, signed_in, own_run):
    party.clock.shift(5)
    response = send(signed_in, own_run.pk, 0, legal_moves(own_run, 9))
    assert party.snapshot.standing_of(own_run.player_id).best.move_count == 9
    assert response.wsgi_request.environ[IN_ROOM]


def test_time_in_the_servers_queue_is_not_held_against_a_move(party, signed_in, own_run):
    party.clock.shift(65)
    signed_in.defaults[RECEIVED_AT] = timezone.now()
    party.clock.shift(10)
    send(signed_in, own_run.pk, 0, legal_moves(own_run, 9))
    assert party.snapshot.standing_of(own_run.player_id).best.move_count == 9


def test_a_page_finishes_its_run_after_the_round(party, signed_in, own_run):
    party.clock.shift(70)
    send(signed_in, own_run.pk, 0, legal_moves(own_run, 2), finish=1)
    assert party.run("ada").status == "finished"


def test_a_page_that_is_behind_gets_no_notice_that_its_run_was_not_ended(party, signed_in, own_run):
    party.clock.shift(70)
    act(own_run, legal_moves(own_run, 2))
    assert "not ended" not in send(signed_in, own_run.pk, 0, "", finish=1).text


def test_a_move_outside_a_room_reads_no_table_of_rooms(member):
    run = start(member)
    with CaptureQueriesContext(connection) as queries:
        act(run, legal_moves(run, 1))
    assert [query for query in queries if "rooms_" in query["sql"]] == []

"""A challenge, from its link to its results."""

import json
import re
from datetime import timedelta
from io import BytesIO

import pytest
import time_machine
from django.utils import timezone
from PIL import Image

from accounts.models import Player
from clubs import challenges, outcomes
from clubs.models import Attempt, Challenge
from games import log
from games.engine import MODES, states
from games.errors import Refused
from games.models import Run
from play import challenging, flow, ranking_choice
from profiles import deleting
from rankings import entries, records
from tests.clubs.helpers import attempt, browser_of, challenge_of, club_of, ended_on, scored
from tests.helpers import PASSWORD, act, at_once, legal_moves, make_member, markup, play_out, start, work

YES = {"confirmed": "yes"}


@pytest.fixture
def challenge(rival):
    return challenge_of(play_out(start(rival, "sprint", seed=7)))


def results(client, challenge):
    rows = client.get(f"/api/v1/challenges/{challenge.key}/").json()["results"]
    return [(row["username"], row["score"]) for row in rows]


def test_one_tap_on_a_result_or_in_the_history_makes_the_link_and_a_second_finds_it(signed_in, member):
    run = scored(member, "classic", 900)
    form = f"/games/{run.pk}/challenge/"
    assert all(form in signed_in.get(page).text for page in (run.get_absolute_url(), "/stats/"))
    assert {signed_in.post(form).url for _ in range(2)} == {Challenge.objects.get().get_absolute_url()}
    made = signed_in.post("/api/v1/challenges/", {"run": run.pk}).json()
    assert made["url"] == f"http://testserver/challenges/{made['id']}/"


def test_only_a_finished_unassisted_classic_or_sprint_makes_one(signed_in, member, challenge):
    act(assisted := start(member), legal_moves(assisted, 1) + "Z")
    unfit = [ended_on(assisted, 8), scored(member, "daily", 8), play_out(start(member, "mini")), start(member)]
    unfit += [ended_on(attempt(member, challenge), 8), ended_on(flow.practise_mode(member.pk, MODES["sprint"]).run, 8)]
    for run in unfit:
        assert signed_in.post("/api/v1/challenges/", {"run": run.pk}).status_code == 409
        assert f"/games/{run.pk}/challenge/" not in signed_in.get(run.get_absolute_url()).text
    assert Challenge.objects.count() == 1


def test_the_link_has_a_preview_and_looking_stores_nothing(client, challenge):
    page = client.get(challenge.get_absolute_url()).text
    assert f"rival scored {challenge.run.score:,}" in page
    picture = client.get(re.search(r'og:image"\s+content="(.*?)"', page)[1])
    assert (Image.open(BytesIO(picture.content)).size, Player.objects.count()) == ((1200, 630), 1)


def test_an_attempt_has_the_same_tiles_no_undo_and_displaces_and_counts_for_nothing(signed_in, member):
    ranking_choice.set_opt_in(member.pk, True)
    source, own = play_out(start(make_member("bea"), seed=7)), start(member)
    key = challenge_of(source).key
    first, second = (signed_in.post(f"/api/v1/challenges/{key}/play/") for _ in range(2))
    assert (first.status_code, second.status_code, first.json()) == (201, 200, second.json())
    act(run := Run.objects.get(pk=first.json()["id"]), legal_moves(run, 1))
    assert signed_in.post(f"/api/v1/games/{run.pk}/undo/", {"revision": 1}).status_code == 409
    assert (play_out(run).cells, run.status, run.unranked) == (source.cells, "finished", "challenge")
    assert member.runs.open().get() == own
    for _ in range(2):
        assert not any(rows.exists() for rows in (member.totals, member.bests, member.awards, member.entries))
        records.rebuild(member)


def test_the_play_page_has_the_makers_pace_and_none_of_their_moves(signed_in, member, challenge):
    page = signed_in.post(f"/challenges/{challenge.key}/play/", follow=True).text
    record = log.record_of(challenge.run)
    gains = [int(gain) for gain in re.search(r'data-gains="(.*?)"', page)[1].split()]
    assert [sum(gains[:move]) for move in range(len(gains) + 1)] == [state.score for state in states(record)]
    assert record.moves[:20] not in page
    assert str(challenge.run_id) not in page


def test_a_long_runs_pace_comes_from_a_worker(signed_in, member, rival, monkeypatch):
    monkeypatch.setattr(log, "QUICK_REPLAY", 10)
    challenge = challenge_of(play_out(start(rival, seed=7)))
    run = attempt(member, challenge)
    assert "data-gains" not in signed_in.get(run.get_absolute_url()).text
    work()
    assert "data-gains" in signed_in.get(run.get_absolute_url()).text
    play_out(run)
    assert "still being drawn" in signed_in.get(challenge.get_absolute_url()).text
    work()
    assert len(signed_in.get(challenge.get_absolute_url()).context["chart"].lines) == 2


def test_others_results_and_all_replays_wait_for_ones_own_attempt(signed_in, member, guest, challenge):
    work()
    top, link, listed = challenge.run.score, challenge.get_absolute_url(), f"/rankings/replay/{challenge.run_id}/"
    ended_on(attempt(guest, challenge), 9000)
    assert "9,000" not in signed_in.get(link).text
    run = attempt(member, challenge)
    assert (results(signed_in, challenge), signed_in.get(link).url) == ([("rival", top)], run.get_absolute_url())
    assert signed_in.get(listed).status_code == 403
    ended_on(run, 12)
    assert results(signed_in, challenge) == [(None, 9000), ("rival", top), ("ada", 12)]
    assert f"You fell short by {top - 12:,}" in signed_in.get(run.get_absolute_url()).text
    page = signed_in.get(link)
    assert page.context["records"] == [log.record_of(each).as_json() for each in (run, challenge.run)]
    assert [line.role for line in page.context["chart"].lines] == ["rest", "other", "own"]
    assert signed_in.get(link, {"with": guest.attempts.get().pk}).context["other"].name == "Guest 1"
    assert signed_in.get(listed).status_code == 200


def test_a_name_links_only_to_a_page_that_the_viewer_may_open(member, rival, challenge):
    ended_on(attempt(member, challenge), 12)
    page = browser_of(rival).get(challenge.get_absolute_url()).text
    assert ">ada<" in page
    assert "/players/ada/" not in page
    assert "/players/rival/" in page


def test_a_long_list_of_results_is_cut_but_keep_the_maker_and_the_viewer(signed_in, member, challenge, monkeypatch):
    monkeypatch.setattr(outcomes, "MOST_SHOWN", 2)
    for score in (9000, 9100, 9200):
        ended_on(attempt(Player.objects.create(), challenge), score)
    ended_on(attempt(member, challenge), 12)
    shown = signed_in.get(challenge.get_absolute_url()).context["everyone"]
    assert [(each.rank, each.name) for each in shown] == [(1, "Guest 3"), (2, "Guest 2"), (4, "rival"), (5, "ada")]


def test_the_maker_is_told_of_new_attempts_until_they_look(signed_in, member, rival, guest, challenge):
    maker, unfinished = browser_of(rival), attempt(guest, challenge)
    ended_on(attempt(member, challenge), 12)
    signed_in.get(challenge.get_absolute_url())
    assert "1 new attempt" in maker.get("/").text
    assert "new attempt" not in signed_in.get("/").text
    assert unfinished.get_absolute_url() in browser_of(guest).get("/").text
    maker.get(challenge.get_absolute_url())
    assert "new attempt" not in maker.get("/").text
    ended_on(unfinished, 12)
    assert "1 new attempt" in maker.get("/").text


def test_the_loser_sends_a_rematch_which_the_maker_finds_under_the_losers_name(signed_in, member, rival, challenge):
    ended_on(attempt(member, challenge), 12)
    assert "Send a rematch" in signed_in.get(challenge.get_absolute_url()).text
    signed_in.post(f"/challenges/{challenge.key}/rematch/")
    ended_on(member.runs.open().get(), 1234)
    assert "<bdi>ada</bdi> sent a rematch" in browser_of(rival).get("/").text


def test_a_second_player_who_asks_for_the_rematch_is_told_that_it_has_begun(member, rival, challenge):
    ended_on(attempt(member, challenge), 12)
    challenging.rematch(member.pk, challenge.key)
    maker = browser_of(rival)
    assert "already begun the rematch" in maker.get(challenge.get_absolute_url()).text
    assert "already begun the rematch" in maker.post(f"/challenges/{challenge.key}/rematch/", follow=True).text
    assert not rival.runs.open().exists()


@pytest.fixture
def unfinished(member, challenge):
    ended_on(attempt(member, challenge), 12)
    return challenging.rematch(member.pk, challenge.key).run


def minutes_later(minutes):
    return time_machine.travel(timezone.now() + timedelta(minutes=minutes))


def test_a_rematch_left_unfinished_gives_way_to_another_players(signed_in, rival, challenge, unfinished):
    maker = browser_of(rival)
    with minutes_later(16):
        assert "Send a rematch" in maker.get(challenge.get_absolute_url()).text
        maker.post(f"/challenges/{challenge.key}/rematch/")
        ended_on(rival.runs.open().get(), 1234)
        assert "sent a rematch" in signed_in.get("/").text
        assert "Send your rematch by its link" in signed_in.get(ended_on(unfinished, 8).get_absolute_url()).text


def test_a_rematch_keeps_its_place_while_it_is_being_played(rival, challenge, unfinished):
    with minutes_later(10):
        act(unfinished, legal_moves(unfinished, 1))
    with minutes_later(20), pytest.raises(Refused, match="already begun"):
        challenging.rematch(rival.pk, challenge.key)


def test_a_finished_rematch_keeps_its_place(rival, challenge, unfinished):
    ended_on(unfinished, 8)
    with minutes_later(60), pytest.raises(Refused, match="already begun"):
        challenging.rematch(rival.pk, challenge.key)


def test_asking_again_leads_back_to_ones_own_unfinished_rematch(member, challenge, unfinished):
    with minutes_later(60):
        assert challenging.rematch(member.pk, challenge.key).run == unfinished


def test_a_rematch_waits_for_the_end_of_ones_own_attempt(signed_in, member, challenge):
    attempt(member, challenge)
    assert signed_in.post(f"/challenges/{challenge.key}/rematch/").status_code == 403


def test_a_rematch_reaches_those_who_played_once_the_maker_has_finished_it(signed_in, member, rival, challenge):
    maker, form, own = browser_of(rival), f"/challenges/{challenge.key}/rematch/", start(rival, "sprint")
    assert "nobody has yet" in maker.post(form, follow=True).text
    ended_on(attempt(member, challenge), 12)
    assert len({maker.post(form).url for _ in range(2)}) == 1
    rematch = Challenge.objects.get(rematch_of=challenge)
    assert not any(rematch.key in signed_in.get(page).text for page in ("/", challenge.get_absolute_url()))
    assert signed_in.get(rematch.get_absolute_url()).status_code == 404
    ended_on(rematch.run, 1234)
    assert "sent a rematch</strong>" in markup(signed_in.get("/"))
    assert attempt(member, rematch).seed == rematch.run.seed != challenge.run.seed
    assert "sent a rematch" not in signed_in.get("/").text
    assert rival.runs.open().get() == own


def test_withdrawing_leaves_each_their_run_and_making_it_again_gives_no_second_attempt(signed_in, member, challenge):
    run = attempt(member, challenge)
    browser_of(challenge.maker).post(f"/challenges/{challenge.key}/withdraw/", YES)
    assert "data-gains" not in signed_in.get(run.get_absolute_url()).text
    assert "has been withdrawn" in signed_in.get(ended_on(run, 12).get_absolute_url()).text
    again = challenge_of(challenge.run)
    assert again.key != challenge.key
    assert attempt(member, again) == run


def sign_in(guest):
    return browser_of(guest).post("/accounts/login/", {"login": "ada", "password": PASSWORD}, follow=True)


def test_a_guests_challenge_and_attempt_come_along_at_sign_in(signed_in, member, guest, challenge):
    made = challenge_of(scored(guest, "sprint", 500))
    assert "A friend scored 500" in signed_in.get(made.get_absolute_url()).text
    ended_on(attempt(guest, challenge), 12)
    sign_in(guest)
    assert (results(signed_in, made), results(signed_in, challenge)[1]) == ([("ada", 500)], ("ada", 12))


@pytest.mark.parametrize(("guest_ends", "member_ends", "kept"), [(1, 1, "member"), (1, 0, "guest"), (0, 0, "guest")])
def test_of_two_attempts_one_stands_at_sign_in_as_for_a_daily(member, guest, challenge, guest_ends, member_ends, kept):
    runs = {"guest": attempt(guest, challenge), "member": attempt(member, challenge)}
    act(runs["guest"], legal_moves(runs["guest"], 12))
    act(runs["member"], legal_moves(runs["member"], 3))
    for name in ["guest"] * guest_ends + ["member"] * member_ends:
        ended_on(runs[name], 100)
    assert re.search("Challenge: .* is now practice", sign_in(guest).text)
    assert member.attempts.get().run == runs[kept]
    assert member.runs.practice().get().is_open == (guest_ends and not member_ends)


def test_a_guest_maker_who_signs_in_to_an_account_that_attempted_stays_the_maker(signed_in, member, guest):
    made = challenge_of(scored(guest, "sprint", 500))
    ended_on(attempt(member, made), 900)
    sign_in(guest)
    assert (results(signed_in, made), records.bests_of(member)["sprint"]) == ([("ada", 500)], 500)


@pytest.mark.parametrize("long_past", [False, True])
def test_a_deletion_takes_ones_attempts_and_challenges_at_once(member, rival, guest, challenge, monkeypatch, long_past):
    monkeypatch.setattr(entries, "has_large_history", lambda player: long_past)
    ended_on(attempt(member, challenge), 12)
    kept = attempt(guest, challenge)
    deleting.delete(member.pk)
    assert results(browser_of(rival), challenge) == [("rival", challenge.run.score)]
    deleting.delete(rival.pk)
    assert (Challenge.objects.count(), Attempt.objects.count()) == (0, 0)
    work("Deleted players to remove")
    assert browser_of(guest).get(ended_on(kept, 12).get_absolute_url()).status_code == 200


def test_the_download_holds_ones_challenges_and_attempts(signed_in, member, challenge):
    made, run = challenge_of(scored(member, "sprint", 8)), attempt(member, challenge)
    data = json.loads(b"".join(signed_in.get("/settings/data.json").streaming_content))
    assert [each["key"] for each in data["challenges"]] == [made.key]
    assert (challenge.key, str(run.pk)) in [
        (row["challenge__key"], row["run_id"]) for row in data["challenge_attempts"]
    ]


def test_staff_withdraw_a_challenge_by_deleting_it(admin_client, challenge):
    admin_client.post(
        "/admin/clubs/challenge/", {"action": "delete_selected", "_selected_action": challenge.pk, "post": "yes"}
    )
    assert (Challenge.objects.count(), Run.objects.count()) == (0, 1)


@pytest.mark.slow
def test_taps_at_once_make_one_challenge_and_one_attempt(transactional_db):
    run, friend = scored(make_member("ada"), "sprint", 8), Player.objects.create()
    (made,) = set(at_once(*[lambda: challenge_of(run)] * 3))
    assert set(at_once(*[lambda: attempt(friend, made)] * 3)) == {friend.runs.get()}


@pytest.mark.slow
def test_an_attempt_that_races_a_withdrawal_or_the_makers_deletion_breaks_neither(transactional_db):
    friend = Player.objects.create()
    for turn in range(8):
        made = challenge_of(scored(maker := make_member(f"p{turn}"), "sprint", 8))
        ends = [lambda pk=maker.pk: deleting.delete(pk), lambda: challenges.withdraw(Challenge.objects.all())]
        begun, ended = at_once(lambda key=made.key: challenging.attempt(friend.pk, key), ends[turn % 2])
        assert type(begun).__name__ in {"Outcome", "Missing"}
        assert not isinstance(ended, Exception)
        assert not Attempt.objects.exists()


def test_the_history_keeps_the_runs_of_a_withdrawn_challenge(signed_in, member, challenge):
    run = attempt(member, challenge)
    challenges.withdraw(Challenge.objects.all())
    assert signed_in.get("/stats/?kind=challenge").context["page"].runs == [run]
    play_out(run)
    assert run.get_absolute_url() in signed_in.get("/stats/?kind=challenge").text
    assert signed_in.get("/stats/").context["page"].runs == []


def test_an_attempt_left_for_a_week_goes_from_the_title_page_and_not_from_the_list(signed_in, member, challenge):
    run = attempt(member, challenge)
    with time_machine.travel(timezone.now() + timedelta(days=8)):
        assert run.get_absolute_url() not in signed_in.get("/").text
        assert run.get_absolute_url() in signed_in.get("/clubs/").text
        act(run, legal_moves(run, 1))
        assert run.get_absolute_url() in signed_in.get("/").text


def test_the_question_before_a_deletion_tells_of_ones_clubs_and_challenges(member, rival, challenge):
    club_of(rival, member)
    owners, members = (browser_of(player).get("/settings/delete-account/").text for player in (rival, member))
    for words in ("longest-standing member", "challenges are withdrawn"):
        assert words in owners
        assert words not in members


def test_a_site_for_members_does_not_say_that_no_account_is_needed(signed_in, member, challenge, settings):
    settings.MEMBERS_ONLY = True
    pages = [signed_in.get(path).text for path in ("/", challenge.get_absolute_url())]
    pages.append(signed_in.get(scored(member, "classic", 900).get_absolute_url()).text)
    assert not any("no account" in page.partition("<body")[2].lower() for page in pages)
    assert "They sign in" in pages[-1]

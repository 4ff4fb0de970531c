"""What a club's boards and a player's page show."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.models import Player
from clubs import membership
from dailies.models import Puzzle
from games import runs
from games.engine import MODES
from games.models import BotScores, Run
from play import flow, ranking_choice
from profiles import players
from tests.clubs.helpers import attempt, browser_of, challenge_of, club_of, crowd, ended_on, scored, standings
from tests.dailies.days import at, on_day, travel
from tests.helpers import act, legal_moves, make_member, markup, play_out, start, work

pytestmark = pytest.mark.both_databases
HTMX = {"HX-Request": "true"}


@pytest.fixture(autouse=True)
def _wednesday():
    with on_day(11):
        yield


@pytest.fixture
def club(member, rival):
    return club_of(member, rival)


def test_the_day_shows_shared_ranks_par_streaks_and_who_is_to_come(signed_in, club, member, rival):
    bea, cy, di = crowd(club, 3)
    with on_day(10):
        scored(rival, "daily", 8)
    for player, score in [(rival, 900), (member, 900), (bea, 450)]:
        scored(player, "daily", score)
    start(cy, "daily")
    BotScores.objects.create(seed=Puzzle.objects.get(number=11).seed, lines=[{"bot": "par", "score": 1000}])
    page = signed_in.get(club.get_absolute_url())
    assert [(row.rank, row.score, row.streak) for row in page.context["board"].rows] == [
        (1, 900, 1),
        (1, 900, 2),
        (3, 450, 1),
    ]
    assert (page.text.count(">90%<"), page.text.count("In play")) == (2, 1)
    assert page.text.count("of the best known score") == 1
    assert page.context["text"].splitlines() == [
        "Lunch · Daily #11",
        "1. ada 900",
        "1. rival 900",
        f"3. {bea} 450",
        f"Yet to play: {cy}, {di}",
        "http://testserver/play/daily/",
    ]
    assert signed_in.get(f"/api/v1/clubs/{club.pk}/daily/10/").json() == {
        "results": [{"rank": 1, "username": "rival", "score": 8}]
    }


def test_past_their_midnight_a_member_is_awaited_only_with_a_run_or_a_grace(signed_in, club, rival):
    begun, traveller = crowd(club, 2)
    for player in (rival, begun):
        travel(player, "Asia/Tokyo")
    start(begun, "daily")
    with at("2026-11-11 16:00"):  # 01:00 in Tokyo.
        travel(traveller, "Asia/Tokyo")
        page = signed_in.get(club.get_absolute_url()).context
    assert [row.username for row in page["missed"]] == ["rival"]
    assert f"Yet to play: ada, {begun}, {traveller}\n" in page["text"]


def test_the_title_page_and_the_dailys_result_give_ones_place(signed_in, club, member, rival):
    scored(rival, "daily", 900)
    assert "1 of 2 played" in signed_in.get("/").text
    run = scored(member, "daily", 500)
    assert all(">2nd<" in markup(signed_in.get(path)) for path in ("/", run.get_absolute_url()))


def test_a_weeks_total_goes_by_the_puzzles_dates_in_every_zone(signed_in, club, member, rival):
    travel(rival, "Pacific/Kiritimati")
    for moment in ("2026-11-08 12:00", "2026-11-09 12:00", "2026-11-15 12:00"):  # The next day already, for rival.
        with at(moment):
            scored(member, "daily", 100)
            scored(rival, "daily", 300)
    with on_day(15):
        for client in (signed_in, browser_of(rival)):
            assert standings(client, f"/clubs/{club.pk}/week/2026-11-11/") == [(1, "rival", 600), (2, "ada", 200)]
        assert standings(signed_in, f"/clubs/{club.pk}/week/2026-11-02/") == [(1, "ada", 100)]
        assert standings(browser_of(rival), f"/clubs/{club.pk}/week/") == [(1, "rival", 300)]


def test_the_weeks_best_is_one_row_a_player_within_the_utc_week(signed_in, club, member, rival):
    with at("2026-11-08 23:59"):
        scored(member, "classic", 9000)
    for player, score in [(member, 300), (member, 500), (rival, 400), (make_member("outsider"), 800)]:
        scored(player, "classic", score)
    assert standings(signed_in, f"/clubs/{club.pk}/classic/") == [(1, "ada", 500), (2, "rival", 400)]
    assert standings(signed_in, f"/clubs/{club.pk}/classic/2026-11-02/") == [(1, "ada", 9000)]
    assert standings(signed_in, f"/clubs/{club.pk}/sprint/") == []


@pytest.mark.parametrize(
    "page", ["daily/0/", "daily/13/", f"daily/{10**30}/", "week/2026-02-31/", "week/0001-01-01/", "sprint/9999-12-31/"]
)
def test_a_day_or_week_that_has_no_board_is_a_404(signed_in, club, page):
    assert signed_in.get(f"/clubs/{club.pk}/{page}").status_code == 404


def test_only_finished_unassisted_runs_without_a_token_count_in_or_out_of_the_rankings(signed_in, club, member, rival):
    for player in (member, rival):
        scored(player, "classic", 100)
        scored(player, "classic", 900, by_token=True)
        act(assisted := start(player), legal_moves(assisted, 1) + "Z")
        ended_on(assisted, 900)
        ended_on(flow.practise_mode(player.pk, MODES["classic"]).run, 900)
        act(abandoned := start(player, score=900), legal_moves(abandoned, 12))
        start(player, score=900)
    ended_on(attempt(member, challenge_of(rival.runs.get(score=100))), 900)
    assert standings(signed_in, f"/clubs/{club.pk}/classic/") == [(1, "ada", 100), (1, "rival", 100)]
    watchable = [run.score for run in rival.runs.all() if signed_in.get(f"/clubs/replay/{run.pk}/").status_code == 200]
    assert watchable == [100]


@pytest.mark.parametrize("struck", [{"hidden": True}, {"held": True}, {"rejected": True}])
def test_a_score_kept_off_the_rankings_is_kept_from_clubs_and_the_players_page(signed_in, club, rival, struck):
    scored(rival, "sprint", 1111)
    for mode in ("sprint", "daily"):
        Run.objects.filter(pk=scored(rival, mode, 7777).pk).update(**struck)
    pages = [f"/clubs/{club.pk}/{board}" for board in ("", "week/", "sprint/")]
    assert not any("7,777" in signed_in.get(page).text for page in [*pages, "/players/rival/"])
    assert "Played, but not counted" in signed_in.get(pages[0]).text
    assert "1,111" in signed_in.get("/players/rival/").text
    players.delete_online_records(rival.pk)
    assert not any("7,777" in signed_in.get(page).text for page in pages)


def test_a_held_score_is_explained_to_its_player_alone(signed_in, club, rival):
    Run.objects.filter(pk=scored(rival, "daily", 7777).pk).update(held=True)
    assert "counts here once staff have released it" in browser_of(rival).get(club.get_absolute_url()).text
    assert "staff have released" not in signed_in.get(club.get_absolute_url()).text


def test_a_barred_player_has_no_public_page_and_no_scores_in_a_club(signed_in, club, rival):
    scored(rival, "sprint", 7777)
    Player.objects.filter(pk=rival.pk).update(barred=True)
    assert not any("7,777" in signed_in.get(page).text for page in (f"/clubs/{club.pk}/sprint/", "/players/rival/"))
    assert browser_of(None).get("/players/rival/").status_code == 404


def test_a_ranked_members_page_is_linked_from_the_boards(client, rival):
    run = play_out(start(rival, "sprint"))
    scored(rival, "daily", 8)
    work()
    assert 'href="/players/rival/"' in client.get("/rankings/sprint/").text
    page = client.get("/players/RIVAL/")
    assert page.context["current_streak"] == 1
    mode, assisted, score = page.context["bests"][0]
    assert (mode, score) == ("sprint", run.score)
    assert assisted is False
    assert "Ranking debut" in page.text
    assert f"/rankings/replay/{run.pk}/" in page.text


def test_leaving_the_rankings_hides_a_members_page(client, rival):
    scored(rival, "daily", 8)
    work()
    assert client.get("/players/rival/").status_code == 200
    ranking_choice.set_opt_in(rival.pk, False)
    assert client.get("/players/rival/").status_code == 404


def test_no_page_gives_a_way_to_a_daily_that_the_viewer_can_still_record(signed_in, club, member, rival):
    ranking_choice.set_opt_in(rival.pk, False)
    theirs, own = play_out(start(rival, "daily")), start(member, "daily")
    pages = [
        f"/clubs/{club.pk}/daily/11/",
        f"/clubs/{club.pk}/week/",
        "/players/rival/",
        f"/api/v1/clubs/{club.pk}/daily/11/",
    ]
    for moment in ("2026-11-11 13:00", "2026-11-14 13:00"):  # By the second it ranks nowhere, but is still accepted.
        with at(moment):
            assert not any(str(theirs.pk) in signed_in.get(page).text for page in pages)
            for door in ("clubs", "rankings"):
                answer = signed_in.get(f"/{door}/replay/{theirs.pk}/")
                assert answer.status_code == 403
                assert "No spoilers" in answer.text
    ended_on(own, 8)
    assert f"/clubs/replay/{theirs.pk}/" in signed_in.get(pages[0]).text
    assert signed_in.get(f"/clubs/replay/{theirs.pk}/").status_code == 200


def test_the_day_is_sent_again_only_once_it_has_changed(club, member, rival):
    client = browser_of(rival)
    asking = f"{club.get_absolute_url()}?shown={client.get(club.get_absolute_url()).context['shown']}"
    assert client.get(asking, headers=HTMX).status_code == 204
    scored(member, "daily", 1234)
    news = client.get(asking, headers=HTMX).text
    assert "1,234" in news
    assert "every 10s" in news
    assert "<html" not in news


def test_a_past_day_does_not_poll(club, rival):
    client = browser_of(rival)
    assert "every 10s" not in client.get(f"/clubs/{club.pk}/daily/1/").text


def test_a_removed_members_poll_leads_to_the_list_of_clubs(club, member, rival):
    client = browser_of(rival)
    asking = f"{club.get_absolute_url()}?shown={client.get(club.get_absolute_url()).context['shown']}"
    scored(member, "daily", 1234)
    membership.remove(member.pk, club.pk, rival.memberships.get().pk)
    gone = client.get(asking, headers=HTMX)
    assert (gone["HX-Redirect"], gone.text) == ("/clubs/", "")


@pytest.mark.parametrize(("removed", "words"), [(True, "owner has removed you"), (False, "or it has been deleted")])
def test_an_open_board_says_why_it_has_closed(signed_in, member, rival, removed, words):
    club = club_of(rival, member)
    if removed:
        membership.remove(rival.pk, club.pk, member.memberships.get().pk)
    else:
        membership.delete(rival.pk, club.pk)
    assert words in signed_in.get(signed_in.get(club.get_absolute_url(), headers=HTMX)["HX-Redirect"]).text


def test_a_clubs_other_pages_tell_a_removed_member_so(signed_in, member, rival):
    club = club_of(rival, member)
    membership.remove(rival.pk, club.pk, member.memberships.get().pk)
    assert "owner has removed you" in signed_in.get(f"/clubs/{club.pk}/week/").text


def queries(ask):
    with CaptureQueriesContext(connection) as made:
        ask()
    return len(made)


def give_results(members):
    now = timezone.now()
    ended = {"status": "finished", "ended_at": now, "last_move_at": now}
    Run.objects.bulk_create(
        runs.draft(player, MODES[mode], 1, puzzle=puzzle, **ended)
        for player in members
        for mode, puzzle in [("daily", 11), ("classic", None)]
    )


@pytest.mark.slow
def test_a_clubs_pages_make_as_many_queries_with_200_members_as_with_2(signed_in, club, member, rival):
    give_results([member, rival])
    pages = ["/", "/clubs/", "/api/v1/clubs/", f"/api/v1/clubs/{club.pk}/daily/11/", "/players/rival/"]
    pages += [f"/clubs/{club.pk}/{page}" for page in ("", "week/", "classic/", "members/")]
    signed_in.get("/")
    few = {page: queries(lambda page=page: signed_in.get(page)) for page in pages}
    give_results(crowd(club, 198)[:150])
    assert {page: queries(lambda page=page: signed_in.get(page)) for page in pages} == few
    assert few[club.get_absolute_url()] <= 12


def test_a_move_costs_no_more_queries_in_a_club_or_a_challenge(member, rival):
    def cost(run):
        act(run, legal_moves(run, 1))
        return queries(lambda: flow.act(member.pk, run.pk, 1, legal_moves(run, 1)))

    alone = cost(start(member, seed=7))
    club_of(member, rival)
    assert cost(start(member, seed=7)) == alone
    assert cost(attempt(member, challenge_of(scored(rival, "sprint", 8)))) <= alone


@pytest.mark.parametrize(("friends_zone", "later"), [("Asia/Tokyo", 12), ("UTC", None)])
def test_day_after_leads_as_far_as_the_member_furthest_east_has_come(signed_in, member, friends_zone, later):
    club = club_of(member, make_member("bea", time_zone=friends_zone))
    with at("2026-11-11 20:00"):
        assert signed_in.get(club.get_absolute_url()).context["later"] == later

"""What the pages say of a score or a board is true for the player who reads it."""

from importlib import import_module

import pytest
from django.apps import apps

from accounts.models import Player
from games.models import BotScores, Run
from play import ranking_choice
from rankings import board_reads, entries, standings, tree
from rankings.eligibility import why_unranked
from rankings.models import Entry
from tests.dailies.days import on_day
from tests.helpers import act, finish, legal_moves, make_member, play_out, start, work
from tests.rankings.helpers import list_score, listed

pytestmark = pytest.mark.django_db
HTMX = {"HX-Request": "true"}


@pytest.fixture
def read(client, rival):
    """`read(path)` is the rival's page, with its white space made plain."""

    def read(path, **options):
        client.force_login(rival.user)
        return " ".join(client.get(path, **options).text.split())

    return read


def daily(player, score):
    act(run := start(player, "daily"), legal_moves(run, 1))
    Run.objects.filter(pk=run.pk).update(score=score)
    finish(run)
    return run


def hide(player):
    player.runs.update(hidden=True)
    standings.sync(player)


def bar(player):
    Player.objects.filter(pk=player.pk).update(barred=True)
    standings.sync(player)


def leave(player):
    ranking_choice.set_opt_in(player.pk, False)


def test_end_run_at_move_0_is_not_listed_and_earns_no_debut(rival, read):
    finish(run := start(rival, "daily"))
    work()
    assert (listed(f"daily:{run.puzzle}"), rival.awards.filter(trophy__name="Ranking debut").count()) == ([], 0)
    assert "no moves" in read(run.get_absolute_url())


def test_the_upgrade_unlists_what_was_ended_at_move_0_and_keeps_the_counts_right(rival):
    daily(make_member("bea", ranked=True), 0)
    finish(run := start(rival, "daily"))
    entries.enter(run)
    for entry in Entry.objects.all():
        entries.settle({entry: ""})
    import_module("rankings.migrations.0004_unlist_runs_without_moves").unlist(apps, None)
    page = board_reads.page(f"daily:{run.puzzle}", 1)
    assert ([row.username for row in page.rows], page.players) == (["bea"], 1)
    assert list(apps.get_model("rankings.Tally").objects.values_list("count", flat=True)) == [1]
    assert Run.objects.get(pk=run.pk).unranked == "no_moves"


@pytest.mark.parametrize(("change", "words"), [(leave, "have left"), (hide, "have hidden"), (bar, "have barred")])
def test_a_score_that_came_off_the_boards_says_why_everywhere(rival, read, change, words):
    run = play_out(start(rival))
    work()
    assert '"ranked":true' in read(f"/api/v1/games/{run.pk}/")
    change(rival)
    assert '"ranked":false' in read(f"/api/v1/games/{run.pk}/")
    for path in (run.get_absolute_url(), f"/rankings/verdict/{run.pk}/", "/rankings/yours/"):
        assert words in read(path, headers=HTMX if "yours" in path else {})
    assert "Finish this run without Undo" not in read(run.get_absolute_url())


def test_a_member_who_never_joined_is_not_told_that_they_did(member):
    assert "not in the rankings" in why_unranked(start(member), member)


def test_an_open_run_says_what_would_still_let_it_rank(rival):
    with on_day(3):
        late, classic = start(rival, "daily"), start(rival)
    with on_day(5):
        assert "past its deadline" in why_unranked(late, rival)
    rival.rankings_opt_in = False
    assert "join again before it ends" in why_unranked(classic, rival)


def test_an_empty_board_offers_first_place_only_to_one_who_can_take_it(read):
    with on_day(9):
        pages = {number: read(f"/rankings/daily/{number}/") for number in (5, 8, 9)}
    assert [number for number, page in pages.items() if "first place" in page] == [9]
    assert [number for number, page in pages.items() if "has closed, and" in page] == [5]
    assert "Join the rankings" not in pages[9]


def test_replays_are_promised_for_finishing_only_to_one_who_can_finish(read):
    with on_day(8):
        run = play_out(start(make_member("bea", ranked=True), "daily"))
        work()
        assert "once you have finished" in read("/rankings/daily/8/")
    with on_day(9):
        for path in ("/rankings/daily/8/", f"/rankings/replay/{run.pk}/"):
            assert "once Daily #8 has closed everywhere, in 1 day" in read(path)


@pytest.mark.parametrize(
    ("others", "words"),
    [
        ([], "no other score"),
        ([100], "You beat the only other player."),
        ([500], "You tied with the only other player."),
        ([900], "The only other player scored more."),
        ([100, 200, 900], "You beat 2 of the 3 other players (66%)."),
    ],
)
def test_the_days_scores_are_compared_in_plain_words(rival, read, others, words):
    for number, score in enumerate(others):
        daily(make_member(f"p{number}"), score)
    assert words in read(daily(rival, 500).get_absolute_url())


@pytest.mark.parametrize("strike", [hide, bar, lambda player: work()], ids=["hidden", "barred", "rejected"])
def test_a_struck_score_leaves_the_days_distribution(client, member, rival, read, strike):
    honest, struck = daily(member, 500), daily(rival, 9000)
    strike(rival)
    assert "You beat the only other player" in read(struck.get_absolute_url())
    client.force_login(member.user)
    assert "no other score" in client.get(honest.get_absolute_url()).text


def test_a_bots_replay_shows_its_score_and_links_to_the_players_own(rival, read):
    run = play_out(start(rival, "sprint"))
    BotScores.objects.create(seed=run.seed, lines=[{"bot": "par", "score": 4560, "moves": ""}])
    page = read(f"/games/{run.pk}/bots/par/")
    assert "4,560 points" in page
    assert f"Your result: {run.score:,}" in page


def test_a_rejection_is_stored_as_a_code_and_an_old_sentence_still_shows(rival, read):
    run = daily(rival, 9000)
    work()
    assert Entry.objects.get().reason in {"score:0", "score:4", "score:8"}
    Entry.objects.update(reason="Its moves cannot be replayed. Move 3 is illegal: Left changes nothing.")
    assert "Move 3 is illegal: Left changes nothing." in read(run.get_absolute_url())


@pytest.mark.parametrize("route", ["/rankings/verdict/{}/", "/games/{}/ladder/", "/games/{}/review/"])
def test_whatever_polls_is_stopped_once_its_run_is_gone(client, rival, route):
    path = route.format(play_out(start(rival, "sprint")).pk)
    client.force_login(make_member("bea").user)
    answer = client.get(path, headers=HTMX)
    assert answer.status_code == 286
    assert "no such run" in answer.text
    assert client.get(path).status_code == 404


@pytest.mark.both_databases
def test_ones_own_page_is_found_among_ties(rival, read, monkeypatch):
    monkeypatch.setattr(board_reads, "PAGE_SIZE", 2)
    for player in [*(make_member(f"p{n}", ranked=True) for n in range(4)), rival]:
        list_score(player, 100)
    assert "page=you#you" in read("/rankings/")
    page = read("/rankings/classic/?page=you")
    assert "Page 3 of 3" in page
    assert 'id="you"' in page


@pytest.mark.parametrize("score", [-1, 2**22, 2**40])
def test_a_score_that_no_board_can_hold_is_an_error(score):
    with pytest.raises(ValueError, match="holds scores from 0"):
        list(tree.nodes_counting(score))
    with pytest.raises(ValueError, match="holds scores from 0"):
        tree.ranks([("classic:all", score)])


def test_back_gets_the_whole_page_although_htmx_asks_for_it(db, client):
    assert "<html" in client.get("/rankings/", headers={**HTMX, "HX-History-Restore-Request": "true"}).text

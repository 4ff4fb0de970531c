import html
import json
import re

import pytest

from accounts.models import Player
from games.engine import MODES, opening
from games.models import Run
from play import flow
from tests.helpers import act, legal_moves, markup, play_out, start

pytestmark = pytest.mark.django_db
HTMX = {"HX-Request": "true"}


def board(client):
    """The run on the title page's board, and its ticket if it is new."""
    page = client.get("/").text
    snapshot = json.loads(html.unescape(re.search(r'data-truth="([^"]*)"', page)[1]))
    return snapshot, html.unescape(re.search(r'data-ticket="([^"]*)"', page)[1])


def first_move(client, snapshot, ticket, mode="classic"):
    """As the page sends it."""
    client.post("/kit/", {"new_guest": 1}, headers=HTMX)
    run = Run(mode="classic", seed=snapshot["seed"])
    run.state = opening(run.seed, 4)
    fields = {"revision": 0, "moves": legal_moves(run, 1), "ticket": ticket, "mode": mode, "seed": run.seed, "age": 0}
    return client.post(f"/games/{snapshot['id']}/moves/", fields, headers=HTMX)


def mode_row(client, key):
    return markup(client.get("/")).split(f'class="mode" data-mode="{key}"')[1].split("</form>")[0]


def test_looking_at_the_board_asks_the_database_for_nothing_of_the_visitor(client):
    board(client)
    assert not Player.objects.exists()
    assert not Run.objects.exists()
    assert "sessionid" not in client.cookies


def test_a_visitors_first_move_makes_a_guest_and_the_run_that_they_saw(client):
    snapshot, ticket = board(client)
    assert first_move(client, snapshot, ticket).status_code == 200
    run = Player.objects.get().runs.get()
    assert (str(run.pk), run.seed, run.kind, run.move_count) == (snapshot["id"], snapshot["seed"], "recorded", 1)


def test_a_first_move_sent_twice_makes_one_guest_and_one_run(client):
    snapshot, ticket = board(client)
    for _ in range(2):
        first_move(client, snapshot, ticket)
    assert Player.objects.get().runs.get().move_count == 1


def test_a_visitors_board_never_ranks_for_a_member_who_signs_in_first(client, member):
    Player.objects.update(rankings_opt_in=True, rankings_offered=True)
    snapshot, ticket = board(client)
    client.force_login(member.user)
    first_move(client, snapshot, ticket)
    assert member.runs.get().unranked


def test_a_ranked_members_new_board_ranks(signed_in, member):
    Player.objects.update(rankings_opt_in=True, rankings_offered=True)
    first_move(signed_in, *board(signed_in))
    assert member.runs.get().unranked == ""


def test_a_member_who_was_never_asked_is_offered_the_rankings_by_the_board(signed_in):
    Player.objects.update(rankings_opt_in=False, rankings_offered=False)
    assert 'href="/play/classic/ask/rankings/"' in signed_in.get("/").text


def test_a_second_player_on_the_same_page_gets_a_practice_run(client, member):
    snapshot, ticket = board(client)
    first_move(client, snapshot, ticket)
    client.logout()
    client.force_login(member.user)
    assert first_move(client, snapshot, ticket).status_code == 200
    assert member.runs.get().kind == "practice"


def test_a_visitors_ticket_records_no_other_mode(client):
    first_move(client, *board(client), mode="sprint")
    assert Run.objects.get().kind == "practice"


def test_a_return_visit_leads_with_the_open_classic(signed_in, member):
    classic = start(member)
    act(start(member, "mini", cells="16 16 ."), "L")
    snapshot, ticket = board(signed_in)
    assert (snapshot["id"], ticket) == (str(classic.pk), "")


def test_after_a_finished_classic_it_leads_with_a_new_one(signed_in, member):
    play_out(start(member))
    snapshot, _ = board(signed_in)
    assert snapshot["revision"] == 0


def test_a_newcomer_can_start_every_mode(client):
    page = client.get("/").text
    for key in MODES:
        assert f'data-mode="{key}"' in page
        assert f'data-start="{key}"' in page


def test_the_size_picker_starts_on_the_size_last_played(signed_in, member):
    start(member, "huge")
    assert 'value="huge" checked' in markup(signed_in.get("/"))


def test_an_open_runs_score_shows_as_the_best(signed_in, member):
    start(member, "huge", score=123_456)
    assert "123,456" in mode_row(signed_in, "huge")


def test_several_open_practice_runs_are_one_link_away(signed_in, member):
    for _ in range(3):
        flow.practise_mode(member.pk, MODES["classic"])
    page = signed_in.get("/").text
    assert "/stats/?kind=practice" in page
    assert "Continue saved game" not in page


def test_the_title_page_shows_bests_saved_games_statistics_and_trophies(signed_in, member):
    start(member, score=4321, move_count=300)
    act(start(member, cells="16 16 . ."), "L")
    page = signed_in.get("/").text
    assert page.count("Continue saved game") == 1
    for words in ("4,321", "1 / 30 earned", "Merges", "have online rankings", "Row 1, column 1: 32"):
        assert words in page


@pytest.mark.parametrize(
    ("path", "tab"),
    [
        ("/", "Play"),
        ("/dailies/", "Play"),
        ("/help/", "Learn"),
        ("/import/", "Learn"),
        ("/r/", "Friends"),
        ("/trophies/", "Me"),
    ],
)
def test_a_page_marks_the_tab_that_leads_to_it(client, path, tab):
    tabs = markup(client.get(path)).split('class="sections"')[1].split("</nav>")[0]
    assert re.findall(r"aria-current=.*?(\w+)</a>", tabs) == [tab]

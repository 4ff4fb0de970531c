"""Pages cost the same however much there is to show, and say the right things."""

import re

import pytest
from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import Player, User
from tests.dailies.days import on_day
from tests.helpers import act, make_member, markup, play_out, start, work
from trophies.models import Trophy

pytestmark = pytest.mark.django_db
PAGES = [
    "/",
    "/trophies/",
    "/stats/",
    "/dailies/",
    "/rankings/",
    "/rankings/yours/",
    "/api/v1/games/",
    "/admin/status/",
]
LISTS = "trophies/trophy trophies/award games/run rankings/entry dailies/puzzle dailies/result dailies/streak"
PAGES += [f"/admin/{model}/" for model in [*LISTS.split(), "accounts/player", "accounts/user"]]


def test_no_model_change_lacks_a_migration():
    call_command("makemigrations", "--check", "--dry-run", verbosity=0)


@pytest.mark.both_databases
def test_every_page_makes_a_fixed_number_of_queries(client, rival):
    User.objects.update(is_staff=True, is_superuser=True)
    counts = []
    for days in ([1], [2, 3, 4]):
        for day in days:
            with on_day(day):
                Trophy.objects.create(name=f"Day {day}", measure="finished", threshold=1)
                for player in (rival, make_member(f"p{day}", ranked=True)):
                    for mode in ("classic", "sprint", "daily"):
                        play_out(start(player, mode))
        with on_day(days[-1]):
            work()
            client.force_login(rival.user)
            client.get("/")
            counts.append({})
            for path in PAGES:
                with CaptureQueriesContext(connection) as made:
                    assert client.get(path).status_code == 200
                counts[-1][path] = len(made)
    assert counts[0] == counts[1]
    assert max(counts[0].values()) <= 20, counts[0]


def test_the_title_page_shows_bests_saved_games_statistics_and_trophies(signed_in, member):
    start(member, score=4321, move_count=300)
    act(start(member, cells="16 16 . ."), "L")
    page = signed_in.get("/").text
    assert page.count("Continue saved game") == 1
    for words in ("4,321", "1 / 30 earned", "Growing strong", "No rankings", "Row 1, column 1: 32"):
        assert words in page


def test_the_history_is_filtered_and_paged_and_leaves_out_discarded_runs(signed_in, member):
    for score in range(1000, 1017):
        start(member, score=score, move_count=10)
    start(member, "relaxed", score=5555, move_count=9)
    start(member, "relaxed", score=7777, move_count=10)
    start(member, "relaxed")

    def history(query):
        return signed_in.get(f"/stats/?{query}", headers={"HX-Request": "true"}).text

    assert "7,777" in history("")
    assert "5,555" not in history("")
    assert "<html" not in history("")
    assert "?mode=classic&amp;kind=&amp;page=2" in history("mode=Classic")
    assert "1,000" in history("mode=classic&page=2")
    assert "7,777" not in history("mode=classic")
    assert "No run to show" in history("kind=assisted")
    assert "cannot be filtered by that mode" in history("mode=blitz")


def test_settings_are_kept_with_the_player_and_bad_ones_change_nothing(client):
    assert "Select a valid choice" in client.post("/settings/", {"theme": "neon", "appearance": "dark"}).text
    assert not Player.objects.exists()
    client.post("/settings/", {"theme": "karakusa", "appearance": "dark", "hide_undo": "on"})
    page = client.post("/play/classic/new/", follow=True).text
    assert 'data-theme="karakusa" data-appearance="dark"' in " ".join(page.split())
    assert re.search(r'<button id="undo"[^>]* hidden>', page)


def test_help_draws_the_example_move_in_the_players_theme(signed_in, member):
    Player.objects.update(theme="cards")
    response = signed_in.get("/help/")
    assert (response.context["slid"].cells[:4], response.context["slid"].points) == ((4, 4, 0, 0), 4)
    assert sum(response.context["after"]) in (10, 12)
    assert markup(response).count('data-size="4" data-tiles="cards"') == 3


def test_the_manifest_has_what_a_phone_needs_to_install_the_site(client):
    manifest = client.get("/manifest.webmanifest").json()
    assert (manifest["display"], manifest["start_url"]) == ("standalone", "/")
    assert {icon["sizes"] for icon in manifest["icons"] if client.get(icon["src"]).status_code == 200} == {
        "192x192",
        "512x512",
    }


def test_pages_allow_no_inline_or_evaluated_script_and_nothing_from_elsewhere(client):
    policy = client.get("/")["Content-Security-Policy"]
    assert "script-src 'self'" in policy
    assert "default-src 'self'" in policy
    assert "unsafe" not in policy

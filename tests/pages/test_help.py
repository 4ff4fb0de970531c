from accounts.models import Player
from coach.course.tips import TIPS
from tests.helpers import markup


def test_help_names_tiles_only_by_the_labels_of_the_players_theme(signed_in):
    Player.objects.update(theme="cards")
    page = signed_in.get("/help/").text.split("<main")[1]
    prose = page[: page.index("tile-ladder")] + page[page.index('id="answers"') :]
    assert "2048" not in prose
    for words in ("the Q tile", "one time in ten the 3 tile", "your first 9 tile"):
        assert words in prose


def test_help_covers_every_size_the_controls_and_playing_offline(client, db):
    page = client.get("/help/").text
    for words in ("3×3", "6×6", "8×8", "Swipe anywhere", "keypad", "Gamepad", "<kbd>?</kbd>", "play offline"):
        assert words in page


def test_help_draws_the_example_move_in_the_players_theme(signed_in, member):
    Player.objects.update(theme="cards")
    response = signed_in.get("/help/")
    assert (response.context["slid"].cells[:4], response.context["slid"].points) == ((4, 4, 0, 0), 4)
    assert sum(response.context["after"]) in (10, 12)
    assert markup(response).count('data-size="4" data-tiles="cards"') == 3 + len(TIPS)

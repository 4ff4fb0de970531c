from accounts.models import Player


def test_help_names_tiles_only_by_the_labels_of_the_players_theme(signed_in):
    Player.objects.update(theme="cards")
    page = signed_in.get("/help/").text.split("<main")[1]
    prose = page[: page.index("tile-ladder")] + page[page.index('id="move"') :]
    assert "2048" not in prose
    for words in ("the Q tile", "one time in ten the 3 tile", "your first 9 tile"):
        assert words in prose


def test_help_covers_every_size_the_controls_and_playing_offline(client, db):
    page = client.get("/help/").text
    for words in ("3×3", "6×6", "8×8", "Swipe anywhere", "keypad", "Gamepad", "<kbd>?</kbd>", "play offline"):
        assert words in page

import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Group
from django.core.management import call_command

from accounts.models import Player, User
from games import player_backfill
from tests.helpers import act, start, work
from trophies import qualifying
from trophies.cabinet import Cabinet
from trophies.models import Award, Trophy

TROPHIES, AWARDS = "/admin/trophies/trophy/", "/admin/trophies/award/"
FORM = {
    "name": "New",
    "description": "Do it.",
    "measure": "tile",
    "threshold": 8,
    "icon": "star",
    "order": 1,
    "active": 1,
}


@pytest.fixture
def manager(db, client):
    user = User.objects.create_user("manager", is_staff=True)
    user.groups.add(Group.objects.get(name="Trophy managers"))
    client.force_login(user)
    return client


def named(name):
    return Trophy.objects.get(name=name)


def test_a_new_trophy_reaches_all_who_qualify_in_batches(manager, monkeypatch):
    monkeypatch.setattr(player_backfill, "BATCH", 2)
    players = [Player.objects.create() for _ in range(7)]
    for player in players:
        act(start(player, cells="4 4 . ." if player != players[3] else ". 2 . ."), "L")
    manager.post(TROPHIES + "add/", {**FORM, "confirmed": "tile:8"})
    work()
    assert {award.player for award in named("New").awards.all()} == set(players) - {players[3]}


def test_a_lowered_threshold_is_awarded_and_a_raised_one_takes_nothing(manager, guest):
    act(start(guest, cells="4 4 . ."), "L")
    trophy = named("A little seed")
    for threshold in (8, 1024):
        manager.post(f"{TROPHIES}{trophy.pk}/change/", {**FORM, "threshold": threshold, "confirmed": "tile:8"})
        work()
        assert guest.awards.held().get().trophy == trophy


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"threshold": 100}, "8, 16, 32"),
        ({"measure": "score", "threshold": 0}, "greater than or equal to 1"),
        ({"measure": "pairs", "threshold": 11}, "at most 10 pairs"),
        ({"measure": "collection", "threshold": 1, "regular": 1}, "would need itself"),
        ({"name": " octet "}, "Another trophy has this name"),
    ],
)
def test_a_trophy_that_makes_no_sense_is_explained(manager, fields, words):
    assert words in manager.post(TROPHIES + "add/", {**FORM, **fields}).text
    assert Trophy.objects.count() == 30


def test_a_held_trophy_can_be_retired_but_not_deleted(manager, guest):
    held, unheld = named("Octet"), named("Score master")
    Award.objects.create(player=guest, trophy=held)
    assert [manager.post(f"{TROPHIES}{t.pk}/delete/", {"post": "yes"}).status_code for t in (held, unheld)] == [
        403,
        302,
    ]
    manager.post(TROPHIES, {"action": "retire", "_selected_action": held.pk})
    cabinet = Cabinet(guest)
    assert (cabinet.earned, len(cabinet.statuses), [status.trophy for status in cabinet.retired]) == (0, 28, [held])


@pytest.fixture
def lacks_octet(guest):
    others = Trophy.objects.filter(regular=True).exclude(name="Octet")
    Award.objects.bulk_create(Award(player=guest, trophy=trophy) for trophy in others)
    return guest


JOURNEY_WARNING = "“A journey in numbers” will go to 1 player "


def test_retiring_the_one_trophy_a_player_lacks_asks_and_then_completes_their_collection(manager, lacks_octet):
    action = {"action": "retire", "_selected_action": named("Octet").pk}
    assert JOURNEY_WARNING in manager.post(TROPHIES, action).text
    assert named("Octet").active
    manager.post(TROPHIES, {**action, "confirmed": "yes"})
    work()
    assert lacks_octet.awards.filter(trophy__name="A journey in numbers").exists()


@pytest.mark.parametrize("ticks", [{"regular": 1, "active": ""}, {"regular": "", "active": 1}])
def test_the_form_warns_before_a_retirement_or_an_extra_completes_a_collection(manager, lacks_octet, ticks):
    assert JOURNEY_WARNING in edit(manager, named("Octet"), confirmed="pairs:8", **ticks)
    assert lacks_octet.awards.count() == 28
    edit(manager, named("Octet"), confirmed="pairs:8:collections", **ticks)
    assert lacks_octet.awards.count() == 29


def test_deleting_the_one_trophy_a_player_lacks_warns_too(manager, lacks_octet):
    assert JOURNEY_WARNING in manager.get(f"{TROPHIES}{named('Octet').pk}/delete/").text


def test_bringing_a_trophy_back_says_how_many_will_get_it(manager):
    Trophy.objects.filter(name="On the scoreboard").update(active=False)
    scorer(1000)
    action = {"action": "restore", "_selected_action": named("On the scoreboard").pk}
    assert "will go to 1 player " in manager.post(TROPHIES, action).text
    manager.post(TROPHIES, {**action, "confirmed": "yes"})
    assert named("On the scoreboard").active


@pytest.mark.parametrize(
    ("name", "fields", "warning"),
    [
        ("Score master", {"threshold": 50_000}, "“Score 40,000 points in one game.” still has the old number"),
        ("2048 master", {"threshold": 4096, "description": "Make 4096."}, "“2048 master” still has the old number"),
        ("Octet", {"threshold": 9, "description": "Nine.", "description_ja": "８組"}, "still has the old number"),
        ("All the way", {"threshold": 5}, "“Finish a game.” still describes the old condition"),
        ("Score master", {"measure": "merges"}, "still describes the old condition"),
    ],
)
def test_a_text_that_a_new_condition_leaves_behind_waits_for_a_tick(manager, name, fields, warning):
    trophy = named(name)
    fields = {"description": trophy.description, **fields}
    assert warning in edit(manager, trophy, **fields)
    answer = f"{fields.get('measure', trophy.measure)}:{fields.get('threshold', trophy.threshold)}:texts"
    assert edit(manager, trophy, confirmed=answer, **fields) == ""


def test_a_description_that_follows_its_threshold_is_saved_at_once(manager):
    edit(manager, named("Score master"), threshold=400_000, description="Score 400,000 points in one game.")
    assert named("Score master").threshold == 400_000


def test_granting_to_an_unknown_username_is_refused(manager):
    grant = {"username": "nobody", "trophy": named("Octet").pk}
    assert "Nobody has that username" in manager.post(AWARDS + "add/", grant).text


def test_a_trophy_is_granted_by_username_only_once(manager, member):
    grant = {"username": " ADA ", "trophy": named("Octet").pk}
    manager.post(AWARDS + "add/", grant)
    assert "holds it already" in manager.post(AWARDS + "add/", grant).text
    assert "ada" in manager.get(f"{AWARDS}?trophy__id__exact={grant['trophy']}&revoked__exact=0").text
    assert LogEntry.objects.count() == 1


def test_granting_and_revoking_are_logged(manager, member):
    grant = {"username": " ADA ", "trophy": named("Octet").pk}
    manager.post(AWARDS + "add/", grant)
    manager.post(AWARDS, {"action": "revoke", "_selected_action": member.awards.get().pk})
    assert member.awards.get().revoked
    assert [entry.object_repr for entry in LogEntry.objects.all()] == ["Octet for ada"] * 2


@pytest.mark.parametrize("model", ["accounts/user", "accounts/player", "games/run", "rankings/entry", "auth/group"])
def test_trophy_managers_can_open_nothing_else(manager, model):
    assert manager.get(f"/admin/{model}/").status_code == 403


@pytest.mark.both_databases
def test_migrating_again_leaves_what_staff_changed(db):
    Trophy.objects.filter(name="Octet").update(name="Eight", threshold=7)
    call_command("migrate", verbosity=0)
    assert (Trophy.objects.count(), named("Eight").threshold) == (30, 7)


def scorer(points):
    act(start(player := Player.objects.create(), cells="4 4 . .", score=points - 8), "L")
    return player


def edit(manager, trophy, **fields):
    form = {**FORM, "name": trophy.name, "measure": trophy.measure, "threshold": trophy.threshold, **fields}
    answer = manager.post(f"{TROPHIES}{trophy.pk}/change/", form)
    work()
    return answer.text


def test_a_mistyped_threshold_says_how_many_would_get_it_and_waits_for_a_yes_to_that_threshold(manager):
    trophy, _ = named("Score master"), [scorer(points) for points in (8, 60, 100)]
    assert "go to 2 players" in edit(manager, trophy, threshold=50)
    assert "go to 3 players" in edit(manager, trophy, threshold=5, confirmed="score:50")
    assert (named("Score master").threshold, trophy.awards.count()) == (40_000, 0)
    edit(manager, trophy, threshold=50, confirmed="score:50")
    assert trophy.awards.count() == 2


def test_a_new_trophy_asks_before_it_is_given_out(manager):
    scorer(1000)
    assert "go to 1 player " in manager.post(TROPHIES + "add/", FORM).text


def test_a_held_trophys_new_measure_asks_first(manager):
    scorer(1000)
    assert "stays with the 1 player" in edit(manager, named("On the scoreboard"), measure="merges")


def test_a_harmless_edit_of_a_trophy_does_not_ask(manager):
    scorer(1000)
    edit(manager, named("On the scoreboard"), name="Renamed", threshold=5000)
    assert named("Renamed").threshold == 5000


def test_a_large_crowds_count_is_an_estimate_and_says_so(db, monkeypatch):
    monkeypatch.setattr(qualifying, "MOST_COUNTED", 2)
    for _ in range(5):
        scorer(100)
    assert str(qualifying.newcomers(Trophy(measure="score", threshold=50))) == "about 5 players"


def test_withdrawing_asks_spares_those_who_qualify_and_bars_nobody(manager):
    trophy, weak, strong, cheat = named("Score master"), scorer(60), scorer(40_000), scorer(60)
    edit(manager, trophy, threshold=50, confirmed="score:50")
    edit(manager, trophy, threshold=40_000)
    cheat.awards.update(revoked=True)
    action = {"action": "withdraw", "_selected_action": trophy.pk}
    assert "1 player loses it" in manager.post(TROPHIES, action).text
    for words in ("Withdrawn from 1 player.", "Withdrawn from 0 players."):
        assert words in manager.post(TROPHIES, {**action, "confirmed": "yes"}, follow=True).text
    assert dict(trophy.awards.values_list("player", "revoked")) == {strong.pk: False, cheat.pk: True}
    act(start(weak, cells="4 4 . .", score=40_000), "L")
    assert weak.awards.held().filter(trophy=trophy).exists()


def test_a_collection_withdrawn_with_the_trophy_that_completed_it_goes_too(manager, guest):
    Award.objects.bulk_create(Award(player=guest, trophy=trophy) for trophy in Trophy.objects.all())
    journey, octet = named("A journey in numbers"), named("Octet")
    for chosen, left in [([journey], 30), ([journey, octet], 28)]:
        manager.post(TROPHIES, {"action": "withdraw", "_selected_action": [t.pk for t in chosen], "confirmed": "yes"})
        assert guest.awards.count() == left


def test_the_grant_form_marks_retired_trophies(manager):
    Trophy.objects.filter(name="Octet").update(active=False)
    assert manager.get(AWARDS + "add/").text.count("(retired)") == 1

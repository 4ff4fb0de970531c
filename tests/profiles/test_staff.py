"""What staff can see, and an admin that bad input or a deletion cannot break."""

import pytest
from django.contrib import admin
from django.contrib.admin.models import LogEntry

from accounts.models import Player, PlayerManager
from profiles import deleting
from rankings.models import Entry
from tests.helpers import at_once, make_member, play_out, start, work
from tests.rankings.helpers import list_score
from trophies.models import Award, Trophy

pytestmark = pytest.mark.django_db
ENTRIES, AWARDS = "/admin/rankings/entry/", "/admin/trophies/award/"
HUGE = ["9" * 15, "9" * 30, "-" + "9" * 30, "9" * 5000]


def lists(admin_client):
    apps = admin_client.get("/admin/").context["app_list"]
    return [(listed["admin_url"], listed["model"]) for app in apps for listed in app["models"]]


def test_staff_watch_a_hidden_score_and_others_cannot(admin_client, signed_in, rival):
    path = f"/rankings/replay/{play_out(start(rival)).pk}/"
    work()
    admin_client.post(ENTRIES, {"action": "hide", "_selected_action": Entry.objects.get().pk})
    assert path in admin_client.get(ENTRIES).text
    assert "only staff can watch" in admin_client.get(path).text
    assert signed_in.get(path).status_code == 404


def test_entries_show_and_filter_who_is_barred(admin_client, rival):
    list_score(make_member("bea", ranked=True), 100)
    admin_client.post(ENTRIES, {"action": "bar", "_selected_action": list_score(rival, 900).pk})
    assert admin_client.get(ENTRIES).text.count("Player barred") == 1
    assert admin_client.get(ENTRIES + "?player__barred__exact=1").context["cl"].result_count == 1


@pytest.mark.both_databases
def test_every_list_of_players_rows_finds_a_name_in_any_letter_case(admin_client):
    play_out(start(make_member("Ünal", ranked=True), "daily"))
    for name in [
        "accounts/player",
        "games/run",
        "rankings/entry",
        "trophies/award",
        "dailies/result",
        "dailies/streak",
    ]:
        assert admin_client.get(f"/admin/{name}/?q=ünal").context["cl"].result_count, name


@pytest.mark.slow
def test_no_filter_key_or_selection_breaks_a_list(transactional_db, admin_client):
    admin_client.raise_request_exception = False
    broken = []
    for path, model in lists(admin_client):
        fields = [field.name for field in model._meta.concrete_fields if field.is_relation or field.primary_key]
        for value in [*HUGE[:2], "x", ""]:
            names = ["q", "p", "o", *fields, *(f"{name}__in" for name in fields), "trophy__id__exact", "puzzle__gt"]
            answers = [admin_client.get(path, {name: value}) for name in names]
            answers += [admin_client.get(f"{path}{value}/{page}/") for page in ("change", "history", "delete")]
            for action in admin.site.get_model_admin(model).actions or ["delete_selected"]:
                answers.append(admin_client.post(path, {"action": action, "_selected_action": value}))
            broken += [answer.wsgi_request.get_full_path() for answer in answers if answer.status_code >= 500]
    assert broken == []


@pytest.mark.parametrize("path", [ENTRIES, AWARDS, "/admin/auth/group/"])
def test_a_selection_that_is_no_key_is_a_400(admin_client, path):
    answer = admin_client.post(path, {"action": "hide", "_selected_action": "x"})
    assert answer.status_code == 400
    assert "not a row of this list" in answer.text


@pytest.mark.both_databases
@pytest.mark.parametrize("key", ["x", HUGE[1], "", "99999"])
def test_saving_the_order_of_a_trophy_that_is_not_there_is_no_500(admin_client, key):
    form = {"_save": "1", "form-TOTAL_FORMS": 1, "form-INITIAL_FORMS": 1, "form-0-id": key, "form-0-order": 5}
    assert admin_client.post("/admin/trophies/trophy/", form).status_code in {200, 400}


@pytest.mark.both_databases
@pytest.mark.parametrize("number", HUGE, ids=lambda number: f"{number[:2]}x{len(number)}")
def test_a_huge_number_in_any_path_query_or_form_is_refused(client, rival, number):
    client.force_login(rival.user)
    ended, playing = play_out(start(rival, "daily")), start(rival)
    pages = [
        "/rankings/yours/?before={}",
        "/rankings/?page={}",
        "/rankings/daily/{}/",
        "/rankings/daily/?page={}",
        "/dailies/{}/",
        "/dailies/?month={}-01",
        "/stats/?page={}",
        "/api/v1/games/?page={}",
        "/api/v1/rankings/daily/{}/",
        "/api/v1/rankings/sprint/?page={}",
    ]
    statuses = {page: client.get(page.format(number)).status_code for page in pages}
    fields = {
        "mode": "daily",
        "moves": "L",
        "actions": "L",
        **dict.fromkeys(["puzzle", "revision", "move_count"], number),
    }
    forms = ["/dailies/{}/practice/", "/settings/tokens/{}/revoke/", "/play/daily/new/", "/api/v1/games/"]
    forms += [f"/games/{ended.pk}/try/", f"/games/{playing.pk}/moves/"]
    forms += [f"/api/v1/games/{playing.pk}/{route}/" for route in ("moves", "undo")]
    posted = {form: client.post(form.format(number), fields).status_code for form in forms}
    assert {page: status for page, status in statuses.items() if status not in {400, 404}} == {}
    assert {form: status for form, status in posted.items() if status >= 500} == {}


def edits(player):
    """Each thing that staff can do to a player's rows, as a path and its form."""
    entry, octet = list_score(player, 900), Trophy.objects.get(name="Octet")
    award = Award.objects.create(player=player, trophy=Trophy.objects.first())
    return {
        **{name: (ENTRIES, {"action": name, "_selected_action": entry.pk}) for name in ("hide", "verify_again", "bar")},
        "entry": (f"{ENTRIES}{entry.pk}/change/", {"hidden": "on"}),
        "revoke": (AWARDS, {"action": "revoke", "_selected_action": award.pk}),
        "award": (f"{AWARDS}{award.pk}/change/", {"revoked": "on"}),
        "grant": (f"{AWARDS}add/", {"username": str(player), "trophy": octet.pk}),
        "player": (f"/admin/accounts/player/{player.pk}/change/", {"barred": "on"}),
    }


EDITS = ["hide", "verify_again", "bar", "entry", "revoke", "award", "grant", "player"]


@pytest.mark.parametrize("name", EDITS)
def test_an_edit_whose_player_is_deleted_as_it_waits_for_the_lock_claims_nothing(
    admin_client, rival, monkeypatch, name
):
    path, form = edits(rival)[name]

    def delete_first(rows, player_id):
        monkeypatch.undo()
        deleting.delete(player_id)
        return rows.lock(player_id)

    monkeypatch.setattr(PlayerManager, "lock", delete_first)
    page = admin_client.post(path, form, follow=True).text
    assert any(words in page for words in ("was not saved", "were left out", "Revoked: 0"))
    assert not LogEntry.objects.exists()


def test_deleting_a_player_who_has_just_deleted_themselves_claims_nothing(admin_client, rival, monkeypatch):
    delete = deleting.delete
    monkeypatch.setattr(deleting, "delete", lambda player_id: [delete(player_id), delete(player_id)])
    page = admin_client.post(f"/admin/accounts/player/{rival.pk}/delete/", {"post": "yes"}, follow=True).text
    assert "was not saved" in page
    assert not LogEntry.objects.exists()


@pytest.mark.slow
def test_edits_that_race_a_deletion_give_no_500_and_leave_nothing_behind(transactional_db, admin_client):
    for turn, name in enumerate(EDITS * 3):
        player = make_member(f"p{turn}", ranked=True)
        edit = edits(player)[name]
        answer, deletion = at_once(lambda edit=edit: admin_client.post(*edit), lambda pk=player.pk: deleting.delete(pk))
        assert (getattr(answer, "status_code", answer), deletion) in {(200, True), (302, True)}, name
        assert not Player.objects.filter(pk=player.pk).exists()
    assert (Entry.objects.count(), Award.objects.count()) == (0, 0)

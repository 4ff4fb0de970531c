import pytest
from django.db import IntegrityError

from accounts.limits import address_of
from accounts.models import User
from tests.accounts.helpers import last_link, turn_on_mail
from tests.helpers import PASSWORD, make_member

pytestmark = pytest.mark.django_db


def sign_up(client, name, **fields):
    return client.post("/accounts/signup/", {"username": name, "password1": PASSWORD, **fields})


def signs_in(client, name, password):
    client.logout()
    return client.post("/accounts/login/", {"login": name, "password": password}).status_code == 302


def test_the_form_says_what_going_without_e_mail_costs(client, settings):
    turn_on_mail(settings)
    assert "a forgotten password cannot be reset" in client.get("/accounts/signup/").text


@pytest.mark.both_databases
@pytest.mark.parametrize(("taken", "wanted"), [("ada", "ADA"), ("Émile", "éMILE"), ("Дана", "дАНА"), ("ada", "ａｄａ")])
def test_two_names_that_differ_only_in_case_cannot_both_exist(client, taken, wanted):
    make_member(taken)
    assert "already exists" in sign_up(client, wanted, password1="another password").text
    assert signs_in(client, f" {wanted} ", PASSWORD)
    with pytest.raises(IntegrityError):
        User.objects.create_user(wanted)


@pytest.mark.parametrize("name", ["<b>x</b>", "two words", "x" * 41, "nul\0"])
def test_an_unfit_username_is_refused(client, name):
    assert "errorlist" in sign_up(client, name).text
    assert not User.objects.exists()


def test_a_password_can_be_changed(signed_in):
    new = {"password1": "a home corner", "password2": "a home corner"}
    signed_in.post("/accounts/password/change/", {"oldpassword": PASSWORD, **new})
    assert signs_in(signed_in, "ada", PASSWORD) is False
    assert signs_in(signed_in, "ada", "a home corner") is True


def test_a_forgotten_password_is_reset_by_e_mail(client, settings):
    turn_on_mail(settings)
    sign_up(client, "grace", email="grace@example.com")
    client.post(last_link())
    client.logout()
    client.post("/accounts/password/reset/", {"email": " Grace@Example.com "})
    form = client.get(last_link()).url
    client.post(form, {"password1": "a home corner", "password2": "a home corner"})
    assert signs_in(client, "grace", "a home corner")


@pytest.mark.parametrize(("path", "field"), [("/accounts/login/", "login"), ("/admin/login/", "username")])
def test_guessing_is_stopped_after_five_failures_on_either_sign_in_page(client, path, field):
    User.objects.create_superuser("boss", password=PASSWORD)
    for _ in range(5):
        client.post(path, {field: "boss", "password": "a guess"})
    assert "Too many failed sign-ins" in client.post(path, {field: "boss", "password": PASSWORD}).text


def test_staff_can_rename_a_player_and_set_their_password(admin_client, client, member, rival):
    url = f"/admin/accounts/user/{member.user_id}/"
    assert "taken" in admin_client.post(url + "change/", {"username": "RIVAL", "is_active": "on"}).text
    admin_client.post(url + "change/", {"username": "Lovelace", "is_active": "on"})
    admin_client.post(
        url + "password/", {"usable_password": "true", "password1": "new chain!", "password2": "new chain!"}
    )
    assert signs_in(client, "lovelace", "new chain!")


@pytest.mark.parametrize(
    ("proxies", "header", "address"),
    [
        (0, "192.0.2.1", "127.0.0.1"),
        (1, "192.0.2.9, 192.0.2.1", "192.0.2.1"),
        (2, "192.0.2.9, 192.0.2.1", "192.0.2.9"),
        (1, "", "127.0.0.1"),
        (1, "nonsense", "127.0.0.1"),
        (1, "2001:db8::7", "2001:db8::/64"),
    ],
)
def test_only_trusted_proxies_say_where_a_request_came_from(rf, settings, proxies, header, address):
    settings.TRUSTED_PROXIES = proxies
    assert address_of(rf.get("/", headers={"X-Forwarded-For": header})) == address


@pytest.mark.parametrize("limit", ["new guests", "new runs"])
def test_past_a_limit_the_answer_is_a_friendly_429(client, settings, limit):
    settings.RATE_LIMITS = {**settings.RATE_LIMITS, limit: (2, 60)}
    for _ in range(3):
        if limit == "new guests":
            client.cookies.clear()
        response = client.post("/play/classic/new/")
    assert (response.status_code, response["Retry-After"]) == (429, "60")
    assert f"Too many {limit}" in response.text


def test_a_classroom_behind_one_address_can_all_play_and_sign_up(client):
    for pupil in range(40):
        client.cookies.clear()
        assert client.post("/play/classic/new/").status_code == sign_up(client, f"pupil{pupil}").status_code == 302


def test_a_name_that_normalising_makes_too_long_is_refused(client):
    assert "at most 40 characters" in sign_up(client, "a" * 38 + "ﬃ").text


def test_a_form_sent_after_the_sign_in_has_expired_leads_to_no_dead_end(client):
    assert client.post("/settings/rankings/").url == "/accounts/login/"
    answer = client.get("/settings/tokens/")
    assert answer.status_code == 405
    assert answer["Allow"] == "POST"
    assert "Not a page" in answer.text

"""The privacy page, the download and deletion, each held to the models."""

import html
import json
import re
from pathlib import Path

import pytest
from django.apps import apps
from django.conf import settings
from django.db import connection

from accounts.models import Player, User
from accounts.sessions import cookie
from hosting.models import Site
from hosting.privacy import COOKIES, STORED
from tests.helpers import PASSWORD, work

LISTED = {label: key for kind in STORED for label, key in kind.models.items()}
OF_NOBODY = {
    "accounts.RefusedName",
    "auth.Group",
    "auth.Permission",
    "clubs.Club",
    "contenttypes.ContentType",
    "dailies.Puzzle",
    "dailies.Salt",
    "games.BotScores",
    "games.TaskRetry",
    "games.TicketKey",
    "games.TrustedTime",
    "hosting.Invitation",
    "hosting.Sheet",
    "hosting.Site",
    "rankings.Board",
    "rankings.Tally",
    "rooms.DeletedRoom",
    "server.SharedKey",
    "training.StudiedPosition",
    "trophies.Trophy",
}
SECRETS_AND_COPIES = {"sessions.Session", "rankings.Relisting"}
NEVER_WRITTEN = {"account.EmailConfirmation"}  # allauth signs its links instead.


def path_to_user(model):
    """The shortest lookup from a model's rows to a user; None if it has none."""
    queue, seen = [(model, [])], set()
    for here, path in queue:
        if here is User:
            return "__".join([*path, "pk"])
        if here not in seen:
            seen.add(here)
            queue += [(field.related_model, [*path, field.name]) for field in here._meta.fields if field.is_relation]
    return None


def rows_of(user):
    """For each listed model, the keys of the user's rows."""
    paths = {model: path_to_user(model) for model in map(apps.get_model, LISTED)}
    return {
        model: list(model.objects.filter(**{path: user.pk}).values_list("pk", flat=True))
        for model, path in paths.items()
        if path
    }


def test_every_model_is_on_the_page_unless_it_leads_to_nobody():
    assert {model._meta.label for model in apps.get_models()} == LISTED.keys() | OF_NOBODY | NEVER_WRITTEN
    assert [label for label in OF_NOBODY if path_to_user(apps.get_model(label))] == []


def test_every_listed_model_is_in_the_download(client, veteran):
    assert [model for model, rows in rows_of(veteran.user).items() if not rows] == [], "Give the veteran one."
    client.force_login(veteran.user)
    text = client.get("/settings/data.json").getvalue().decode()
    data = json.loads(text)
    assert {label for label, key in LISTED.items() if not data.get(key)} == SECRETS_AND_COPIES
    assert {field.name for field in User._meta.fields} - set(data["account"]) == {
        "id",
        "password",
        "folded_name",
        "look",
    }
    assert {field.attname for field in Player._meta.fields} == set(data["player"])
    assert data["reports_about_you"]
    assert "A secret note" not in text


def test_deletion_leaves_no_row_and_no_name_in_any_table(client, veteran):
    before = rows_of(veteran.user)
    client.force_login(veteran.user)
    client.post("/settings/delete-account/", {"confirmed": "yes", "password": PASSWORD})
    work()
    assert [model for model, keys in before.items() if model.objects.filter(pk__in=keys).exists()] == []
    assert [model for model in apps.get_models() if "zebedee" in str(list(model.objects.values())).lower()] == []


@pytest.mark.django_db
def test_the_page_shows_every_kind_and_the_staffs_additions(client):
    Site.objects.create(privacy_additions="Logs are kept <one> week.")
    page = client.get("/privacy/").text
    assert all(str(kind.words) in html.unescape(page) for kind in STORED)
    assert "Logs are kept &lt;one&gt; week." in page
    assert "after 180 days without play" in page


@pytest.mark.both_databases
@pytest.mark.django_db
def test_the_page_tells_of_the_copies_before_upgrades_only_where_they_are_made(client):
    assert ("keeps the last two copies" in client.get("/privacy/").text) is (connection.vendor == "sqlite")


def test_the_page_names_every_cookie(client, member):
    client.get("/accounts/login/")
    client.post("/accounts/login/", {"login": "ada", "password": PASSWORD})
    client.post("/settings/language/", {"language": "ja"})
    by_server = {*client.cookies, cookie.OWNER_COOKIE, cookie.FORGET_COOKIE}
    scripts = "".join(path.read_text() for path in Path(settings.ASSETS_DIR, "static/js").rglob("*.js"))
    by_scripts = set(re.findall(r"document\.cookie = .(\w+)=", scripts))
    assert {name.format(spare=cookie.spare_cookie()) for name in COOKIES} == by_server | by_scripts

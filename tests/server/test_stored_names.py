"""Names that release 1.1.0 stored still mean the same, wherever the code has moved."""

import inspect
import json
import sqlite3
from base64 import b64decode
from contextlib import closing
from uuid import UUID

import pytest
from django.contrib.auth.models import Permission
from django.contrib.sessions.models import Session

from accounts.models import Player, User
from accounts.sessions import cookie
from config.celery import app
from games.tickets import Ticket
from hosting import sheets
from hosting.models import Sheet
from server import tasks
from tests.unfinished import FILES, KNOWN, QUEUED, REMOVED_TASK, SECRET_KEY

MESSAGES = {message["headers"]["task"]: message for message in map(json.loads, QUEUED.values())}


@pytest.fixture(autouse=True)
def _same_key(settings):
    settings.SECRET_KEY = SECRET_KEY


@pytest.fixture(scope="module")
def stored():
    with closing(sqlite3.connect(":memory:")) as database:
        database.executescript(FILES["database.sql"].decode())
        yield lambda query, *values: database.execute(query, values).fetchall()


@pytest.fixture(scope="module")
def registered():
    app.autodiscover_tasks(force=True)
    return {name: task for name, task in app.tasks.items() if not name.startswith("celery.")}


@pytest.mark.parametrize("name", sorted(MESSAGES.keys() - {REMOVED_TASK}))
def test_a_queued_message_finds_a_task_that_takes_its_arguments(registered, name):
    arguments, keywords, _ = json.loads(b64decode(MESSAGES[name]["body"]))
    inspect.signature(registered[name].run).bind(*arguments, **keywords)


def test_a_queued_review_finds_the_task_that_it_links_to(registered):
    (link,) = json.loads(b64decode(MESSAGES["games.tasks.review"]["body"]))[2]["callbacks"]
    assert link["task"] in registered


def test_every_route_and_every_timetable_entry_names_a_task(registered, settings):
    named = {*settings.CELERY_TASK_ROUTES, *(entry["task"] for entry in app.conf.beat_schedule.values())}
    assert named <= registered.keys()


def test_a_stored_retry_belongs_to_a_backlog(stored):
    ((task,),) = stored("SELECT task FROM games_setback WHERE task != ?", REMOVED_TASK)
    assert task in {backlog.task.name for backlog in tasks.backlogs()}


def test_a_ticket_is_still_good(db):
    ticket = KNOWN["tickets"][0]
    assert Ticket.read(ticket["signed"], Player(pk=1), UUID(ticket["id"])).seed == ticket["seed"]


def test_a_slip_has_the_same_first_password():
    assert sheets.first_password(Sheet(id=UUID(KNOWN["sheet"])), 0) == KNOWN["slips"][0][1]


def test_a_session_is_still_signed_in(db, client, stored):
    key = KNOWN["cookies"]["sessionid"]
    ((data, expiry),) = stored("SELECT session_data, expire_date FROM django_session WHERE session_key = ?", key)
    ((user, password),) = stored("SELECT id, password FROM accounts_user WHERE username = 'Adá'")
    Session.objects.create(session_key=key, session_data=data, expire_date=f"{expiry}Z")
    Player.objects.create(pk=1, user=User.objects.create(pk=user, username="Adá", password=password))
    client.cookies["sessionid"] = key
    assert client.get("/help/").wsgi_request.user.username == "Adá"


def test_the_spare_session_cookie_has_the_same_name():
    assert cookie.spare_cookie.__wrapped__() in KNOWN["cookies"]


def test_every_permission_is_still_there(db, stored):
    then = stored(
        """SELECT app_label, model, codename FROM auth_permission
        JOIN django_content_type ON django_content_type.id = content_type_id WHERE model NOT LIKE 'export%'"""
    )
    now = Permission.objects.values_list("content_type__app_label", "content_type__model", "codename")
    renamed = {"setback": "taskretry", "yardstick": "botscores"}
    expected = {(app, renamed.get(model, model), name.replace("yardstick", "botscores")) for app, model, name in then}
    assert expected <= set(now)

"""No text is left unmarked: on any route, or in any branch of a template that a walk would not reach."""

import re
from copy import deepcopy

import pytest
from django.conf import settings
from django.db import transaction
from django.template import base
from django.test import Client

from tests.languages import pseudo, sample_site

TAGS = re.compile(
    r"\{% blocktranslate.*?endblocktranslate %\}|\{% block \w+_class.*?endblock %\}|\{[%{#].*?[%}#]\}", re.S
)


def test_no_template_holds_a_bare_text():
    folder = settings.ASSETS_DIR / "templates"
    sources = {path: path.read_text() for path in folder.rglob("*.*") if not path.is_relative_to(folder / "admin")}
    found = {path.name: pseudo.unmarked(TAGS.sub("x", source)) for path, source in sources.items()}
    assert len(found) > 100
    assert {name: texts for name, texts in found.items() if texts} == {}


def test_the_pseudo_language_is_longer_and_tells_marked_from_unmarked():
    text = 'You made <a href="%(url)s">%(tile)s</a> today'
    assert len(pseudo.stretched("Keep playing")) >= 1.4 * len("Keep playing")
    assert pseudo.unmarked(f'<p title="Bare">{pseudo.stretched(text) % {"url": "/a/", "tile": 8}}</p>') == {"Bare"}


@pytest.fixture
def bare_fractions(monkeypatch):
    """Where a template writes a fraction with no filter, which in an attribute would get the language's comma."""
    found, render = set(), base.render_value_in_context

    def watch(value, context):
        if isinstance(value, float) and context.use_l10n is not False:
            found.add(context.render_context.template.name)
        return render(value, context)

    monkeypatch.setattr(base, "render_value_in_context", watch)
    return found


def tried(client, method, address):
    """The answer to a request that is then undone, with the notices that it left."""
    cookies = deepcopy(client.cookies)
    with transaction.atomic():
        answer = client.generic(method, address, headers={"Accept": "text/html"})
        transaction.set_rollback(True)
    client.cookies = cookies
    readable = re.match("text/(html|plain)", answer.get("Content-Type", "")) and "Content-Disposition" not in answer
    return (answer.text if readable else "") + " ".join(map(str, getattr(answer.wsgi_request, "_messages", [])))


@pytest.mark.slow
@pytest.mark.parametrize("signed_in", [True, False])
def test_a_walk_over_every_route_finds_no_unmarked_text(db, pseudo_language, bare_fractions, signed_in):
    player, values = sample_site.populate()
    client, found = Client(headers={"Accept-Language": pseudo.CODE}), {}
    if signed_in:
        client.force_login(player.user)
    addresses = list(sample_site.addresses(values))
    for address in addresses:
        for method in ("GET",) if address.startswith("/api/") else ("GET", "POST"):
            found |= dict.fromkeys(pseudo.unmarked(tried(client, method, address)), address)
    assert len(addresses) > 150
    assert (found, bare_fractions) == ({}, set())

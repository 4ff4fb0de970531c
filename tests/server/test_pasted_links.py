"""Links with the rest of a sentence stuck to them."""

import pytest

from dailies.models import ShareLink
from hosting.models import Invitation
from tests.clubs.helpers import challenge_of, club_of, scored

ENDINGS = [".", ")", "。", ").", ",", "!", "”", "»", "）です", "をどうぞ", " thanks"]


@pytest.fixture
def links(rival):
    run = scored(rival, "sprint", 900)
    return {
        "club": club_of(rival).invite_path,
        "invitation": Invitation.objects.create(label="7B", key="ends-in_a-dash-").get_absolute_url(),
        "challenge": challenge_of(run).get_absolute_url(),
        "result": ShareLink.objects.create(run=run).get_absolute_url(),
    }


@pytest.mark.parametrize("slash", ["/", ""])
@pytest.mark.parametrize("kind", ["club", "invitation", "challenge", "result"])
def test_a_link_with_punctuation_after_it_leads_to_its_page(client, links, kind, slash):
    for ending in ENDINGS:
        assert client.get(links[kind].removesuffix("/") + slash + ending).get("Location") == links[kind], ending


@pytest.mark.parametrize("page", ["/", "/play/daily/", "/players/rival/"])
def test_other_shared_addresses_do_too(client, rival, page):
    assert client.get(f"{page})", follow=True).redirect_chain[-1][0] == page


def test_a_visitor_to_a_members_only_site_still_reaches_the_invite(client, links, settings):
    settings.MEMBERS_ONLY, settings.SIGNUP = True, "invite"
    assert "Sign up and join" in client.get(f"{links['club']}。", follow=True).text


@pytest.mark.parametrize(
    "path", ["/.env", "/help.php", "/日本", "/nowhere/)", "/players/rival./", "/clubs/join/dead/)", "/api/v1/me/)"]
)
def test_an_address_that_is_wrong_in_another_way_is_not_found(client, rival, path):
    assert client.get(path, follow=True).status_code == 404


def test_the_redirect_stays_on_the_site(db, client):
    assert client.get("/", PATH_INFO="//example.org/)").status_code == 404


@pytest.mark.parametrize("pasted", ["{}).", "(http://testserver{})", "{}。"])
def test_the_api_joins_a_club_by_such_a_link(signed_in, links, pasted):
    assert signed_in.post("/api/v1/clubs/join/", {"invite": pasted.format(links["club"])}).status_code == 200

"""The requests that the API page offers."""

from itertools import count

import pytest

from games import runs


@pytest.fixture
def offered(client, db):
    """The example bodies of each call that takes one."""
    paths = client.get("/api/v1/schema/", headers={"Accept": "application/json"}).json()["paths"]
    return {
        (method, path.removeprefix("/api/v1/")): call["requestBody"]["content"]
        for path, calls in paths.items()
        for method, call in calls.items()
        if "requestBody" in call
    }


def test_every_prefilled_request_works_as_shown(client, member, offered, monkeypatch):
    client.force_login(member.user)
    monkeypatch.setattr(runs, "new_seed", count(7).__next__)
    order = [("post", "games/"), ("post", "games/{run_id}/moves/"), ("post", "games/{run_id}/undo/"), ("patch", "me/")]
    order += [("post", "clubs/"), ("post", "rooms/")]
    need_pasting = {("post", "clubs/join/"), ("post", "challenges/"), ("post", "challenges/{key}/play/")}
    need_pasting |= {("post", "rooms/{code}/join/"), ("post", "imports/")}
    assert set(offered) - set(order) == need_pasting
    answers = []
    for method, path in order:
        for kind, content in offered[method, path].items():
            for example in content["examples"].values():
                url = "/api/v1/" + path.format(run_id=answers[0].json()["id"] if answers else "")
                answers.append(getattr(client, method)(url, example["value"], content_type=kind))
    assert [answer.status_code for answer in answers] == [201, 201, 201, 200, 200, 200, 201, 201, 201]


def test_the_page_explains_revision_and_cells(client, db):
    page = client.get("/api/docs/").text
    assert "row by row" in page
    assert "moves and Undos the run has accepted" in page

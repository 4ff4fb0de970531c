import pytest
from django.test import Client

from accounts.models import Player, Token
from tests.dailies.days import on_day
from tests.helpers import LAST_MOVE, legal_moves, start, vectors

pytestmark = pytest.mark.django_db
RUN_FIELDS = "id mode size seed cells score move_count revision status locked assisted ranked practice puzzle"


def post(client, path, **body):
    return client.post(f"/api/v1/{path}", body, content_type="application/json")


def patch_me(client, **body):
    return client.patch("/api/v1/me/", body, content_type="application/json")


def test_a_visitor_starts_a_run_on_the_servers_own_seed_and_becomes_a_guest(client):
    assert client.get("/api/v1/me/").status_code == 401
    response = post(client, "games/", mode=" Classic ", seed=7)
    assert (response.status_code, set(RUN_FIELDS.split()) - set(response.json())) == (201, set())
    assert response.json()["seed"] != 7
    assert client.get("/api/v1/me/").json()["username"] is None
    assert [run["id"] for run in client.get("/api/v1/games/").json()["results"]] == [response.json()["id"]]


def test_a_whole_game_is_played_undone_finished_and_recorded(signed_in, member):
    game = vectors("games")[0]
    path, moves = f"games/{start(member, seed=game['record']['seed']).pk}/", game["record"]["moves"]
    assert post(signed_in, path + "finish/").status_code == 409
    assert post(signed_in, path + "moves/", revision=0, moves=moves.lower() + " LURD").json()["locked"]
    assert post(signed_in, path + "undo/", revision=len(moves)).json()["assisted"]
    post(signed_in, path + "moves/", revision=len(moves) + 1, moves=moves[-1])
    run = post(signed_in, path + "finish/").json()
    assert (run["status"], run["cells"], run["revision"]) == ("finished", game["result"]["cells"], len(moves) + 2)
    assert signed_in.get(f"/api/v1/{path}record/").json() == game["record"]
    me = signed_in.get("/api/v1/me/").json()
    assert (me["bests"]["classic"], me["bests"]["classic_assisted"]) == (None, game["result"]["score"])
    assert me["stats"]["4"] == {"started": 1, "finished": 1, "merges": game["result"]["merges"]}


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        ({"revision": 0, "moves": "LZ"}, 400, "Move 2 is 'Z'"),
        ({"revision": 0, "moves": "L" * 1001}, 400, "at most 1,000"),
        ({"moves": "L"}, 400, "revision: This field is required"),
        ({"revision": 4, "moves": "L"}, 409, "stale"),
        ("[]", 400, "Expected a dictionary"),
        ("null", 400, "No data"),
        ('{"revision": 0', 400, "JSON parse error"),
        ("[" * 50_000, 400, "nested too deeply"),
        (" " * 70_000, 413, "at most 64 KiB"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_request_names_its_cause_and_changes_nothing(signed_in, member, body, status, cause):
    response = signed_in.post(f"/api/v1/games/{start(member).pk}/moves/", body, content_type="application/json")
    assert (response.status_code, member.runs.get().revision) == (status, 0)
    assert cause in response.json()["detail"]


def test_json_with_a_byte_order_mark_is_read(client):
    body = '{"mode": "sprint"}\r\n'.encode("utf-8-sig")
    assert client.post("/api/v1/games/", body, content_type="application/json").status_code == 201


def test_the_daily_is_made_once(client):
    with on_day(3):
        first, second = (post(client, "games/", mode="daily") for _ in range(2))
        assert (first.status_code, second.status_code, second.json()["puzzle"]) == (201, 200, 3)


def test_the_daily_refuses_undo(client):
    with on_day(3):
        path = f"games/{post(client, 'games/', mode='daily').json()['id']}/"
        revision = post(client, path + "moves/", revision=0, moves="LURD").json()["revision"]
        assert post(client, path + "undo/", revision=revision).json()["detail"] == "Daily has no Undo."


def test_a_finished_daily_shows_its_result(client):
    with on_day(3):
        assert client.get("/api/v1/dailies/today/").json()["result"] is None
        path = f"games/{post(client, 'games/', mode='daily').json()['id']}/"
        post(client, path + "moves/", revision=0, moves="LURD")
        ended = post(client, path + "finish/").json()
        today = client.get("/api/v1/dailies/today/").json()
        assert (today["number"], today["date"], today["result"]) == (3, "2026-11-03", ended)
        assert client.get("/api/v1/me/").json()["streak"] == 1
        assert post(client, "games/", mode="daily", practice=True).json()["practice"]


def test_me_changes_the_zone_and_the_opt_in(signed_in):
    me = patch_me(signed_in, time_zone="Asia/Calcutta", rankings_opt_in=True).json()
    assert me["time_zone"] == "Asia/Calcutta"
    assert me["rankings_opt_in"] is True


def test_a_bad_zone_leaves_me_unchanged(signed_in):
    me = patch_me(signed_in, time_zone="Asia/Calcutta", rankings_opt_in=True).json()
    assert "keeping Asia/Calcutta" in patch_me(signed_in, time_zone="Nowhere", rankings_opt_in=False).json()["detail"]
    assert signed_in.get("/api/v1/me/").json() == me


def test_a_guest_cannot_opt_in_to_the_rankings(db):
    assert "Guests cannot" in patch_me(Client(), rankings_opt_in=True).json()["detail"]


def test_trophies_come_with_their_progress(signed_in, member):
    post(signed_in, f"games/{start(member, cells=LAST_MOVE).pk}/moves/", revision=0, moves="L")
    found = {trophy["name"]: trophy for trophy in signed_in.get("/api/v1/trophies/").json()}
    assert len(found) == 30
    assert found["2048 master"]["earned"] is True
    assert found["2048 master"]["progress"] == 1
    assert found["Beyond the goal"]["earned"] is False
    assert found["Beyond the goal"]["progress"] == 0.5


def test_a_session_needs_csrf_even_for_a_guest():
    client = Client(enforce_csrf_checks=True)
    assert post(client, "games/", mode="classic").status_code == 403
    assert not Player.objects.exists()
    client.get("/")
    client.defaults["HTTP_X_CSRFTOKEN"] = client.cookies["csrftoken"].value
    assert post(client, "games/", mode="classic").status_code == 201


def test_a_tokens_secret_is_neither_stored_nor_shown_again(signed_in):
    secret = signed_in.post("/settings/tokens/", {"name": "My bot"}).context["secret"]
    assert secret not in signed_in.get("/settings/").text + str(list(Token.objects.values()))


def test_a_token_works_until_it_is_revoked(signed_in):
    secret = signed_in.post("/settings/tokens/", {"name": "My bot"}).context["secret"]
    for scheme in ("Bearer", "token"):
        bot = Client(enforce_csrf_checks=True, headers={"Authorization": f"{scheme} {secret}"})
        assert post(bot, "games/", mode="classic").status_code == 201
    signed_in.post(f"/settings/tokens/{Token.objects.get().pk}/revoke/")
    assert bot.get("/api/v1/me/").status_code == 401


def test_fast_play_meets_no_throttle_but_a_flood_does(signed_in, member, settings):
    run = start(member, "relaxed")
    for revision, direction in enumerate(legal_moves(run, 150)):
        assert post(signed_in, f"games/{run.pk}/moves/", revision=revision, moves=direction).status_code == 200
    assert settings.RATE_LIMITS["API requests"] >= (60 * 60, 60)
    settings.RATE_LIMITS = {**settings.RATE_LIMITS, "API requests": (150, 60)}
    assert signed_in.get("/api/v1/me/").status_code == 429


def test_a_form_that_patches_one_field_leaves_the_other_alone(client, rival):
    client.force_login(rival.user)
    me = client.patch("/api/v1/me/", "time_zone=Asia/Tokyo", "application/x-www-form-urlencoded").json()
    assert me["time_zone"] == "Asia/Tokyo"
    assert me["rankings_opt_in"] is True


def test_a_barred_players_run_says_why_it_does_not_rank(client, rival):
    Player.objects.update(barred=True)
    client.force_login(rival.user)
    run = post(client, "games/", mode="classic").json()
    assert run["ranked"] is False
    assert "barred" in run["unranked_reason"]


def test_an_expired_daily_is_discarded_everywhere_before_the_rollover_runs(client, member):
    with on_day(2):
        run = start(member, "daily", move_count=20)
    with on_day(9):
        client.force_login(member.user)
        assert client.get(f"/api/v1/games/{run.pk}/").json()["status"] == "discarded"
        assert "is waiting" not in client.get("/").text
        assert client.get(f"/games/{run.pk}/replay/").status_code == 200

"""Importing on the page and in the API, and what an imported game is and is not."""

import json
import re
import tracemalloc
from dataclasses import replace

import pytest
from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart
from django.urls import reverse

from accounts.models import Player, Token
from coach.imports import storing
from games import formats, log
from games.engine import replay
from games.formats import verse
from games.models import BotScores, Import, Run
from hosting import csv_export, usage
from profiles import deleting, export, guest_merge
from rankings import records
from tests.coach.reports import FAULTS, reviewed
from tests.formats.samples import andstatus_objects, as_andstatus, boards, imported, joined, played, with_own_tiles
from tests.helpers import board, markup, play_out, start
from tests.play.journal import send
from trophies import awarding

pytestmark = pytest.mark.django_db
GAME = with_own_tiles(played(), 250)
TEXT = verse.write(GAME)


def upload(client, data, path="/import/"):
    return client.post(path, {"file": SimpleUploadedFile("game.vrs", data)})


def send_body(client, text, query="", content_type="text/plain", **options):
    return client.generic("POST", f"/api/v1/imports/{query}", text.encode(), content_type, **options)


def test_a_visitor_uploads_a_file_and_lands_on_its_replay(client):
    response = upload(client, TEXT.encode("latin-1"))
    run = Run.objects.get()
    assert response.url == f"/games/{run.pk}/replay/"
    assert log.record_of(run) == GAME
    assert client.get(response.url).context["record"] == GAME.as_json()


def test_a_pasted_game_may_be_larger_than_other_requests(client):
    text = as_andstatus(GAME)
    assert len(text) > 64 * 1024
    client.post("/import/", {"text": text})
    assert Run.objects.get().state == replay(GAME)


def test_a_refused_paste_is_shown_again_as_it_was_written(client):
    assert ">こんにちは🎉</textarea>" in client.post("/import/", {"text": "こんにちは🎉"}).text


def test_the_form_is_refused_without_its_csrf_token():
    client = Client(enforce_csrf_checks=True)
    token = client.get("/import/").context["csrf_token"]
    assert client.post("/import/", {"text": TEXT}).status_code == 403
    assert client.post("/import/", {"text": TEXT, "csrfmiddlewaretoken": str(token)}).status_code == 302


@pytest.mark.slow
@pytest.mark.parametrize(("field", "copies"), [("text", 2), ("file", 1)])
def test_a_large_game_is_copied_no_more_than_django_needs_to_read_the_form(client, field, copies):
    long = with_own_tiles(played(mode="relaxed", most=2500))
    header, *turns = andstatus_objects(long)
    text = joined([header, *(turn | {"padding": "a" * 7000} for turn in turns)]).replace('"note":""', '"note":"🎉"')
    body = encode_multipart(BOUNDARY, {field: text if field == "text" else SimpleUploadedFile("game", text.encode())})
    upload(client, TEXT.encode())  # Loads what only the first import needs.
    tracemalloc.start()
    try:
        client.generic("POST", "/import/", body, MULTIPART_CONTENT)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert log.record_of(Run.objects.get(mode="relaxed")).tiles == long.tiles
    # The test client makes one copy. The game's first 4 MiB are joined, and an upload's buffer has room to spare.
    assert peak < (1 + copies) * len(body) + (12 << 20)


def test_a_downloaded_record_is_imported_as_it_was(signed_in, member):
    run = play_out(start(member, "daily"))
    upload(signed_in, signed_in.get(f"/games/{run.pk}/record.json").content)
    assert log.record_of(member.runs.imported().get()) == replace(log.record_of(run), mode="sprint")


def test_the_same_file_twice_is_stored_once(client):
    assert upload(client, TEXT.encode()).url == upload(client, TEXT.encode("utf-16")).url
    assert Run.objects.count() == 1


@pytest.mark.parametrize(
    ("text", "cause"), [("", "Choose a file"), (TEXT[:12], "has no moves"), (TEXT[:-1], "cut short"), ("<b>", "web")]
)
def test_a_refused_game_stores_nothing_and_stays_in_the_form(client, text, cause):
    response = client.post("/import/", {"text": text})
    assert cause in str(response.context["error"])
    assert response.context["text"] == text
    assert not Player.objects.exists()


def test_what_came_before_a_cut_is_imported_on_request(client):
    response = upload(client, TEXT[:43].encode())
    assert "Import it up to move 10" in markup(response)
    client.post("/import/", {"text": response.context["offer_json"]})
    assert log.record_of(Run.objects.get()) == GAME.first(10)


@pytest.mark.parametrize("content_type", ["text/plain", "application/json", "application/x-www-form-urlencoded", ""])
def test_the_api_takes_the_body_as_the_file(client, member, content_type):
    headers = {"Authorization": f"Bearer {Token.issue(member, 'bot')}"}
    response = send_body(client, TEXT, content_type=content_type, headers=headers)
    assert response.status_code == 201
    assert response.json()["kind"] == "imported"
    assert client.get(f"/api/v1/games/{response.json()['id']}/record/", headers=headers).json() == GAME.as_json()


def test_the_api_answers_200_to_a_game_that_it_has(client):
    send_body(client, TEXT)
    assert upload(client, TEXT.encode(), "/api/v1/imports/").status_code == 200


def test_the_api_offers_what_came_before_a_cut(client):
    assert send_body(client, TEXT[:43]).json() == {"detail": "The game is cut short at move 11.", "usable_moves": 10}
    assert send_body(client, TEXT[:43], "?partial=true").json()["move_count"] == 10


@pytest.mark.parametrize("path", ["/import/", "/api/v1/imports/"])
def test_a_file_past_the_limit_is_refused_unread(client, path):
    length = str(formats.MAX_FILE_BYTES + (1 << 20))
    response = client.generic("POST", path, b"-", "multipart/form-data; boundary=x", CONTENT_LENGTH=length)
    assert response.status_code == 413
    assert "64 MiB" in response.text


def test_a_player_keeps_only_so_many(signed_in, member, monkeypatch):
    monkeypatch.setattr(storing, "MOST_GAMES", 1)
    imported(member, GAME.first(3))
    assert "Delete one to make room" in upload(signed_in, TEXT.encode()).text


def test_refused_files_count_toward_the_rate_limit(client, settings):
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"imports": (1, 600)}
    upload(client, b"junk")
    assert upload(client, TEXT.encode()).status_code == 429


def test_an_import_keeps_its_playing_time_and_splits(signed_in, member):
    run = imported(member, GAME)
    made_256 = next(move for move, cells in enumerate(boards(GAME)) if 256 in cells)
    assert run.play_time == 250 * len(GAME.moves)
    assert run.splits[0] == [256, 250 * made_256]
    assert "Playing time" in signed_in.get(run.get_absolute_url()).text


def test_a_game_with_many_times_missing_shows_none(member):
    assert imported(member, replace(GAME.first(3), times=(None, None, 9))).play_time is None


def rows_outside_runs():
    models = [model for model in apps.get_models() if model._meta.app_label != "games"]
    return {model._meta.label: list(model.objects.order_by("pk").values()) for model in models}


def test_an_import_changes_no_best_statistic_trophy_club_or_ranking(rival):
    records.rebuild(rival)
    before = rows_outside_runs()
    imported(rival, GAME)
    assert rows_outside_runs() == before
    assert awarding.settle([rival.pk]) == []
    assert usage.recent_days()[-1].runs == 0


def test_counting_a_players_records_again_leaves_imports_out(member):
    imported(member, GAME)
    records.rebuild(member)
    assert records.bests_of(member)["classic"] is None


def test_it_cannot_be_made_a_challenge(signed_in, member):
    run = imported(member, played())
    assert signed_in.post("/api/v1/challenges/", {"run": run.pk}).status_code == 409


@pytest.mark.parametrize(("method", "name"), [("post", "share-link"), ("get", "picture"), ("get", "ladder")])
def test_it_has_no_share_link_picture_or_bots(signed_in, member, method, name):
    run = imported(member, played(mode="sprint"))
    assert getattr(signed_in, method)(reverse(name, args=[run.pk])).status_code == 404


def test_its_seed_opens_no_bots_line(signed_in, member):
    run = imported(member, played(mode="sprint"))
    BotScores.objects.create(seed=run.seed, lines=[{"bot": "par", "score": 0, "moves": ""}])
    assert signed_in.get(f"/games/{run.pk}/bots/par/").status_code == 404


def test_it_cannot_be_played_on(signed_in, member):
    run = imported(member, GAME.first(3))
    assert "cannot be played on" in send(signed_in, run.pk, 3, "LURD").text
    assert signed_in.get(f"/games/{run.pk}/").url == f"/games/{run.pk}/replay/"
    assert member.runs.count() == 1


def test_only_its_owner_sees_or_deletes_it(signed_in, rival):
    run = imported(rival, GAME)
    assert not signed_in.get("/import/").context["runs"]
    assert signed_in.get(run.get_absolute_url()).status_code == 404
    assert signed_in.get(f"/rankings/replay/{run.pk}/").status_code == 404
    assert signed_in.delete(f"/api/v1/imports/{run.pk}/").status_code == 404


def test_its_review_makes_drills_which_are_deleted_with_it(signed_in, member):
    run = reviewed(member, FAULTS[:3], run=imported(member, GAME))
    assert member.drills.exists()
    for _twice in range(2):
        assert signed_in.post(f"/games/{run.pk}/delete/").url == "/import/"
    assert not member.drills.exists()
    assert not Import.objects.exists()


def test_try_from_here_deals_it_fresh_tiles_without_javascript(signed_in, member):
    page = signed_in.get(imported(member, GAME).get_absolute_url(), {"move": 20}).text
    action, form = re.search(r'id="try"[^>]* action="(.+?)"(.*?)</form>', page, re.DOTALL).groups()
    signed_in.post(action, dict(re.findall(r'name="(\w+)" value="(.*?)"', form)))
    assert member.runs.practice().get().state.cells == boards(GAME)[20]


def test_deleting_it_gives_back_none_of_the_days_reviews(signed_in, member, settings):
    settings.REVIEWS_PER_DAY = 1
    signed_in.post(f"/games/{(run := imported(member, GAME)).pk}/review/new/")
    storing.delete(member.pk, run.pk)
    assert signed_in.post(f"/games/{imported(member, GAME).pk}/review/new/").status_code == 429


def test_staffs_list_of_players_does_not_take_it_for_play(member):
    imported(member, GAME)
    assert dict(zip(*csv_export.players(), strict=True))["last_run_begun"] is None


def test_a_run_played_here_is_not_deleted(signed_in, member):
    signed_in.post(f"/games/{start(member).pk}/delete/")
    assert member.runs.exists()


def test_it_is_in_the_data_download(signed_in, member):
    imported(member, GAME)
    assert json.loads(signed_in.get("/settings/data.json").getvalue())["runs"][0]["record"] == GAME.as_json()


def memory_for_download(player):
    tracemalloc.start()
    try:
        assert sum(map(len, export.export(player)))
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


@pytest.mark.slow
def test_the_data_download_holds_few_games_tiles_in_memory_at_once(member):
    long = with_own_tiles(played(mode="relaxed", most=2000), 300)
    imported(member, long)
    for_one = memory_for_download(member)
    for fewer in range(1, 12):
        imported(member, long.first(len(long.moves) - fewer))
    assert memory_for_download(member) < 3 * for_one


def test_it_is_deleted_with_its_player(member):
    imported(member, GAME)
    deleting.delete(member.pk)
    assert not Import.objects.exists()


def test_a_guests_import_follows_them_into_their_account(guest, member):
    run = imported(guest, GAME)
    guest_merge.adopt(guest.pk, member.user)
    assert imported(member, GAME) == run


@pytest.mark.parametrize("mode", ["classic", "mini"])
def test_a_run_is_saved_as_a_2048verse_replay(signed_in, member, mode):
    run = play_out(start(member, mode))
    assert f"/games/{run.pk}/replay.vrs" in signed_in.get(f"/games/{run.pk}/replay/").text
    response = signed_in.get(f"/games/{run.pk}/replay.vrs")
    assert response["Content-Disposition"].endswith(f'{mode}-{run.score}.vrs"')
    assert boards(formats.read_file(response.content).record) == boards(log.record_of(run))


def test_a_run_from_a_set_position_is_not_offered_as_a_2048verse_replay(signed_in, member):
    run = imported(member, played(most=3, start=board("64 8 . .")))
    assert "replay.vrs" not in signed_in.get(run.get_absolute_url()).text
    assert signed_in.get(f"/games/{run.pk}/replay.vrs").status_code == 403

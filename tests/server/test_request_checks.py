"""Requests that no view could read, and those that only lack a slash."""

import pytest

from games.models import Run

PARTS = '--cut\r\nContent-Disposition: form-data; name="mode"{}\r\n\r\nsprint\r\n--cut--\r\n'


@pytest.mark.both_databases
@pytest.mark.parametrize(
    "path", ["/shared/a%00b/", "/rankings/?period=%00", "/admin/?%00=1", "/api/v1/games/?a=%00&a=1"]
)
def test_nul_in_an_address_is_refused(signed_in, path):
    answer = signed_in.get(path)
    assert answer.status_code == 400
    assert "NUL" in answer.text


@pytest.mark.parametrize("value", ["aaaaaaaa\0", '"aaaaaaaa\\000"'])
def test_nul_in_a_cookie_is_refused(client, db, value):
    answer = client.get("/", HTTP_COOKIE=f"sessionid={value}")
    assert answer.status_code == 400
    assert "A cookie cannot hold" in answer.text


def post_parts(client, path, charset="utf-8", parameter=""):
    return client.generic(
        "POST", path, PARTS.format(parameter), f"multipart/form-data; boundary=cut; charset={charset}"
    )


@pytest.mark.parametrize("path", ["/api/v1/games/", "/accounts/login/"])
@pytest.mark.parametrize(
    "charset", ["hex", "rot13", "zlib", "idna", "punycode", "undefined", "unicode_escape", "utf-7"]
)
def test_a_codec_that_is_no_charset_is_refused(signed_in, path, charset):
    answer = post_parts(signed_in, path, charset)
    assert answer.status_code == 400
    assert "charset" in answer.text


@pytest.mark.parametrize("charset", ["UTF-8", "us-ascii", "iso-8859-1", "shift_jis", "unheard-of"])
def test_real_charsets_are_read(signed_in, charset):
    assert post_parts(signed_in, "/api/v1/games/", charset).status_code == 201


@pytest.mark.parametrize("codec", ["hex", "idna", "undefined", "unheard-of"])
def test_a_part_whose_header_names_such_a_codec_breaks_nothing(signed_in, codec):
    assert post_parts(signed_in, "/api/v1/games/", parameter=f"; a*={codec}''%ff").status_code in {201, 400}


def test_a_post_without_the_last_slash_does_what_it_would_with_it(signed_in):
    answer = signed_in.post("/api/v1/games?page=1", {"mode": "classic"}, "application/json")
    assert (answer.status_code, Run.objects.count()) == (201, 1)
    moved = signed_in.post(f"/api/v1/games/{answer.json()['id']}/moves", {"revision": 0, "moves": "LURD"})
    assert moved.json()["move_count"] > 0
    assert (
        signed_in.patch("/api/v1/me", {"time_zone": "Asia/Tokyo"}, "application/json").json()["time_zone"]
        == "Asia/Tokyo"
    )
    assert signed_in.post("/play/sprint/new").status_code == 302
    assert Run.objects.filter(mode="sprint").exists()


def test_a_get_without_the_last_slash_is_redirected(signed_in):
    assert signed_in.get("/api/v1/games")["Location"] == "/api/v1/games/"


def test_a_wrong_request_without_the_last_slash_is_still_wrong(signed_in):
    assert signed_in.delete("/api/v1/games").status_code == 405
    assert signed_in.post("/api/v1/nothing").status_code == 404


def test_leaving_out_the_slash_does_not_get_round_the_csrf_check(signed_in):
    signed_in.handler.enforce_csrf_checks = True
    assert signed_in.post("/play/sprint/new").status_code == 403
    assert signed_in.post("/api/v1/games", {"mode": "classic"}).status_code == 403

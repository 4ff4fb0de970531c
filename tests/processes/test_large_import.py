"""A file of many megabytes, through the real web server."""

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

from tests.formats.samples import as_andstatus, played
from tests.processes.sites import Site
from tests.processes.visitor import Visitor


def test_a_large_file_is_imported_on_the_page_and_found_again_through_the_api():
    data = as_andstatus(played()).encode() + b" " * 20_000_000
    form = encode_multipart(BOUNDARY, {"file": SimpleUploadedFile("game.json", data)})
    with Site() as site:
        site.start("web")
        player = Visitor(site)
        on_page = player.request("POST", "/import/", form, {"Content-Type": MULTIPART_CONTENT})
        in_api = player.request("POST", "/api/v1/imports/", data, {"Content-Type": "application/x-www-form-urlencoded"})
    assert in_api.status == 200
    assert on_page.headers["Location"] == f"/games/{in_api.json()['id']}/replay/"

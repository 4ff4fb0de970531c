import pytest

pytestmark = pytest.mark.django_db


def test_the_manifest_has_what_a_phone_needs_to_install_the_site(client):
    manifest = client.get("/manifest.webmanifest").json()
    assert (manifest["display"], manifest["start_url"]) == ("standalone", "/")
    assert {icon["sizes"] for icon in manifest["icons"] if client.get(icon["src"]).status_code == 200} == {
        "192x192",
        "512x512",
    }

import pytest

from tests.helpers import make_member

pytestmark = pytest.mark.both_databases


@pytest.mark.parametrize(
    ("name", "typed"), [("Ünal", "ünal"), ("ünal", "ÜNAL"), ("Дана", "дан"), ("Straße", "STRASSE"), ("ada", "ａｄａ")]
)
def test_staff_find_a_user_in_any_letter_case(admin_client, rival, name, typed):
    make_member(name)
    found = admin_client.get("/admin/accounts/user/", {"q": typed}).context["cl"].result_list
    assert [user.username for user in found] == [name]


@pytest.mark.parametrize("model", ["games/run", "dailies/result", "dailies/streak"])
def test_a_list_that_can_be_searched_is_still_only_for_viewing(admin_client, model):
    assert admin_client.get(f"/admin/{model}/add/").status_code == 403
    assert "delete_selected" not in admin_client.get(f"/admin/{model}/").text

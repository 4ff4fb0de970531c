import pytest

from tests.helpers import make_member


@pytest.mark.parametrize(
    ("name", "typed"), [("Ünal", "ünal"), ("ünal", "ÜNAL"), ("Дана", "дан"), ("Straße", "STRASSE"), ("ada", "ａｄａ")]
)
def test_staff_find_a_user_in_any_letter_case(admin_client, rival, name, typed):
    make_member(name)
    found = admin_client.get("/admin/accounts/user/", {"q": typed}).context["cl"].result_list
    assert [user.username for user in found] == [name]

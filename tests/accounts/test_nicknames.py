import pytest
from django.core.exceptions import ValidationError

from accounts.names.nicknames import NicknameField, is_free


@pytest.mark.parametrize(
    ("typed", "stored"), [("  Aunt   Jo ", "Aunt Jo"), ("Ｓａｍ", "Sam"), ("さくら🌸", "さくら🌸")]
)
def test_a_nickname_may_have_spaces_and_emoji_and_is_tidied(typed, stored):
    assert NicknameField().clean(typed) == stored


@pytest.mark.parametrize(
    ("typed", "code"),
    [
        (" ", "required"),
        ("sh1t head", "rude"),
        ("Guest 2", "reserved"),
        ("The Admin", "reserved"),
        ("S\u0430m", "mixed"),
        ("Sa\u200bm", "invisible"),
        ("!!!", "no_letters"),
        ("abc" * 7, "max_length"),
        ("\ufdfa\ufdfa", "max_length"),
    ],
)
def test_an_unfit_nickname_is_refused_with_its_cause(typed, code):
    with pytest.raises(ValidationError) as refusal:
        NicknameField().clean(typed)
    assert refusal.value.error_list[0].code == code


@pytest.mark.parametrize("nickname", ["Ian", "ian", "IAN", "lan"])
def test_a_nickname_that_looks_like_anothers_is_taken(nickname):
    assert not is_free(nickname, ["Bea", "Ian"])


def test_a_nickname_that_differs_from_the_others_is_free():
    assert is_free("Ivan", ["Bea", "Ian"])

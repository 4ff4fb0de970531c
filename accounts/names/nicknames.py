"""The name that a player without an account goes by in one place, such as a challenge."""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.core.validators import MaxLengthValidator
from django.utils.translation import gettext, gettext_lazy

from accounts import names
from accounts.models import fold

LONGEST_NICKNAME = 20


def clean_nickname(typed: str) -> str:
    """The nickname as it will be stored. Otherwise a ValidationError says what is wrong with it."""
    MaxLengthValidator(LONGEST_NICKNAME)(names.normalize(typed))
    nickname = names.clean_title(typed)
    names.check_not_reserved(nickname)
    return nickname


def is_free(nickname: str, others: Iterable[str]) -> bool:
    """Whether a reader can tell it from the names of the other players in the same place."""
    folded, look = fold(nickname), names.look(nickname)
    return not any(fold(other) == folded or names.look(other) == look for other in others)


def check_free(nickname: str, others: Iterable[str]) -> None:
    if not is_free(nickname, others):
        message = gettext("Someone here has that name, or one that looks like it. Please choose another.")
        raise ValidationError(message, code="taken")


class NicknameField(forms.CharField):
    """It cleans the name. The caller checks that it is free, with the challenge or other place locked."""

    def __init__(self, **options: Any) -> None:
        attributes = {"autocomplete": "nickname", "autocapitalize": "words", "maxlength": LONGEST_NICKNAME}
        super().__init__(label=gettext_lazy("Your nickname"), widget=forms.TextInput(attributes), **options)

    def clean(self, value: Any) -> str:
        typed = super().clean(value)
        return clean_nickname(typed) if typed else ""

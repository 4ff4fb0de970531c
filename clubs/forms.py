from django import forms
from django.core.validators import MaxLengthValidator
from django.utils.translation import gettext_lazy as _

from accounts import names
from accounts.names.nicknames import NicknameField
from clubs.models.clubs import LONGEST_NAME


def clean_name(typed: str) -> str:
    """A club's name as it will be stored. Otherwise a ValidationError says what is wrong with it."""
    name = names.clean_title(typed)
    MaxLengthValidator(LONGEST_NAME)(name)  # Normalising can lengthen it.
    return name


class NameForm(forms.Form):
    name = forms.CharField(
        label=_("The club's name"),
        label_suffix="",
        max_length=LONGEST_NAME,
        widget=forms.TextInput({"autocomplete": "off"}),
    )

    def clean_name(self) -> str:
        return clean_name(self.cleaned_data["name"])


class NicknameForm(forms.Form):
    nickname = NicknameField(help_text=_("The others who play this challenge see it beside your score."))

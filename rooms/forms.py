from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.http import Malformed
from rooms.models import OFFERED_SECONDS, RACE_TILES

_CHOICES = {
    **{f"timed-{seconds}": {"seconds": seconds} for seconds in OFFERED_SECONDS},
    **{f"race-{tile}": {"tile": tile} for tile in RACE_TILES},
}


class JoinForm(forms.Form):
    """`seating.clean_nickname` checks the name, since that depends on the player and the room."""

    nickname = forms.CharField(
        label=gettext_lazy("Your nickname"),
        help_text=gettext_lazy("Everyone with the room's code can see it."),
        required=False,
        widget=forms.TextInput(
            {"autocomplete": "nickname", "autocapitalize": "words", "autofocus": True, "enterkeyhint": "go"}
        ),
    )


def read_choice(choice: str) -> dict[str, int]:
    """The arguments of `host.choose_round` for one of the page's radio buttons."""
    if choice not in _CHOICES:
        raise Malformed(_("Choose one of the rounds on offer."))
    return _CHOICES[choice]

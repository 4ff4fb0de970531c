"""The forms of the Settings page."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.models import Player, Token
from accounts.zones import known_zone


class ZoneField(forms.CharField):
    def to_python(self, value: Any) -> str:
        """The IANA name, whatever the letter case, and with a space for an underscore."""
        typed = super().to_python(value) or ""
        if typed and not (typed := known_zone(typed.replace(" ", "_")) or ""):
            raise forms.ValidationError(_("There is no such time zone. Pick one from the list, such as Europe/Paris."))
        return typed


class SettingsForm(forms.ModelForm[Player]):
    """It carries the values that it showed, so that a stale page changes only what the player changed on it."""

    pinned_zone = ZoneField(
        label=_("Time zone"),
        help_text=_("It decides when your Daily opens. Leave it empty to follow your device."),
        required=False,
        widget=forms.TextInput({"list": "zones", "autocapitalize": "none", "autocomplete": "off"}),
    )

    class Meta:
        model = Player
        fields = ["theme", "appearance", "sound", "celebration", "clock", "hide_arrows", "hide_undo", "ask_before_undo"]
        widgets = {"theme": forms.RadioSelect, "appearance": forms.RadioSelect}
        labels = {
            "sound": _("Sound"),
            "celebration": _("Celebrate 2048"),
            "clock": _("Show a clock"),
            "hide_arrows": _("Hide the arrows"),
            "hide_undo": _("Hide Undo"),
            "ask_before_undo": _("Ask before Undo"),
        }
        help_texts = {
            "sound": _("Soft tones for slides, merges and trophies."),
            "celebration": _("A moment of applause at a run's first 2048."),
            "clock": _(
                "Shows your playing time, and how fast you reach each tile from 256. Times don't affect the rankings."
            ),
            "hide_arrows": _("For those who swipe or use keys."),
            "hide_undo": _("Every slide is final, and the game ends when no moves are left."),
            "ask_before_undo": _("Asks before a game's first Undo. A ranked game always asks."),
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["pinned_zone"] = settings_of(self.instance)["pinned_zone"]
        for field in self.fields.values():
            field.show_hidden_initial = True

    @property
    def changes(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in self.changed_data}


class SwitchesForm(forms.Form):
    """Any few of the settings, as a page's journal sends them."""

    time_zone = ZoneField(required=False, help_text="What the device reports.")
    install_offered = forms.BooleanField(required=False)
    home_corner = forms.ChoiceField(choices=Player.Corner.choices)
    lessons_done = forms.RegexField(r"^[1-5]+$", error_messages={"invalid": _("There is no such lesson.")})

    def __init__(self, data: dict[str, Any]) -> None:
        super().__init__(data)
        self.fields = {name: field for name, field in (self.fields | SettingsForm().fields).items() if name in data}


class TokenForm(forms.ModelForm[Token]):
    class Meta:
        model = Token
        fields = ["name"]
        labels = {"name": _("Name for a new token")}


def settings_of(player: Player) -> dict[str, Any]:
    """The `Settings` of static/js/sync/offline-bundle.js."""
    names = (*SettingsForm.Meta.fields, "install_offered", "home_corner", "lessons_done")
    values = {name: getattr(player, name) for name in names}
    return {**values, "pinned_zone": player.time_zone if player.zone_pinned else ""}

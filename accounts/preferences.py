"""The forms of the Settings page."""

from django import forms

from accounts.models import Player, Token


class SettingsForm(forms.ModelForm[Player]):
    class Meta:
        model = Player
        fields = ["theme", "appearance", "sound", "celebration", "hide_undo", "ask_before_undo"]
        widgets = {"theme": forms.RadioSelect, "appearance": forms.RadioSelect}
        labels = {
            "celebration": "Celebrate 2048",
            "hide_undo": "Hide Undo",
            "ask_before_undo": "Ask before Undo",
        }
        help_texts = {
            "sound": "Soft tones for slides, merges and trophies.",
            "celebration": "A moment of applause at a run's first 2048.",
            "hide_undo": "Every slide is final, and a locked board ends the run.",
            "ask_before_undo": "The first Undo marks a run Assisted. A ranked run always asks.",
        }


class TokenForm(forms.ModelForm[Token]):
    class Meta:
        model = Token
        fields = ["name"]
        labels = {"name": "Name for a new token"}

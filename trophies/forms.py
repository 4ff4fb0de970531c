"""The admin's forms for a trophy and for a grant."""

from itertools import product

from django import forms
from django.conf import settings
from django.utils import translation

from accounts.models import Player, User
from trophies import default_texts, qualifying, warnings
from trophies.models import Award, Trophy

_TEXTS = {"name": 60, "description": 140}


def text_fields(trophy: Trophy | None = None) -> dict[str, forms.CharField]:
    """A name and a description for each language but English, showing what players read while they are empty."""
    fields = {}
    for (code, language), (name, length) in product(settings.LANGUAGES[1:], _TEXTS.items()):
        with translation.override(code):
            usual = default_texts.translated(getattr(trophy, name, ""))
        fields[f"{name}_{code}"] = forms.CharField(
            label=f"{name.capitalize()} ({language})",
            initial=trophy.texts.get(f"{name}_{code}") if trophy else None,
            max_length=length,
            required=False,
            widget=forms.TextInput({"class": "vTextField", "lang": code, "placeholder": usual}),
        )
    return fields


class TrophyForm(forms.ModelForm[Trophy]):
    """Warns about new holders and outdated texts, and is valid only once staff confirm that exact change."""

    question = ""
    answer = ""  # The checkbox's value. It identifies the change, so it cannot confirm a different one.

    def is_valid(self) -> bool:
        if not super().is_valid():
            return False
        further = {"collections": self._completed_collections(), "texts": self._outdated_texts()}
        kinds = [kind for kind, sentences in further.items() if sentences]
        self.answer = ":".join([self.instance.measure, str(self.instance.threshold), *kinds])
        if self.data.get("confirmed") != self.answer:
            self.question = " ".join([*self._new_holders(), *further["collections"], *further["texts"]])
        return not self.question

    def _new_holders(self) -> list[str]:
        trophy = self.instance
        is_restored = trophy.active and "active" in self.changed_data
        if not (is_restored or {"measure", "threshold"} & set(self.changed_data)):
            return []
        sentences = warnings.of_new_holders(
            trophy, "as soon as you save" if trophy.active else "when it is brought back"
        )
        if trophy.pk and "measure" in self.changed_data and (holders := trophy.awards.held().count()):
            sentences.append(f"It stays with the {qualifying.Headcount(holders)} who earned it on the old measure.")
        return sentences

    def _completed_collections(self) -> list[str]:
        trophy = self.instance
        return [] if trophy.active and trophy.regular else warnings.of_completed_collections([trophy])

    def _outdated_texts(self) -> list[str]:
        trophy, sentences = self.instance, []
        if not trophy.pk:
            return []
        if "threshold" in self.changed_data:
            texts = [self.cleaned_data.get(name, "") for name in [*_TEXTS, *text_fields()]]
            sentences = warnings.of_old_threshold(self.initial["threshold"], texts)
        # Some of the site's own descriptions have no figure, such as “Finish a game.”
        outdated = "measure" in self.changed_data or (
            "threshold" in self.changed_data and default_texts.has(trophy.description)
        )
        if outdated and not sentences and "description" not in self.changed_data:
            sentences = [f"“{trophy.description}” still describes the old condition."]
        return sentences


class TrophyChoice(forms.ModelChoiceField[Trophy]):
    def label_from_instance(self, obj: Trophy) -> str:
        return obj.name if obj.active else f"{obj.name} (retired)"


class GrantForm(forms.ModelForm[Award]):
    """Picks the player by name, since those who manage trophies may not browse users."""

    username = forms.CharField(help_text="The player's username. Letter case doesn't matter.")
    trophy = TrophyChoice(Trophy.objects.order_by("-active", "order", "pk"))

    class Meta:
        model = Award
        fields = ["trophy"]

    def clean_username(self) -> User:
        if (user := User.objects.named(self.cleaned_data["username"]).first()) is None:
            raise forms.ValidationError("Nobody has that username.")
        return user

    def clean(self) -> None:
        if self.errors:
            return
        self.instance.player, _ = Player.objects.get_or_create(user=self.cleaned_data["username"])
        if award := self.instance.player.awards.filter(trophy=self.cleaned_data["trophy"]).first():
            had = "had it revoked. Open that award and untick “Revoked”" if award.revoked else "holds it already"
            raise forms.ValidationError(f"That player {had}.")

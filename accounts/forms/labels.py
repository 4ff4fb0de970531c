"""The site's own words on allauth's forms."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

PASSWORD_RULES = _("At least 8 characters, and not a common password.")


class Relabelled(forms.Form):
    """Replaces labels and help texts by field name, and drops placeholders, which only repeat the labels."""

    labels: dict[str, Any] = {}
    help_texts: dict[str, Any] = {}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, field in self.fields.items():
            field.label = self.labels.get(name, field.label)
            field.help_text = self.help_texts.get(name, field.help_text)
            field.widget.attrs.pop("placeholder", None)

"""Forms for players: first password, new name and report."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts import names
from accounts.formatting import grouped
from accounts.forms.credentials import SetPasswordForm
from accounts.models import LONGEST_USERNAME, User
from accounts.sessions.remembering import RememberField
from rankings.models import Entry


class FirstPasswordForm(SetPasswordForm):
    remember = RememberField()

    def clean(self) -> Any:
        chosen = self.cleaned_data.get("password1")
        if chosen and self.user.check_password(chosen):
            self.add_error("password1", _("That is the password you were given. Choose one that only you know."))
        return super().clean()


class NewNameForm(forms.Form):
    username = forms.CharField(
        label=_("New username"),
        max_length=LONGEST_USERNAME,
        widget=forms.TextInput({"autocapitalize": "none", "autocomplete": "username", "spellcheck": "false"}),
    )

    def __init__(self, user: User, data: Any) -> None:
        super().__init__(data)
        self.user = user

    def clean_username(self) -> str:
        typed = self.cleaned_data["username"]
        if names.repeats(typed, self.user.refused_name):
            raise forms.ValidationError(_("That is too like the name you had. Please choose another."))
        return User.objects.clean_new_name(typed, renaming=self.user)


class LinesField(forms.CharField):
    """A browser counts a line end as one character and sends two."""

    widget = forms.Textarea({"rows": 3})

    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").replace("\r\n", "\n")


class ReportForm(forms.Form):
    about = forms.ChoiceField(label=_("What is wrong?"), widget=forms.RadioSelect)
    note = LinesField(label=_("Anything that staff should know (optional)"), max_length=300, required=False)

    def __init__(self, entry: Entry | None, data: Any) -> None:
        super().__init__(data, initial={} if entry else {"about": "name"})
        choices: list[tuple[str, Any]] = [("name", _("The name is offensive, or poses as someone else"))]
        if entry:
            words = _("The score of %(score)s in %(game)s does not look fairly played")
            choices.append(("score", words % {"score": grouped(entry.score), "game": entry.run.title}))
        self.fields["about"].choices = choices  # type: ignore[attr-defined]

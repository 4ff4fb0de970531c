"""Signing up and in, and the admin's forms for users."""

from contextlib import suppress
from datetime import timedelta
from typing import Any

from allauth.account import forms as allauth
from allauth.account.adapter import get_adapter
from allauth.account.utils import perform_login
from allauth.core import context
from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.admin.forms import AdminAuthenticationForm
from django.contrib.auth.forms import AdminPasswordChangeForm, AdminUserCreationForm, UserChangeForm
from django.db import IntegrityError
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts import passwords
from accounts.forms.labels import PASSWORD_RULES, Relabelled
from accounts.models import Token, User
from accounts.sessions.remembering import RememberField, keep_signed_in, starts_ticked
from accounts.visitors import player_of

JOIN_RANKINGS = "join_rankings"  # A session key: the new member chose to join, and middleware will apply it.
REPEAT_WINDOW = timedelta(minutes=5)
_ONLY_STAFF_RESET = _("If you forget it, only this site's staff can set a new one.")
_AS_TYPED = {"autocapitalize": "none", "autocorrect": "off", "spellcheck": "false", "autocomplete": "username"}


class SignupForm(Relabelled, allauth.SignupForm):  # type: ignore[misc]
    """Sent again with the same name and password, as by a double tap, it signs in to the account that it made."""

    rankings = forms.BooleanField(required=False)
    remember = RememberField(initial=starts_ticked)

    field_order = ["username", "password1", "email", "rankings", "remember"]
    labels = {
        "username": _("Username"),
        "password1": _("Password"),
        "email": _("E-mail (optional)"),
        "rankings": _("Join the rankings"),
    }
    help_texts = {
        "username": _("Others see it only where you take part: the rankings, a club or a challenge."),
        "password1": PASSWORD_RULES,
        "email": _("Without a confirmed e-mail address, a forgotten password cannot be reset."),
        "rankings": _(
            "Your name and best scores are listed for anyone to see, and you get a public page with your Bests, streak "
            "and trophies. You can leave in Settings."
        ),
    }
    already_made: User | None = None

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].widget.attrs.update(_AS_TYPED)
        if not settings.SENDS_MAIL:
            del self.fields["email"]
            self.fields["password1"].help_text = f"{PASSWORD_RULES} {_ONLY_STAFF_RESET}"
        if context.request and _has_daily_to_enter(context.request):
            self.fields["rankings"].help_text = _(
                "Your name and best scores are listed for anyone to see, and you get a public page with your Bests, "
                "streak and trophies. Joining now also enters the Daily that you began as a guest. You can leave in "
                "Settings."
            )

    def clean_username(self) -> str:
        try:
            return str(super().clean_username())
        except forms.ValidationError:
            self.already_made = self._just_made(context.request)
            if not self.already_made:
                raise
            return self.already_made.username

    def try_save(self, request: HttpRequest) -> tuple[User | None, HttpResponse | None]:
        user = None
        if not self.already_made:
            try:
                user = self.save(request)
            except IntegrityError:  # The name was free when the form was checked.
                self.already_made = self._just_made(request)
        if not (user or self.already_made):
            messages.warning(request, _("That username was taken a moment ago. Please choose another."))
            return None, redirect("account_signup")
        keep_signed_in(request, self.cleaned_data["remember"])
        if self.cleaned_data["rankings"]:
            request.session[JOIN_RANKINGS] = True
        return (user, None) if user else (None, perform_login(request, self.already_made))

    def _just_made(self, request: HttpRequest) -> User | None:
        """The new account with this name and password. A wrong password counts as it would at sign-in."""
        recent = User.objects.filter(date_joined__gt=timezone.now() - REPEAT_WINDOW)
        user = (User.objects.named(self.cleaned_data["username"]) & recent).first()
        password = self["password1"].data
        with suppress(passwords.TooManyGuesses):
            if user and password and passwords.is_right(request, user, password):
                return user
        return None


def _has_daily_to_enter(request: HttpRequest) -> bool:
    guest = player_of(request)
    if guest.pk is None:
        return False
    # Only a Daily has a deadline. With Undo or a token in its past it has another reason not to rank.
    return guest.runs.filter(kind="recorded", unranked="guest", deadline__gt=timezone.now()).exists()


class LoginForm(Relabelled, allauth.LoginForm):  # type: ignore[misc]
    """Staff, and anyone with a first password, stay signed in only if they ticked the box themselves."""

    remember = RememberField(initial=starts_ticked)
    started_ticked = forms.BooleanField(required=False, initial=starts_ticked, widget=forms.HiddenInput)

    labels = {"login": _("Username or e-mail"), "password": _("Password")}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["login"].widget.attrs.update(_AS_TYPED)
        if not settings.SENDS_MAIL:
            self.fields["login"].label = _("Username")

    def login(self, request: HttpRequest, redirect_url: str | None = None) -> Any:
        by_default = self.cleaned_data["remember"] and self.cleaned_data["started_ticked"]
        if by_default and self.user.is_active and (self.user.is_staff or self.user.must_change_password):
            self.cleaned_data["remember"] = False
            if not self.user.must_change_password:  # The page for a new password asks again.
                messages.info(request, _("A staff sign-in ends when the browser closes. Settings can keep it."))
        return super().login(request, redirect_url)

    def guest_has_daily(self) -> bool:
        """Whether signing in could turn one of the guest's Dailies into practice."""
        guest = player_of(self.request)
        return bool(guest.pk) and guest.runs.filter(kind="recorded", puzzle__isnull=False).exists()


class StaffLoginForm(AdminAuthenticationForm):
    """The admin's sign-in, under the same limit on failures as everyone's."""

    remember = RememberField()

    def clean(self) -> dict[str, Any]:
        if not self.errors:
            self.user_cache = get_adapter().authenticate(self.request, **self.cleaned_data)
            if self.user_cache is None:
                raise self.get_invalid_login_error()
            self.confirm_login_allowed(self.user_cache)
        return self.cleaned_data


class _StaffUsername(forms.ModelForm[User]):
    def clean_username(self) -> str:
        if "username" not in self.changed_data:  # It may be older than the rules.
            return self.instance.username
        return User.objects.clean_new_name(self.cleaned_data["username"], renaming=self.instance, by_staff=True)


class StaffAddUserForm(_StaffUsername, AdminUserCreationForm[User]):
    pass


class StaffChangeUserForm(_StaffUsername, UserChangeForm[User]):
    class Meta:
        help_texts = {"email": "It can reset the password only once the member has confirmed it."}

    def clean_email(self) -> str:
        email: str = self.cleaned_data["email"].lower()
        others = User.objects.exclude(pk=self.instance.pk)
        holders = others.filter(Q(email__iexact=email) | Q(emailaddress__email__iexact=email))
        if email and "email" in self.changed_data and holders.exists():
            raise forms.ValidationError(_("Another user has that address."))
        return email


class StaffPasswordForm(AdminPasswordChangeForm):  # type: ignore[type-arg]
    """A reset by staff, which revokes tokens as one by e-mail does."""

    def save(self, commit: bool = True) -> User:
        Token.revoke_all(self.user)
        user: User = super().save(commit)
        return user

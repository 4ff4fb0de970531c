"""The forms that change a password or an e-mail address."""

from typing import Any

from allauth.account import forms as allauth
from allauth.account.adapter import get_adapter
from allauth.account.fields import PasswordField
from allauth.account.models import EmailAddress
from django.conf import settings
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts import addresses, mail
from accounts.forms.labels import PASSWORD_RULES, Relabelled
from accounts.models import Mail, User


def _own_password(user: User, typed: str) -> str:
    adapter = get_adapter()
    if not adapter.reauthenticate(user, typed):
        raise adapter.validation_error("incorrect_password")
    return typed


class _NewPassword(Relabelled):
    labels = {
        "oldpassword": _("Current password"),
        "password1": _("New password"),
        "password2": _("New password, again"),
    }
    help_texts = {"password1": PASSWORD_RULES}


class ChangePasswordForm(_NewPassword, allauth.ChangePasswordForm):  # type: ignore[misc]
    def clean_oldpassword(self) -> str:
        return _own_password(self.user, self.cleaned_data["oldpassword"])


class SetPasswordForm(_NewPassword, allauth.SetPasswordForm):  # type: ignore[misc]
    pass


class ResetPasswordKeyForm(_NewPassword, allauth.ResetPasswordKeyForm):  # type: ignore[misc]
    pass


class ReauthenticateForm(Relabelled, allauth.ReauthenticateForm):  # type: ignore[misc]
    labels = {"password": _("Password")}


class ResetPasswordForm(Relabelled, allauth.ResetPasswordForm):  # type: ignore[misc]
    labels = {"email": _("E-mail address")}

    def clean_email(self) -> str:
        email: str = self.cleaned_data["email"]
        self.users = list(addresses.confirmed_by(email).filter(is_active=True))
        return email


class ResetLinkForm(allauth.UserTokenForm):  # type: ignore[misc]
    """Earlier releases also sent reset links to addresses that nobody had confirmed."""

    def clean(self) -> Any:
        cleaned_data = super().clean()
        if not addresses.has_confirmed_address(self.reset_user):
            raise get_adapter().validation_error("invalid_password_reset")
        return cleaned_data


class AddEmailForm(Relabelled, allauth.AddEmailForm):  # type: ignore[misc]
    password = PasswordField(autocomplete="current-password", show_reset_help=True)

    labels = {"email": _("New e-mail address"), "password": _("Your password")}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not self.user.has_usable_password():
            del self.fields["password"]

    def clean_email(self) -> str:
        if not settings.SENDS_MAIL:
            raise ValidationError(_("This site sends no e-mail."))
        return str(super().clean_email())

    def clean_password(self) -> str:
        return _own_password(self.user, self.cleaned_data["password"])

    def save(self, request: HttpRequest) -> EmailAddress:
        if old := EmailAddress.objects.filter(user=self.user).order_by("-verified").first():
            new_email = self.cleaned_data["email"] if old.verified else ""  # Otherwise a stranger may read it.
            mail.queue(Mail.Kind.ADDRESS_CHANGING, self.user, old.email, new_email)
        return super().save(request)

"""Where allauth follows this site's rules and uses its words."""

from email.utils import parseaddr, quote
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.conf import settings
from django.db import transaction
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts import addresses, admission, limits, mail, passwords
from accounts.models import Mail, User
from accounts.sessions import return_address
from accounts.site_name import site_name


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    error_messages = {
        **DefaultAccountAdapter.error_messages,
        "duplicate_email": _("Your account already has that address."),
        "email_password_mismatch": _("That e-mail address or password is not correct."),
        "email_taken": _("Another account has that address. If it is yours, sign in or reset its password."),
        "incorrect_password": _("That is not your password."),
        "username_password_mismatch": _("That username or password is not correct."),
    }

    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return admission.may_sign_up(request)

    def save_user(self, request: HttpRequest, user: User, form: Any, commit: bool = True) -> User:
        super().save_user(request, user, form, commit=False)  # Hashing is slow, so it stays outside the transaction.
        with transaction.atomic():
            user.save()
            admission.admit(request, user)
        return user

    def is_safe_url(self, url: str) -> bool:
        return return_address.is_readable(url) and bool(super().is_safe_url(url))

    def clean_username(self, username: str, shallow: bool = False) -> str:
        return User.objects.clean_new_name(username)

    def populate_username(self, request: HttpRequest, user: Any) -> None:
        """Players always choose their own."""

    def validate_unique_email(self, email: str) -> str:
        if addresses.confirmed_by(email).exists():
            raise self.validation_error("email_taken")
        return email

    def authenticate(self, request: HttpRequest, **credentials: Any) -> User | None:
        login = credentials.get("username") or credentials["email"]
        return passwords.authenticate(request, login, credentials["password"])

    def reauthenticate(self, user: User, password: str) -> bool:
        return passwords.is_right(self.request, user, password)

    def format_email_subject(self, subject: str) -> str:
        return render_to_string("account/email/subject.txt", {"subject": subject}).strip()

    def get_from_email(self) -> str:
        name, address = parseaddr(settings.DEFAULT_FROM_EMAIL)
        return f'"{quote(name or site_name())}" <{address}>'

    def send_confirmation_mail(self, request: HttpRequest, emailconfirmation: Any, signup: bool) -> None:
        mail.queue_confirmation(request, emailconfirmation.email_address)

    def send_password_reset_mail(self, user: User, email: str, context: dict[str, Any]) -> None:
        mail.queue(Mail.Kind.RESET, user, email.lower())

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("settings")

    def get_client_ip(self, request: HttpRequest) -> str:
        return limits.client_ip(request)

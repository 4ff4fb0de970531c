import logging
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.core.validators import MaxLengthValidator
from django.http import HttpRequest
from django.urls import reverse

from accounts import limits
from accounts.models import LONGEST_USERNAME, User

logger = logging.getLogger(__name__)


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    def clean_username(self, username: str, shallow: bool = False) -> str:
        username = super().clean_username(User.normalize_username(username), shallow)
        MaxLengthValidator(LONGEST_USERNAME)(username)  # Normalising can lengthen it.
        if not shallow and User.objects.named(username).exists():
            raise ValidationError(self.error_messages["username_taken"])
        return str(username)

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        try:
            super().send_mail(template_prefix, email, context)
        except OSError as error:
            logger.error("Could not send mail: %s", error)
            messages.warning(self.request, "The e-mail could not be sent. Please ask for it again later.")

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("settings")

    def get_client_ip(self, request: HttpRequest) -> str:
        return limits.client_ip(request)

    def populate_username(self, request: HttpRequest, user: Any) -> None:
        """Players always choose their own."""

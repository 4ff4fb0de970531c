from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.core.exceptions import ValidationError
from django.http import HttpRequest

from accounts import limits
from accounts.models import User


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    def clean_username(self, username: str, shallow: bool = False) -> str:
        username = super().clean_username(User.normalize_username(username), shallow)
        if not shallow and User.objects.named(username).exists():
            raise ValidationError(self.error_messages["username_taken"])
        return str(username)

    def get_client_ip(self, request: HttpRequest) -> str:
        return limits.client_ip(request)

    def populate_username(self, request: HttpRequest, user: Any) -> None:
        """Players always choose their own."""

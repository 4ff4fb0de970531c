"""The choice between a sign-in that is kept and one that ends with the browser."""

from typing import Any

from allauth.core import context
from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts import access


def keep_signed_in(request: HttpRequest, keep: bool) -> None:
    request.session.set_expiry(None if keep else 0)


class RememberField(forms.BooleanField):
    def __init__(self, **options: Any) -> None:
        hint = _("Only for a device that nobody else uses.")
        super().__init__(label=_("Keep me signed in"), help_text=hint, required=False, **options)


def starts_ticked() -> bool:
    """A members-only site is likely to be a school's, where devices are shared."""
    return not access.members_only(context.request)

"""Keeping a sign-in, and the pages that ask for mail or that its links open."""

from typing import Any

from allauth.account.views import ConfirmEmailView, PasswordResetFromKeyView, PasswordResetView
from allauth.core.exceptions import ImmediateHttpResponse
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from accounts.http import members_form
from accounts.models import User
from accounts.sessions import remembering


@members_form
def keep_signed_in(request: HttpRequest) -> HttpResponse:
    remembering.keep_signed_in(request, True)
    messages.success(request, _("You will stay signed in on this device."))
    return redirect("settings")


def _confirm_sign_out(request: HttpRequest, links_owner: User) -> None:
    """By default, allauth signs out whoever opens another account's link without asking."""
    if "sign_out" not in request.POST:
        raise ImmediateHttpResponse(render(request, "account/other_account.html", {"links_owner": links_owner}))


class ConfirmAddress(ConfirmEmailView):  # type: ignore[misc]
    """Only the member can confirm an address. The link alone may have gone to a mistyped one."""

    def post(self, *args: Any, **kwargs: Any) -> HttpResponse:
        answer = super().post if self._is_own_link() else self.get  # The page says why not.
        response: HttpResponse = answer(*args, **kwargs)
        if "sign_out" in self.request.POST and not self.request.user.is_authenticated:
            return redirect_to_login(self.request.path)
        return response

    def logout(self) -> None:
        _confirm_sign_out(self.request, self.object.email_address.user)
        super().logout()

    def _is_own_link(self) -> bool:
        try:
            return bool(self.request.user == self.get_object().email_address.user)
        except Http404:
            return False


class AskForReset(PasswordResetView):  # type: ignore[misc]
    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        answer = super().post if settings.SENDS_MAIL else self.get  # The page says to ask staff.
        response: HttpResponse = answer(request, *args, **kwargs)
        return response


class ResetPassword(PasswordResetFromKeyView):  # type: ignore[misc]
    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if "sign_out" in request.POST:
            return redirect(request.path)
        response: HttpResponse = super().post(request, *args, **kwargs)
        return response

    def logout(self) -> None:
        _confirm_sign_out(self.request, self.reset_user)
        super().logout()

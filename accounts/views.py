from typing import Any

from allauth.account.views import ConfirmEmailView
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts import addresses, remembering


@require_POST
@login_required(redirect_field_name=None)
def keep_signed_in(request: HttpRequest) -> HttpResponse:
    remembering.keep_signed_in(request, True)
    messages.success(request, _("You will stay signed in on this device."))
    return redirect("settings")


class ConfirmAddress(ConfirmEmailView):  # type: ignore[misc]
    """Only the member can replace a confirmed address. The link alone may have gone to a mistyped one."""

    def post(self, *args: Any, **kwargs: Any) -> HttpResponse:
        answer = super().post if self._may_confirm() else self.get  # The page says why not.
        response: HttpResponse = answer(*args, **kwargs)
        return response

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return {**super().get_context_data(**kwargs), "must_sign_in": not self._may_confirm()}

    def _may_confirm(self) -> bool:
        try:
            member = self.get_object().email_address.user
        except Http404:
            return False
        return self.request.user == member or not addresses.has_confirmed_address(member)

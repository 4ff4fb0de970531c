"""The admin site, which handles bad input and concurrently deleted rows for every model."""

import logging
from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import admin, messages
from django.contrib.admin import helpers
from django.core.exceptions import ObjectDoesNotExist, ValidationError
from django.db import DataError, IntegrityError
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect

from accounts.http import Malformed
from accounts.sessions.remembering import keep_signed_in
from accounts.site_name import site_name

logger = logging.getLogger(__name__)


class GuardedSite(admin.AdminSite):
    def each_context(self, request: HttpRequest) -> dict[str, Any]:
        title = f"{site_name()} admin"
        return super().each_context(request) | {"site_header": title, "site_title": title}

    login_template = "admin/sign_in.html"

    def login(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        response = super().login(request, extra_context)
        if request.method == "POST" and isinstance(response, HttpResponseRedirect):
            keep_signed_in(request, bool(request.POST.get("remember")))
        return response

    def admin_view(self, view: Callable[..., Any], cacheable: bool = False) -> Any:
        @wraps(view)
        def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
            try:
                _require_real_keys(request)
                return view(request, *args, **kwargs)
            except (DataError, OverflowError) as error:
                raise Malformed("A number or date in that request is out of range.") from error
            except (ObjectDoesNotExist, IntegrityError) as error:
                if request.method != "POST":
                    raise
                logger.warning("An edit in the admin met another change: %r", error)
                messages.error(request, "That was not saved: something it concerns has just been changed or deleted.")
                return redirect(request.get_full_path())

        return super().admin_view(guarded, cacheable)


def _require_real_keys(request: HttpRequest) -> None:
    """Django puts the ticked rows' keys into a query unchecked."""
    if not (match := request.resolver_match) or not (model_admin := getattr(match.func, "model_admin", None)):
        return
    for key in request.POST.getlist(helpers.ACTION_CHECKBOX_NAME):
        try:
            model_admin.opts.pk.to_python(key)
        except ValidationError:
            raise Malformed("One of the selected rows is not a row of this list.") from None

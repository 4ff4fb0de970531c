"""Who may sign up, under the SIGNUP setting.

An invitation is a page. A sign-up is invited if its `next` leads to such a page that still admits people, so nothing
is stored about a visitor, and a link that has been withdrawn stops working at once.
"""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar
from urllib.parse import unquote

from django.conf import settings
from django.http import HttpRequest
from django.urls import Resolver404, resolve
from django.utils.translation import gettext as _

from accounts.http import Forbidden

V = TypeVar("V", bound=Callable[..., Any])
Test = Callable[..., bool]  # It is given the arguments in the page's address.


class _Terms(NamedTuple):
    admits: Test
    spend: Test


def invitation(admits: Test, spend: Test | None = None) -> Callable[[V], V]:
    """Mark a view as an invitation, which a visitor may open under MEMBERS_ONLY.

    `spend` runs in the sign-up's transaction, and says whether there was still a place to take.
    """

    def mark(view: V) -> V:
        vars(view)["invitation"] = _Terms(admits, spend or admits)
        return view

    return mark


def is_invitation(view: Callable[..., Any]) -> bool:
    return hasattr(view, "invitation")


def may_sign_up(request: HttpRequest) -> bool:
    if settings.SIGNUP != "invite":
        return bool(settings.SIGNUP == "open")
    terms, arguments = _shown(request)
    return bool(terms and terms.admits(**arguments))


def admit(request: HttpRequest) -> None:
    """Take a place on the sign-up's invitation. Where one is needed and the last has just gone, raise Forbidden."""
    terms, arguments = _shown(request)
    if not (terms and terms.spend(**arguments)) and settings.SIGNUP != "open":
        raise Forbidden(_("That invitation has just run out. Ask whoever sent it for a new one."))


def _shown(request: HttpRequest) -> tuple[_Terms | None, dict[str, Any]]:
    path = (request.POST.get("next") or request.GET.get("next", "")).partition("?")[0]
    try:
        match = resolve(unquote(path).replace("\0", ""))
    except Resolver404:
        return None, {}
    return getattr(match.func, "invitation", None), match.kwargs

"""Who may sign up, when that takes an invitation.

An invitation is a page. A sign-up is invited if its `next` leads to such a page that still admits people, so nothing
is stored about a visitor, and a link that has been withdrawn stops working at once.
"""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar
from urllib.parse import unquote

from django.http import HttpRequest
from django.urls import Resolver404, resolve
from django.utils.translation import gettext as _

from accounts import access
from accounts.http import Forbidden
from accounts.models import User

V = TypeVar("V", bound=Callable[..., Any])
Test = Callable[..., bool]


class _Invitation(NamedTuple):
    admits: Test
    spend: Test
    note: Callable[..., str] | None


def invitation(admits: Test, spend: Test, note: Callable[..., str] | None = None) -> Callable[[V], V]:
    """Mark a view as an invitation, which a visitor may open under MEMBERS_ONLY.

    Each function is given the arguments in the page's address. `spend` also gets the request and the new user: it
    runs in the sign-up's transaction, takes a place, and says whether there was one. `note` is for the sign-up page.
    """

    def mark(view: V) -> V:
        vars(view)["invitation"] = _Invitation(admits, spend, note)
        return view

    return mark


def is_invitation(view: Callable[..., Any]) -> bool:
    return hasattr(view, "invitation")


def may_sign_up(request: HttpRequest) -> bool:
    if (signup := access.signup(request)) != "invite":
        return signup == "open"
    invited, arguments = _invitation_in(request)
    return bool(invited and invited.admits(**arguments))


def note(request: HttpRequest) -> str:
    """What else a sign-up with this invitation does."""
    invited, arguments = _invitation_in(request)
    return invited.note(**arguments) if invited and invited.note else ""


def admit(request: HttpRequest, user: User) -> None:
    """Take a place on the sign-up's invitation. If one is needed and none is left, raise Forbidden."""
    invited, arguments = _invitation_in(request)
    if not (invited and invited.spend(request, user, **arguments)) and access.signup(request) != "open":
        raise Forbidden(_("That invitation has just run out. Ask whoever sent it for a new one."))


def _invitation_in(request: HttpRequest) -> tuple[_Invitation | None, dict[str, Any]]:
    path = (request.POST.get("next") or request.GET.get("next", "")).partition("?")[0]
    try:
        match = resolve(unquote(path).replace("\0", ""))
    except Resolver404:
        return None, {}
    return getattr(match.func, "invitation", None), match.kwargs

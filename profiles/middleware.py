"""Merging a guest at sign-in, and handling a request whose player is deleted while it runs."""

import logging
from collections.abc import Callable

from django.contrib import messages
from django.core.exceptions import ObjectDoesNotExist
from django.db import DatabaseError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from accounts import visitors
from accounts.forms.sign_in import JOIN_RANKINGS
from accounts.http import Missing
from accounts.models import Player, User
from accounts.visitors import GUEST
from play import ranking_choice
from profiles import guest_merge, merge_notice

View = Callable[[HttpRequest], HttpResponse]
logger = logging.getLogger(__name__)


def guest_merge_middleware(get_response: View) -> View:
    """Move a guest into the account that their session has just signed in to, by any sign-in route."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if response.status_code >= 500:  # Reading the session would wait again for a database that is down.
            return response
        session = request.session
        if session.accessed and (GUEST in session or JOIN_RANKINGS in session) and request.user.is_authenticated:
            try:
                _finish_sign_in(request, request.user)
            except DatabaseError:  # This response carries the only key to the guest. The next request tries again.
                logger.exception("Could not carry a guest into their account")
        return response

    return middleware


def _finish_sign_in(request: HttpRequest, user: User) -> None:
    if GUEST in request.session:
        if notice := merge_notice.text(guest_merge.adopt(request.session[GUEST], user)):
            messages.info(request, notice)
        del request.session[GUEST]
    if JOIN_RANKINGS in request.session:
        for run in ranking_choice.join_rankings(visitors.player_id_of(request) or 0):
            messages.success(request, _("Your run of %(daily)s is entered in the rankings.") % {"daily": run.title})
        del request.session[JOIN_RANKINGS]


class DeletedPlayerMiddleware(MiddlewareMixin):
    """A request whose player has just been deleted can fail in many ways. Each becomes a 404."""

    def process_exception(self, request: HttpRequest, exception: Exception) -> None:
        if isinstance(exception, OperationalError) or not isinstance(exception, ObjectDoesNotExist | DatabaseError):
            return
        if isinstance(exception, Player.DoesNotExist) or _is_gone(request):
            raise Missing(_("That player has been deleted.")) from None


def _is_gone(request: HttpRequest) -> bool:
    if request.user.is_authenticated:
        return not User.objects.filter(pk=request.user.pk).exists()
    return GUEST in request.session and not Player.objects.filter(pk=request.session[GUEST]).exists()

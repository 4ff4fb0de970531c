"""What happens round every view where sign-in, deletion and trophies meet the rest."""

import logging
from collections.abc import Callable
from urllib.parse import urlsplit

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import ObjectDoesNotExist
from django.db import DatabaseError, OperationalError
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRedirect

from accounts import visitors
from accounts.forms.sign_in import JOIN_RANKINGS
from accounts.http import HtmxRequest, Missing
from accounts.models import Player, User
from accounts.sessions import return_address
from accounts.visitors import GUEST
from play import ranking_choice
from profiles import guest_merge, merge_notice
from trophies import announcements

View = Callable[[HttpRequest], HttpResponse]
logger = logging.getLogger(__name__)


def guest_merge_middleware(get_response: View) -> View:
    """Move a guest into the account that their session has just signed in to, by whichever door."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if response.status_code >= 500:  # Reading the session would wait again for a database that is down.
            return response
        session = request.session
        if session.accessed and (GUEST in session or JOIN_RANKINGS in session) and request.user.is_authenticated:
            try:
                _welcome(request, request.user)
            except DatabaseError:  # This answer carries the only key to the guest. The next request tries again.
                logger.exception("Could not carry a guest into their account")
        return response

    return middleware


def _welcome(request: HttpRequest, user: User) -> None:
    if GUEST in request.session:
        if words := merge_notice.words(guest_merge.adopt(request.session[GUEST], user)):
            messages.info(request, words)
        del request.session[GUEST]
    if JOIN_RANKINGS in request.session:
        for run in ranking_choice.join_rankings(visitors.player_id_of(request) or 0):
            messages.success(request, _("Your run of %(daily)s is entered in the rankings.") % {"daily": run.title})
        del request.session[JOIN_RANKINGS]


def finish_htmx_answers(get_response: View) -> Callable[[HtmxRequest], HttpResponse]:
    """Send the whole page to a sign-in that a part of it needs, and add news of trophies to any other part."""

    def middleware(request: HtmxRequest) -> HttpResponse:
        response = get_response(request)
        if not request.htmx:
            return response
        if isinstance(response, HttpResponseRedirect) and urlsplit(response.url).path == reverse("account_login"):
            back = return_address.page_behind(request) or "/"
            return HttpResponseClientRedirect(redirect_to_login(back).url)
        if response.status_code == 200 and response.get("Content-Type", "").startswith("text/html"):
            _add_news(request, response)
        return response

    return middleware


def _add_news(request: HttpRequest, response: HttpResponse) -> None:
    if (player := visitors.loaded_player_of(request)) and (trophies := announcements.take(player.pk)):
        response.write(render_to_string("trophies/_new_awards.html", {"trophies": trophies}))


class DeletedPlayerMiddleware(MiddlewareMixin):
    """A request whose player was deleted under it fails in many ways, and each is a 404."""

    def process_exception(self, request: HttpRequest, exception: Exception) -> None:
        if isinstance(exception, OperationalError) or not isinstance(exception, ObjectDoesNotExist | DatabaseError):
            return
        if isinstance(exception, Player.DoesNotExist) or _is_gone(request):
            raise Missing(_("That player has been deleted.")) from None


def _is_gone(request: HttpRequest) -> bool:
    if request.user.is_authenticated:
        return not User.objects.filter(pk=request.user.pk).exists()
    return GUEST in request.session and not Player.objects.filter(pk=request.session[GUEST]).exists()

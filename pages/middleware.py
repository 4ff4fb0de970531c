"""Finishing responses to htmx: a redirect to sign-in moves the whole page, and HTML gets any new trophy's toast."""

from collections.abc import Callable
from urllib.parse import urlsplit

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.template.loader import render_to_string
from django.urls import reverse
from django_htmx.http import HttpResponseClientRedirect

from accounts import visitors
from accounts.http import HtmxRequest
from accounts.sessions import return_address
from trophies import announcements

View = Callable[[HttpRequest], HttpResponse]


def htmx_response_middleware(get_response: View) -> Callable[[HtmxRequest], HttpResponse]:

    def middleware(request: HtmxRequest) -> HttpResponse:
        response = get_response(request)
        if not request.htmx:
            return response
        if isinstance(response, HttpResponseRedirect) and urlsplit(response.url).path == reverse("account_login"):
            back = return_address.page_behind(request) or "/"
            return HttpResponseClientRedirect(redirect_to_login(back).url)
        if response.status_code == 200 and response.get("Content-Type", "").startswith("text/html"):
            _append_trophy_toast(request, response)
        return response

    return middleware


def _append_trophy_toast(request: HttpRequest, response: HttpResponse) -> None:
    if (player := visitors.loaded_player_of(request)) and (trophies := announcements.take(player.pk)):
        response.write(render_to_string("trophies/_new_awards.html", {"trophies": trophies}))

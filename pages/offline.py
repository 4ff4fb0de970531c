"""What a browser fetches so that it can play with no network."""

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.middleware.csrf import get_token
from django.utils.cache import get_conditional_response, set_response_etag
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from accounts import limits
from accounts.http import whole_number
from accounts.sessions.cookie import OWNER_COOKIE, set_session_long_cookie
from accounts.visitors import player_of, stored_player_of
from pages import offline_pages
from play.sync.offline_bundle import bundle_of
from profiles.views.language import named_in_address


@require_http_methods(["HEAD", "POST"])
def bundle(request: HttpRequest) -> HttpResponse:
    if request.method == "HEAD":  # After each failed save, a page checks here whether a proxy is redirecting it.
        return HttpResponse(status=204)
    is_first_move = "new_guest" in request.POST
    player = stored_player_of(request) if is_first_move else player_of(request)
    if not (is_first_move or player.owns(whole_number(request.POST.get("owner", ""), "owner"))):
        return HttpResponse(_("You are signed out."), "text/plain", 401)
    limits.count("requests for tickets", player.pk)
    get_token(request)  # Offline pages carry no CSRF token, and rely on the cookie.
    response = JsonResponse(bundle_of(player, whole_number(request.POST.get("tickets", "0"), "count of tickets")))
    set_session_long_cookie(request, response, OWNER_COOKIE, "-".join(map(str, player.ids)), hidden=False)
    return response


@require_safe
@named_in_address
def worker(request: HttpRequest) -> HttpResponse:
    """The service worker. It is the same for everyone who reads one language."""
    if settings.DEBUG:
        raise Http404  # A worker that is already installed then unregisters, so its cache hides no edit.
    response = HttpResponse(offline_pages.worker(), "text/javascript; charset=utf-8")
    response["Cache-Control"] = "no-cache"
    set_response_etag(response)
    return get_conditional_response(request, response["ETag"], response=response) or response

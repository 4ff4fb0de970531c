from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

from accounts.visitors import GUEST
from play import players

View = Callable[[HttpRequest], HttpResponse]


def carry_guest(get_response: View) -> View:
    """Move a guest into the account that their session has just signed in to, by whichever door."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if response.status_code >= 500:  # Reading the session would wait again for a database that is down.
            return response
        if request.session.accessed and GUEST in request.session and request.user.is_authenticated:
            players.adopt_guest(request.session[GUEST], request.user)
            del request.session[GUEST]
        return response

    return middleware

import logging
from collections.abc import Callable

from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse

from accounts.visitors import GUEST
from play import players

View = Callable[[HttpRequest], HttpResponse]
logger = logging.getLogger(__name__)


def carry_guest(get_response: View) -> View:
    """Move a guest into the account that their session has just signed in to, by whichever door."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if response.status_code >= 500:  # Reading the session would wait again for a database that is down.
            return response
        if request.session.accessed and GUEST in request.session and request.user.is_authenticated:
            try:
                players.adopt_guest(request.session[GUEST], request.user)
            except DatabaseError:  # This answer carries the only key to the guest. The next request tries again.
                logger.exception("Could not carry a guest into their account")
            else:
                del request.session[GUEST]
        return response

    return middleware

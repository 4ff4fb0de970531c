"""Authentication, throttling and parsing of API requests."""

from typing import IO, Any

from django.contrib.auth.models import AnonymousUser
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework import authentication, exceptions, parsers, throttling
from rest_framework.request import Request

from accounts import limits, visitors
from accounts.models import Player, Token


class TokenAuthentication(authentication.BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[Any, Token] | None:
        scheme, _, secret = request.headers.get("Authorization", "").strip().partition(" ")
        if scheme.lower() not in {"bearer", "token"}:
            return None
        if (token := Token.matching(secret).select_related("player__user").first()) is None:
            raise exceptions.AuthenticationFailed("That token is unknown or has been revoked.")
        return token.player.user, token

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


class CookieAuthentication(authentication.SessionAuthentication):
    """Checks CSRF for guests and visitors too, whom DRF would let pass as anonymous."""

    def authenticate(self, request: Request) -> tuple[Any, None]:
        self.enforce_csrf(request)
        return getattr(request._request, "user", AnonymousUser()), None


class TokenScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class, name = TokenAuthentication, "token"

    def get_security_definition(self, auto_schema: Any) -> dict[str, Any]:
        return {"type": "http", "scheme": "bearer"}


class CookieScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class, name = CookieAuthentication, "session"

    def get_security_definition(self, auto_schema: Any) -> dict[str, Any]:
        return {"type": "apiKey", "in": "cookie", "name": "sessionid"}


def by_token(request: Request) -> bool:
    return isinstance(request.auth, Token)


def caller(request: Request) -> Player:
    """The calling player; unsaved for a visitor."""
    return request.auth.player if isinstance(request.auth, Token) else visitors.player_of(request._request)


def known_caller(request: Request) -> Player:
    if (player := caller(request)).pk is None:
        raise exceptions.NotAuthenticated("Sign in, send a token, or start a run to become a guest.")
    return player


def stored_caller(request: Request) -> Player:
    """The calling player, making a guest of a visitor."""
    return caller(request) if by_token(request) else visitors.stored_player_of(request._request)


class Throttle(throttling.BaseThrottle):
    def allow_request(self, request: Request, view: Any) -> bool:
        limits.count("API requests", caller(request).pk or limits.address_of(request._request))
        return True


class JSONParser(parsers.JSONParser):
    """Accepts a byte-order mark, and treats excessive nesting as a parse error."""

    def parse(self, stream: IO[Any], media_type: str | None = None, parser_context: Any = None) -> Any:
        try:
            return super().parse(stream, media_type, {"encoding": "utf-8-sig"})
        except RecursionError:
            raise exceptions.ParseError("The JSON is nested too deeply.") from None

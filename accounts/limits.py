"""Rate limits, counted in the shared cache."""

from ipaddress import ip_address, ip_network

from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest


class TooMany(Exception):
    def __init__(self, message: str, seconds: int) -> None:
        super().__init__(message)
        self.seconds = seconds


def count(action: str, who: object) -> None:
    """Count one of `settings.RATE_LIMITS`, raising TooMany once `who` is over it."""
    allowed, seconds = settings.RATE_LIMITS[action]
    # Not under "limit:", where Twofold 1.0 may have left counters in Redis that never expire.
    key = f"rate-limit:{action.replace(' ', '-')}:{who}"
    try:
        used = 1 if cache.add(key, 1, seconds) else cache.incr(key)
    except ValueError:  # The window closed between the two calls.
        used = 1
    if used > allowed:
        wait = "a minute" if seconds <= 60 else f"{seconds // 60} minutes"
        raise TooMany(f"Too many {action}: the limit is {allowed:,} in {wait}. Try again shortly.", seconds)


def client_ip(request: HttpRequest) -> str:
    """The address as the outermost trusted proxy saw it. Anything before that is the client's own claim."""
    hops = [*filter(None, request.headers.get("X-Forwarded-For", "").split(",")), request.META["REMOTE_ADDR"]]
    try:
        return str(ip_address(hops[-1 - settings.TRUSTED_PROXIES].strip()))
    except (IndexError, ValueError):
        return str(request.META["REMOTE_ADDR"])


def address_of(request: HttpRequest) -> str:
    """What limits count by: an IPv4 address, or the /64 that one IPv6 subscriber holds."""
    ip = client_ip(request)
    return str(ip_network(f"{ip}/64", strict=False)) if ":" in ip and "." not in ip else ip

"""Rate limits, counted in the shared cache."""

from ipaddress import ip_address, ip_network

from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, ngettext

from accounts.formatting import grouped
from background.counters import increment

# One for each of `settings.RATE_LIMITS`, listed so that makemessages finds them.
_MESSAGES = (
    gettext_noop("Too many API requests."),
    gettext_noop("Too many changes to the rankings."),
    gettext_noop("Too many downloads of your data."),
    gettext_noop("Too many hints."),
    gettext_noop("Too many imports."),
    gettext_noop("Too many new challenges."),
    gettext_noop("Too many new clubs."),
    gettext_noop("Too many new guests."),
    gettext_noop("Too many new positions."),
    gettext_noop("Too many new rooms."),
    gettext_noop("Too many new rounds."),
    gettext_noop("Too many new runs."),
    gettext_noop("Too many password checks."),
    gettext_noop("Too many pictures."),
    gettext_noop("Too many requests for tickets."),
    gettext_noop("Too many saved replays."),
    gettext_noop("Too many tries at joining a club."),
    gettext_noop("Too many wrong room codes."),
)


class TooMany(Exception):
    def __init__(self, message: str, seconds: int) -> None:
        super().__init__(message)
        self.seconds = seconds


def count(action: str, who: object) -> None:
    """Count one of `settings.RATE_LIMITS`, raising TooMany once `who` is over it."""
    _require_within(action, increment(_key(action, who), settings.RATE_LIMITS[action][1]))


def check(action: str, who: object) -> None:
    """Raise TooMany if `count` would, but count nothing. For costly work that comes before the count."""
    _require_within(action, cache.get(_key(action, who), 0) + 1)


def _key(action: str, who: object) -> str:
    # Not under "limit:", where Twofold 1.0 may have left counters in Redis that never expire.
    return f"rate-limit:{action.replace(' ', '-')}:{who}"


def _require_within(action: str, used: int) -> None:
    allowed, seconds = settings.RATE_LIMITS[action]
    if used > allowed:
        message = f"Too many {action}."
        raise TooMany(f"{_(message)} {_limit(allowed, max(seconds // 60, 1))}", seconds)


def _limit(allowed: int, minutes: int) -> str:
    words = ngettext(
        "The limit is %(allowed)s in %(minutes)d minute. Try again shortly.",
        "The limit is %(allowed)s in %(minutes)d minutes. Try again shortly.",
        minutes,
    )
    return words % {"allowed": grouped(allowed), "minutes": minutes}


def client_ip(request: HttpRequest) -> str:
    """The address as the outermost trusted proxy saw it. The client can forge anything before that."""
    hops = [*filter(None, request.headers.get("X-Forwarded-For", "").split(",")), request.META["REMOTE_ADDR"]]
    try:
        return str(ip_address(hops[-1 - settings.TRUSTED_PROXIES].strip()))
    except (IndexError, ValueError):
        return str(request.META["REMOTE_ADDR"])


def address_of(request: HttpRequest) -> str:
    """What limits count by: an IPv4 address, or the /64 that one IPv6 subscriber holds."""
    ip = client_ip(request)
    return str(ip_network(f"{ip}/64", strict=False)) if ":" in ip and "." not in ip else ip

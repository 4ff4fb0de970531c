"""Checking passwords, under one limit on wrong ones for each account, whichever form or name is used."""

from contextlib import suppress

from allauth.core import ratelimit
from django.contrib.auth.hashers import make_password
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts import addresses
from accounts.models import User, fold


class TooManyGuesses(ValidationError):
    def __init__(self) -> None:
        message = _("Too many failed sign-ins. Wait a few minutes, or reset your password.")
        super().__init__(message, code="too_many_login_attempts")


def authenticate(request: HttpRequest, login: str, password: str) -> User | None:
    """The account with that username or address, and that password."""
    accounts = list(dict.fromkeys([*User.objects.signing_in_as(login), *addresses.accounts_at(login)]))
    if not accounts:
        _fail_for_unknown_login(request, login, password)
        return None
    likeliest, *others = accounts
    for account in others:
        with suppress(TooManyGuesses):  # One locked account must not block the others with this address.
            if is_right(request, account, password):
                return account
    return likeliest if is_right(request, likeliest, password) else None


def is_right(request: HttpRequest, user: User, password: str) -> bool:
    """Whether it is the user's password. Past the limit, raises TooManyGuesses without checking it."""
    account = f"account:{user.pk}:{user.password}"  # With the hash in the key, a new password starts a new count.
    _count_guess(request, account)
    if user.check_password(password):
        ratelimit.clear(request, action="wrong_password", key=account)
        return True
    ratelimit.consume(request, action="login_failed")
    return False


def _fail_for_unknown_login(request: HttpRequest, login: str, password: str) -> None:
    """Take as long, and count as much, as if the account existed."""
    _count_guess(request, f"nobody:{fold(login)}")
    make_password(password)
    ratelimit.consume(request, action="login_failed")


def _count_guess(request: HttpRequest, key: str) -> None:
    """Counted before the check, so that guesses sent all at once gain nothing."""
    address_may_try = ratelimit.consume(request, action="login_failed", dry_run=True)
    if not (address_may_try and ratelimit.consume(request, action="wrong_password", key=key)):
        raise TooManyGuesses

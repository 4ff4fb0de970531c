"""Signal receivers for when a password or an e-mail address changes."""

from typing import Any

from allauth.account import signals
from allauth.account.models import EmailAddress
from django.contrib import messages
from django.dispatch import receiver
from django.http import HttpRequest
from django.utils.translation import ngettext

from accounts import mail
from accounts.models import Mail, Token, User


@receiver(signals.password_reset)
def revoke_tokens(request: HttpRequest, user: User, **_: Any) -> None:
    """A reset may be the owner taking the account back, and a token would keep the other person in."""
    count = Token.revoke_all(user)
    if count:
        notice = ngettext("%(count)d API token was revoked.", "%(count)d API tokens were revoked.", count)
        messages.info(request, notice % {"count": count})


@receiver([signals.password_changed, signals.password_set])
def mention_tokens(request: HttpRequest, user: User, **_: Any) -> None:
    count = Token.objects.filter(player__user=user).count()
    if count:
        notice = ngettext(
            "Your %(count)d API token still works. You can revoke it in Settings.",
            "Your %(count)d API tokens still work. You can revoke them in Settings.",
            count,
        )
        messages.info(request, notice % {"count": count})


@receiver([signals.password_changed, signals.password_set, signals.password_reset])
def note_own_password(user: User, **_: Any) -> None:
    User.objects.filter(pk=user.pk, must_change_password=True).update(must_change_password=False)


@receiver(signals.email_changed)
def tell_replaced_address(from_email_address: EmailAddress | None, **_: Any) -> None:
    if from_email_address:
        tell_removed_address(from_email_address)


@receiver(signals.email_removed)
def tell_removed_address(email_address: EmailAddress, **_: Any) -> None:
    if email_address.verified:
        mail.queue(Mail.Kind.ADDRESS_DROPPED, email_address.user, email_address.email)

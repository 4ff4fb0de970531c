"""Whose an e-mail address is. Until it is confirmed, it may be a slip of the finger or a false claim."""

from allauth.account.models import EmailAddress
from django.db.models import Q

from accounts.models import User

MOST_CLAIMS = 5  # Each costs a password check at sign-in, and a mail at a reset.


def accounts_at(email: str) -> list[User]:
    """The account that confirmed the address; failing that, those that have no better one."""
    confirmed = User.objects.filter(emailaddress__email=email.lower(), emailaddress__verified=True)
    claimants = EmailAddress.objects.filter(email=email.lower()).values("user")
    claims = User.objects.filter(Q(pk__in=claimants) | Q(email__iexact=email)).exclude(emailaddress__verified=True)
    return list(confirmed or claims.order_by("pk")[:MOST_CLAIMS])


def is_confirmed(email: str) -> bool:
    return bool(EmailAddress.objects.filter(email=email.lower(), verified=True).exists())


def has_confirmed_address(user: User) -> bool:
    return bool(EmailAddress.objects.filter(user=user, verified=True).exists())

"""Which account owns an e-mail address. An unconfirmed one may be a typo, or someone else's."""

from allauth.account.models import EmailAddress
from django.db.models import Q, QuerySet

from accounts.models import User

MOST_CLAIMS = 5  # Each costs a password check at sign-in.


def accounts_at(email: str) -> list[User]:
    """The account that confirmed the address; or else those that gave it and have no confirmed one."""
    claimants = EmailAddress.objects.filter(email=email.lower()).values("user")
    claims = User.objects.filter(Q(pk__in=claimants) | Q(email__iexact=email)).exclude(emailaddress__verified=True)
    return list(confirmed_by(email) or claims.order_by("pk")[:MOST_CLAIMS])


def confirmed_by(email: str) -> QuerySet[User]:
    """The one account, if any, whose password this address can reset."""
    return User.objects.filter(emailaddress__email=email.lower(), emailaddress__verified=True)


def has_confirmed_address(user: User) -> bool:
    return bool(EmailAddress.objects.filter(user=user, verified=True).exists())


def to_confirm(user: User) -> str:
    """The address that the member gave, while they have no confirmed one to reset their password with."""
    best = EmailAddress.objects.filter(user=user).order_by("-verified", "-pk").first()
    if best is None:
        return user.email  # Staff gave it.
    return "" if best.verified else str(best.email)

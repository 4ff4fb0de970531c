"""A site that sends mail, and the mail that it sends."""

import re

from allauth.account.models import EmailAddress
from django.core import mail

from tests.helpers import work

SITE_URL = "http://twofold.example:8443"


def turn_on_mail(settings):
    settings.SENDS_MAIL, settings.SITE_URL = True, SITE_URL


def delivered():
    """Send what waits, and return all that has been sent."""
    work("Mail to send")
    return mail.outbox


def last_link():
    return re.search(rf"{SITE_URL}(/accounts/\S+)", delivered()[-1].body)[1]


def give_address(user, email):
    """A confirmed one."""
    EmailAddress.objects.update_or_create(user=user, email=email, defaults={"verified": True, "primary": True})

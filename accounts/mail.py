"""Queueing account mail. A task sends it (accounts/tasks.py), so no request waits for the mail server."""

import math
import time

from allauth.account.models import EmailAddress
from allauth.core import ratelimit
from django.conf import settings
from django.contrib import messages
from django.core.cache import cache
from django.http import HttpRequest
from django.utils.translation import get_language, ngettext
from django.utils.translation import gettext as _

from accounts.models import Mail, User
from accounts.tasks import send_mail
from background.queueing import enqueue

RESEND_SECONDS = 180


def queue(kind: Mail.Kind, user: User, address: str, new_address: str = "") -> None:
    """It replaces the same message if that is still waiting. A site that sends no mail does nothing."""
    if settings.SENDS_MAIL:
        message = {"user": user, "kind": kind, "address": address, "new_address": new_address}
        Mail.objects.filter(**message).delete()
        mail = Mail.objects.create(**message, language=get_language() or settings.LANGUAGE_CODE)
        enqueue(send_mail, mail.pk)


def queue_confirmation(request: HttpRequest, address: EmailAddress) -> None:
    """Queue the link unless that has just been done, and add one message that says what happened."""
    key = f"confirmation-sent:{address.pk}"
    if not settings.SENDS_MAIL:
        messages.warning(request, _("This site sends no e-mail."))
    elif not cache.add(key, time.time(), RESEND_SECONDS):
        messages.info(request, _wait_notice(asked_at=cache.get(key, 0)))
    elif not ratelimit.consume(request, action="confirmation_mail", key=address.email):
        cache.delete(key)
        messages.warning(request, _("Too many links were asked for that address. Ask again in 10 minutes."))
    else:
        queue(Mail.Kind.CONFIRMATION, address.user, address.email)
        words = _("We are sending a link to %(email)s. Open it to confirm the address.")
        messages.info(request, words % {"email": address.email})


def _wait_notice(asked_at: float) -> str:
    minutes = max(1, math.ceil((asked_at + RESEND_SECONDS - time.time()) / 60))
    notice = ngettext(
        "You asked for a link a moment ago. Look among your spam, or ask again in %(minutes)d minute.",
        "You asked for a link a moment ago. Look among your spam, or ask again in %(minutes)d minutes.",
        minutes,
    )
    return notice % {"minutes": minutes}

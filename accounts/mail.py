"""Sending account mail, and telling the player what became of it."""

import logging
import math
import time
from typing import Any

from allauth.account.adapter import get_adapter
from allauth.account.models import EmailAddress
from allauth.core import ratelimit
from django.contrib import messages
from django.core.cache import cache
from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

RESEND_SECONDS = 180
logger = logging.getLogger(__name__)


def send(template_prefix: str, email: str, context: dict[str, Any]) -> bool:
    """Whether the mail server took the message."""
    message = get_adapter().render_mail(template_prefix, email, {"email": email, **context})
    try:
        return bool(message.send())
    except OSError as error:
        logger.error("Could not send mail: %s", error)
        return False


def warn_unsent(request: HttpRequest) -> None:
    messages.warning(request, _("The e-mail could not be sent. Please ask for it again later."))


def send_confirmation(request: HttpRequest, address: EmailAddress, link: str) -> None:
    """Send the link unless one has just gone, and leave one notice that says what happened."""
    key = f"confirmation-sent:{address.pk}"
    if not cache.add(key, time.time(), RESEND_SECONDS):
        messages.info(request, _wait_notice(sent_at=cache.get(key, 0)))
    elif _deliver_confirmation(request, address, link):
        messages.info(request, _("We sent a link to %(email)s. Open it to confirm the address.") % {"email": address})
    else:
        cache.delete(key)


def _deliver_confirmation(request: HttpRequest, address: EmailAddress, link: str) -> bool:
    if not ratelimit.consume(request, action="confirmation_mail", key=address.email):
        messages.warning(request, _("Too many links were asked for that address. Ask again in 10 minutes."))
        return False
    sent = send("account/email/email_confirmation", address.email, {"user": address.user, "activate_url": link})
    if not sent:
        warn_unsent(request)
    return sent


def _wait_notice(sent_at: float) -> str:
    minutes = max(1, math.ceil((sent_at + RESEND_SECONDS - time.time()) / 60))
    notice = ngettext(
        "A link was sent a moment ago. Look among your spam, or ask again in %(minutes)d minute.",
        "A link was sent a moment ago. Look among your spam, or ask again in %(minutes)d minutes.",
        minutes,
    )
    return notice % {"minutes": minutes}

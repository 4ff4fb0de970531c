"""Sending mail. It has a queue and a worker of its own, so an unresponsive mail server delays nothing else."""

import logging
from smtplib import SMTPRecipientsRefused

from allauth.account.adapter import get_adapter
from allauth.account.forms import default_token_generator
from allauth.account.models import EmailAddress, EmailConfirmationHMAC
from allauth.account.utils import user_pk_to_url_str
from celery import shared_task
from django.conf import settings
from django.urls import reverse
from django.utils import translation

from accounts.models import Mail

logger = logging.getLogger(__name__)


@shared_task(name="accounts.tasks.send_mail")
def send_mail(mail_id: int) -> None:
    """If this raises, the row stays and the sweep tries again."""
    if (mail := Mail.objects.select_related("user").filter(pk=mail_id).first()) is None:
        return
    try:
        _deliver(mail)
    except EmailAddress.DoesNotExist:
        logger.info("Mail %d is not needed: its address has changed meanwhile", mail_id)
    except SMTPRecipientsRefused as refusal:
        if any(code < 500 for code, _words in refusal.recipients.values()):  # The server means "not now".
            raise
        logger.warning("Mail %d is dropped: the mail server refuses its address", mail_id)
    mail.delete()


def _deliver(mail: Mail) -> None:
    context = {"user": mail.user, "new_email": mail.new_address, **_links(mail)}
    with translation.override(mail.language):
        get_adapter().render_mail(f"account/email/{mail.kind}", mail.address, context).send()


def _links(mail: Mail) -> dict[str, str]:
    addresses = EmailAddress.objects.filter(user=mail.user, email=mail.address)
    if mail.kind == Mail.Kind.CONFIRMATION:
        key = EmailConfirmationHMAC(addresses.get(verified=False)).key
        return {"activate_url": settings.SITE_URL + reverse("account_confirm_email", args=[key])}
    if mail.kind == Mail.Kind.RESET:
        user = addresses.get(verified=True).user
        parts = [user_pk_to_url_str(user), default_token_generator.make_token(user)]
        return {"password_reset_url": settings.SITE_URL + reverse("account_reset_password_from_key", args=parts)}
    return {}

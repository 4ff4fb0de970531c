"""Mail waits in the database until a task has sent it."""

from datetime import timedelta
from email import message_from_bytes, policy
from smtplib import SMTPRecipientsRefused
from socket import socket

import pytest
from allauth.account.models import EmailAddress
from django.core.mail import EmailMessage
from django.utils import timezone

from accounts.models import Mail
from accounts.tasks import send_mail
from hosting.models import Site
from server import tasks
from tests.accounts.helpers import delivered, give_address, turn_on_mail
from tests.server.queues import take

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def _mail(settings, member):
    turn_on_mail(settings)
    give_address(member.user, "ada@example.com")


def ask_for_reset(client):
    client.post("/accounts/password/reset/", {"email": "ada@example.com"})
    return Mail.objects.get().pk


def refuse_with(monkeypatch, code):
    def send(message):
        raise SMTPRecipientsRefused({message.to[0]: (code, b"No")})

    monkeypatch.setattr(EmailMessage, "send", send)


def test_a_request_sends_nothing_and_queues_only_an_id(client, mailoutbox, django_capture_on_commit_callbacks):
    take("mail")
    with django_capture_on_commit_callbacks(execute=True):
        mail_id = ask_for_reset(client)
    assert mailoutbox == []
    assert take("mail") == [(send_mail, [mail_id])]


def test_a_task_that_is_repeated_sends_once(client, mailoutbox):
    mail_id = ask_for_reset(client)
    send_mail(mail_id)
    send_mail(mail_id)
    assert len(mailoutbox) == 1


def test_asking_twice_while_the_mail_waits_sends_one(client):
    ask_for_reset(client)
    ask_for_reset(client)
    assert len(delivered()) == 1


def test_mail_is_kept_while_the_mail_server_is_down(client, settings):
    with socket() as refusing:
        refusing.bind(("127.0.0.1", 0))
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = refusing.getsockname()
        with pytest.raises(ConnectionRefusedError):
            send_mail(ask_for_reset(client))
    assert Mail.objects.exists()


def test_mail_is_dropped_if_its_address_is_refused_for_good(client, monkeypatch):
    refuse_with(monkeypatch, 550)
    send_mail(ask_for_reset(client))
    assert not Mail.objects.exists()


def test_mail_is_kept_if_its_address_is_refused_for_now(client, monkeypatch):
    refuse_with(monkeypatch, 450)
    with pytest.raises(SMTPRecipientsRefused):
        send_mail(ask_for_reset(client))
    assert Mail.objects.exists()


def test_no_link_goes_to_an_address_that_was_removed_while_the_mail_waited(client):
    ask_for_reset(client)
    EmailAddress.objects.all().delete()
    assert delivered() == []


def test_the_member_can_see_that_their_mail_is_late(signed_in, time_machine):
    ask_for_reset(signed_in)
    time_machine.move_to(timezone.now() + timedelta(minutes=2))
    assert "has not been sent yet" in signed_in.get("/accounts/email/").text


def test_mail_that_never_went_is_deleted(client, time_machine):
    ask_for_reset(client)
    time_machine.move_to(timezone.now() + timedelta(hours=25))
    tasks.prune()
    assert not Mail.objects.exists()


@pytest.mark.parametrize(("sender", "name"), [("a@example.org", '7B, "数学"'), ("Ms Ito <a@example.org>", "Ms Ito")])
def test_a_sender_with_no_name_gets_the_sites(client, settings, sender, name):
    settings.DEFAULT_FROM_EMAIL = sender
    Site.objects.create(name='7B, "数学"')
    ask_for_reset(client)
    sent = message_from_bytes(delivered()[0].message().as_bytes(), policy=policy.default)
    assert sent["From"].addresses[0].display_name == name

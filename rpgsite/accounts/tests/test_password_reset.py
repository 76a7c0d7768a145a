import email
import email.policy
import re
import socket

import pytest
from aiosmtpd.controller import Controller
from django.contrib.auth import get_user

pytestmark = pytest.mark.django_db


@pytest.fixture
def inbox(settings):
    """The messages that a real SMTP server on loopback receives."""
    received = []

    class Handler:
        async def handle_DATA(self, server, session, envelope):
            received.append(email.message_from_bytes(envelope.content, policy=email.policy.default))
            return "250 OK"

    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    server = Controller(Handler(), hostname="127.0.0.1", port=port, ready_timeout=30)
    server.start()
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT, settings.EMAIL_USE_TLS = "127.0.0.1", port, False
    yield received
    server.stop()


def test_the_emailed_link_resets_the_password_once(client, owner, inbox):
    client.post("/accounts/reset/", {"email": owner.email})
    (message,) = inbox
    assert message["To"] == owner.email
    link = re.search(r"http://testserver(/\S+)", message.get_content())[1]
    form_page = client.get(link).url
    client.post(form_page, {"new_password1": "a-gelatinous-cube", "new_password2": "a-gelatinous-cube"})
    client.post("/accounts/sign-in/", {"username": owner.username, "password": "a-gelatinous-cube"})
    assert get_user(client) == owner
    assert "used or has expired" in client.get(link, follow=True).text


def test_an_unknown_address_gets_the_same_answer_and_no_mail(client, inbox):
    response = client.post("/accounts/reset/", {"email": "nobody@example.com"}, follow=True)
    assert "If an account has that address" in response.text and inbox == []


def test_without_smtp_the_page_says_to_ask_the_admin(client, owner, settings, mailoutbox):
    settings.EMAIL_HOST = ""
    for response in (client.get("/accounts/reset/"), client.post("/accounts/reset/", {"email": owner.email})):
        assert "Ask the site's admin" in response.text
    assert mailoutbox == []

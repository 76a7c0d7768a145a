"""A mail server that will not take the site's email is noticed, by the host and by the visitor."""

import socket

import pytest
from aiosmtpd.controller import Controller
from django.core.validators import validate_email

from rpgsite.environment import default_sender
from rpgsite.hosting.start_warnings import warn_of_failing_mail


class Refusing:
    """Refuses the command that `at` names."""

    at = ""

    async def handle_MAIL(self, server, session, envelope, address, options):
        envelope.mail_from = address
        return "553 Not your address" if self.at == "MAIL" else "250 OK"

    async def handle_RCPT(self, server, session, envelope, address, options):
        return "554 Relay access denied" if self.at == "RCPT" else "250 OK"


@pytest.fixture
def mail_server(settings):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    server = Controller(Refusing(), hostname="127.0.0.1", port=port, ready_timeout=30)
    server.start()
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT, settings.EMAIL_USE_TLS = "127.0.0.1", port, False
    yield server.handler
    server.stop()


@pytest.mark.parametrize(
    ("hosts", "sender"),
    [
        ([".example.com"], "rpgsite@example.com"),
        (["192.168.1.20", "[::1]", "den", "rpg.example.com."], "rpgsite@rpg.example.com"),
        (["*"], "rpgsite@localhost"),
        ([], "rpgsite@localhost"),
    ],
)
def test_the_default_sender_is_a_valid_address(hosts, sender):
    assert default_sender(hosts) == sender
    validate_email(sender)


def test_the_start_says_why_the_mail_server_refuses(mail_server, settings, capsys):
    warn_of_failing_mail()
    assert capsys.readouterr().err == ""
    mail_server.at = "MAIL"
    warn_of_failing_mail()
    assert "Not your address" in capsys.readouterr().err
    settings.EMAIL_USE_TLS = True
    warn_of_failing_mail()
    assert "STARTTLS" in capsys.readouterr().err


@pytest.mark.parametrize("at", ["MAIL", "RCPT"])
def test_a_visitor_is_told_whether_or_not_the_address_has_an_account(client, owner, mail_server, at):
    mail_server.at = at
    for address in (owner.email, "nobody@example.com"):
        page = client.post("/accounts/reset/", {"email": address}, follow=True).text
        assert "could not send email" in page and "on its way" not in page

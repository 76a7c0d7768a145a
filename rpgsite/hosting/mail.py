"""Finds out whether email would be taken. Django only logs a reset email that fails."""

from email.utils import parseaddr
from smtplib import SMTPResponseException

from django.conf import settings
from django.core.mail import get_connection
from django.core.mail.backends.smtp import EmailBackend
from django.core.mail.message import sanitize_address


def mail_problem(recipient: str = "") -> str:
    """Why the mail server would refuse a message; empty if it would not. Nothing is sent."""
    backend = get_connection()
    if not settings.EMAIL_HOST or not isinstance(backend, EmailBackend):
        return ""
    try:
        with backend:
            server = backend.connection
            assert server
            server.ehlo_or_helo_if_needed()
            for ask, address in ((server.mail, settings.DEFAULT_FROM_EMAIL), (server.rcpt, recipient)):
                code, reply = ask(sanitize_address(address, "utf-8")) if address else (250, b"")
                if code >= 400:
                    raise SMTPResponseException(code, reply.decode(errors="replace"))
    except (OSError, ValueError) as error:
        sender = parseaddr(settings.DEFAULT_FROM_EMAIL)[1]
        return f"{settings.EMAIL_HOST}, port {settings.EMAIL_PORT}, takes no email from {sender}: {error}"
    return ""

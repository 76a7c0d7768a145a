"""What is wrong with a site that can start all the same. It is said on standard error."""

import sys

from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.core import signing

from rpgsite.accounts.models import User
from rpgsite.environment import KEY_FILE
from rpgsite.hosting.mail import mail_problem


def _warn(text: str) -> None:
    print(f"WARNING: {text}", file=sys.stderr, flush=True)


def _another_key_signed_the_latest_session() -> bool:
    latest = Session.objects.order_by("-expire_date").first()
    try:
        if latest:
            signing.loads(latest.session_data, salt=SessionStore().key_salt)
    except signing.BadSignature:
        return True
    return False


def warn_of_a_lost_key() -> None:
    path = settings.DATA_DIR / KEY_FILE
    if settings.KEY_IS_NEW and User.objects.exists():
        cause = f"The database has users, but {path} was missing, so a new secret key was made."
    elif _another_key_signed_the_latest_session():
        cause = "The secret key is not the one that this database was last used with."
    else:
        return
    _warn(
        f"{cause} Every account is signed out, and links to reset a password have stopped working. "
        f"To undo that, put the old key in {path} or RPGSITE_SECRET_KEY and restart."
    )


def warn_of_failing_mail() -> None:
    if problem := mail_problem():
        _warn(f"Passwords cannot be reset by email. Check RPGSITE_SMTP_* and RPGSITE_MAIL_FROM. {problem}")

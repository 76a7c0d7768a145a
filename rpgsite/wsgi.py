"""For gunicorn and its like. Each worker brings the database up to date, one at a time, before it serves."""

import logging
import os
from collections.abc import Iterable
from typing import Any

from django.core.wsgi import get_wsgi_application
from django.db import OperationalError

from rpgsite.hosting.memory import loading_for_good

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "rpgsite.settings")
with loading_for_good():
    _site = get_wsgi_application()


def _prepare() -> bool:
    from rpgsite.hosting.start_warnings import warn_of_a_lost_key, warn_of_failing_mail
    from rpgsite.hosting.startup import prepare_database
    from rpgsite.hosting.warming import warm_up

    try:
        prepare_database()
        warn_of_a_lost_key()
    except OperationalError as error:
        # The worker lives on: visitors get the outage page, and each request tries again.
        logging.getLogger(__name__).error("The database cannot be used: %s", error)
        return False
    warn_of_failing_mail()
    warm_up()
    return True


_prepared = _prepare()


def application(environ: Any, start_response: Any) -> Iterable[bytes]:
    global _prepared
    _prepared = _prepared or _prepare()
    return _site(environ, start_response)

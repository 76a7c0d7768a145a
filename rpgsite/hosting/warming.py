"""Does at the start what the first visitor would wait for. Workers forked afterwards share the result."""

from contextlib import suppress

from django.conf import settings
from django.db import connection
from django.template.loader import get_template
from django.urls import reverse

from characters.storage.rulebook import current_rulebook
from inventory.services.store import wares
from rpgsite.hosting.memory import loading_for_good

# What the form and the sheet are drawn from.
TEMPLATES = ("*.html", "characters/*.html", "characters/panels/*.html", "inventory/*.html")


def warm_up() -> None:
    folder = settings.BASE_DIR / "templates"
    # The first request that needs the failed part reports it, and the rest of the site still serves.
    with loading_for_good(), suppress(Exception):
        reverse("healthz")  # imports every view
        for pattern in TEMPLATES:
            for path in folder.glob(pattern):
                get_template(path.relative_to(folder).as_posix())
        current_rulebook()
        wares()
    connection.close()

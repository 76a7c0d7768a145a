"""Whichever form changes an inventory, the ledger tells of it, and sending it again does nothing more."""

import pytest

from inventory.models import LedgerLine
from rpgsite.tests.sitewide.calls import request, undone

GOODS = {"inventory_item", "inventory_inventory", "inventory_offer"}
# Each of these starts something new, and moves nothing that was there.
MAKERS = {"characters:create", "characters:import", "characters:duplicate", "parties:index"}


@pytest.mark.slow
def test_an_action_is_in_the_ledger_and_acts_once(scene, site):
    changing, wrong = set(), []
    for call in site.actions:
        client, call = scene.clients[call.visitor], call.but(htmx=True)
        with undone(client) as written:
            request(client, call, HTTP_X_PANELS="none")
            if not GOODS & set(written) or call.route in MAKERS:
                continue
            changing.add(call.route)
            if "inventory_ledgerline" not in written:
                wrong.append(f"Not in the ledger: {call}")
            lines = LedgerLine.objects.count()
            request(client, call, HTTP_X_PANELS="none")
            if LedgerLine.objects.count() != lines:
                wrong.append(f"Acted twice: {call}")
    assert {"inventory:buy", "inventory:take", "inventory:accept", "parties:split"} <= changing
    assert not wrong, "\n".join(wrong)

"""Every form that is sent twice acts once. If it changes an inventory, the ledger tells of it."""

import pytest
from django.apps import apps

from rpgsite.tests.sitewide.calls import request, undone
from rpgsite.tests.sitewide.html import Field

GOODS = {"inventory_item", "inventory_inventory", "inventory_offer"}
# Each of these starts something new, and moves nothing that was there.
MAKERS = {"characters:create", "characters:import", "characters:duplicate", "parties:index"}
MAKERS |= {"characters:build", "characters:build_step"}
MAKERS |= {"encounters:index", "encounters:surprise", "encounters:run"}
# These count requests, or note when one came.
BOOKKEEPING = ("inventory_tally", "inventory_receipt", "axes_")
NEVER_THE_SAME = ("updated_at", "password")  # a password is salted
MODELS = {model._meta.db_table: model for model in apps.get_models(include_auto_created=True)}


def rows_in(tables):
    rows = {}
    for table in tables:
        names = [
            each.attname for each in MODELS[table]._meta.concrete_fields if each.name not in NEVER_THE_SAME
        ]
        rows[table] = list(MODELS[table]._base_manager.order_by("pk").values_list(*names))
    return rows


def faults_of(client, call, changing):
    """Sends it twice. Adds its route to `changing` if it saved anything."""
    with undone(client) as written:
        client.get("/accounts/sign-in/")  # for the CSRF cookie, which a browser that shows a form has
        first = request(client, call, HTTP_X_PANELS="none")
        tables = {table for table in written if not table.startswith(BOOKKEEPING)}
        if not tables:
            return
        changing.add(call.match.kwargs.get("step", call.route))
        if GOODS & tables and call.route not in MAKERS and "inventory_ledgerline" not in tables:
            yield f"Not in the ledger: {call}"
        after_one = rows_in(tables)
        second = request(client, call, HTTP_X_PANELS="none")
        if rows_in(tables) != after_one or any(
            each not in tables and not each.startswith(BOOKKEEPING) for each in written
        ):
            yield f"Acted twice: {call}"
        # A 409 tells the visitor how things stand.
        if first.status_code < 400 <= second.status_code != 409:
            yield f"Worked, and then answered {second.status_code}: {call}"


@pytest.mark.slow
def test_every_form_acts_once(scene, site):
    changing, wrong = set(), []
    # The crawl leaves a list on its first entry, which for a switch is none.
    switch = next(call for call in site.actions if call.match.kwargs.get("step") == "switch-on")
    for call in [*site.actions, switch.but(body=(*switch.body, Field("key", "dazzled")))]:
        wrong += faults_of(scene.clients[call.visitor], call.but(htmx=True), changing)
    assert not wrong, "\n".join(wrong)
    assert {"inventory:buy", "inventory:take", "inventory:accept", "parties:split"} <= changing
    assert {"health", "rest", "spells", "switch-on", "xp", "undo", "characters:roll"} <= changing
    assert {
        "characters:duplicate",
        "parties:index",
        "parties:join",
        "parties:leave",
        "parties:close",
    } <= changing

"""A visitor who is allowed a route still gets nothing by putting someone else's id into it."""

import re
from dataclasses import replace
from random import Random

import pytest
from django.urls import reverse

from characters.parties import loot, membership
from inventory.models import Inventory
from rpgsite.tests.sitewide.calls import request, undone
from rpgsite.tests.sitewide.crawl import view_of
from rpgsite.tests.sitewide.scene import FORMER_MEMBER, STRANGER

UUID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")
NUMBERED = {
    "item": "item_id",
    "give": "item_id",
    "get": "item_id",
    "container": "item_id",
    "replaces": "offer_id",
}
THEIRS = "Aloof"


@pytest.fixture
def others(scene):
    """The ids of a second party, which has nothing to do with the first."""
    character, companion = (scene.new_character(visitor, THEIRS) for visitor in (STRANGER, FORMER_MEMBER))
    party, merchant = membership.start(character.owner, THEIRS), scene.new_merchant(STRANGER)
    party.merchants.add(merchant)
    for each in (character, companion):
        membership.join(each.owner, party, each)
    offer = scene.make_offer(character, companion)
    Inventory.objects.filter(pk=merchant.pk).update(name=THEIRS)
    item = character.inventory.items.latest("pk")
    character.inventory.items.filter(pk=item.pk).update(name=THEIRS)
    note = party.notes.create(who=THEIRS, text=THEIRS)
    fight = party.fights.create()
    return {
        "note_id": [note.pk],
        "fight_id": [fight.pk],
        "combatant_id": [fight.combatants.create(name=THEIRS, shown_as=THEIRS, number=1, side="foe").pk],
        "any": [character.pk, character.inventory_id, merchant.pk, party.pk, party.stash_id],
        "item_id": [item.pk],
        "offer_id": [offer.pk],
        "deed_id": [character.inventory.ledger.latest("pk").deed_id],
        "hoard_id": [loot.new_hoard(party, 1, Random(1)).pk],
        "character_id": [character.pk],
        "merchant_id": [merchant.pk],
    }


def with_ids_of(others, call, tried):
    def is_new(name):
        key = (call.visitor, view_of(call), name)
        return tried.setdefault(key, call) is call

    for part in call.match.kwargs:
        if part.endswith("_id") and is_new(part):
            yield call.but(path=reverse(call.route, kwargs=call.match.kwargs | {part: others[part][0]}))
    for field in {*call.query, *call.body}:
        kind = "any" if UUID.fullmatch(field.value or "") else NUMBERED.get(field.name)
        for pk in others[kind] if kind and field.value and is_new(field.name) else []:
            query, body = (
                tuple(replace(each, value=str(pk)) if each.name == field.name else each for each in fields)
                for fields in (call.query, call.body)
            )
            yield call.but(query=query, body=body)


@pytest.mark.slow
def test_someone_elses_id_in_a_path_query_or_form_changes_and_shows_nothing(scene, site, others):
    tried = {}
    calls = [forged for call in (*site.pages, *site.actions) for forged in with_ids_of(others, call, tried)]
    assert {"inventory:take", "inventory:stow", "parties:join", "parties:put"} <= {
        call.route for call in calls
    }
    wrong = []
    for call in calls:
        client = scene.clients[call.visitor]
        with undone(client) as written:
            reply = request(client, call, follow=True)
        if written or THEIRS in reply.text:
            wrong.append(f"{call}: {written or 'shown'}")
    assert not wrong, "\n".join(wrong)

"""No page's query count grows with its rows."""

import pytest
from django.contrib import admin
from django.contrib.admin.models import CHANGE, LogEntry
from django.db import connection
from django.test.utils import CaptureQueriesContext

from characters.models import Member, Race
from characters.parties import membership
from inventory.goods.gear import Gear, Loadout
from inventory.models import Inventory
from inventory.services import pack_care
from inventory.services.action import act
from inventory.services.whole import create_inventory
from rpgsite.tests.factories import UserFactory
from rpgsite.tests.sitewide.calls import Call
from rpgsite.tests.sitewide.scene import ADMIN, GAME_MASTER, MEMBER, OWNER


def queries(scene, call):
    with CaptureQueriesContext(connection) as captured:
        assert scene.send(call).status_code in (200, 302), call
    return len(captured)


def add_one_of_everything(scene, number):
    for visitor in (OWNER, GAME_MASTER):
        user = scene.users[visitor]
        scene.new_character(visitor, "Spare")
        scene.new_merchant(visitor)
        membership.start(user, "Spare")
        create_inventory("Spare", user, Loadout())
    for visitor in (OWNER, MEMBER):
        character = scene.new_character(visitor, "Recruit")
        membership.join(character.owner, scene.party, character)
    scene.make_offer(character, scene.character)
    scene.make_offer(scene.character, character)
    Member.objects.create(party=scene.party, character=scene.new_character(GAME_MASTER, "Extra"), npc=True)
    scene.party.merchants.add(scene.new_merchant(GAME_MASTER))
    trinket = Gear(type="custom", name=f"Trinket {number}")
    for inventory in Inventory.objects.filter(
        pk__in=[place["pk"] for place in scene.places().values() if "pk" in place]
    ):
        act(inventory.owner, [(inventory.pk, "manage")], lambda pack: pack_care.add_item(pack, trinket))


@pytest.mark.slow
def test_no_page_takes_more_queries_for_more_rows(scene, site):
    pages = [call for call in site.pages if not call.route.startswith("reference:")]
    # A list that is empty can save a query.
    add_one_of_everything(scene, 0)
    before = [queries(scene, call) for call in pages]
    for number in (1, 2):
        add_one_of_everything(scene, number)
    after = [queries(scene, call) for call in pages]
    assert not [
        f"{call}: {few} then {many}"
        for call, few, many in zip(pages, before, after, strict=True)
        if many > few
    ]


@pytest.mark.slow
def test_no_admin_list_takes_more_queries_for_more_rows(scene, monkeypatch):
    grown = {}
    for model, table in admin.site._registry.items():
        call, counts = Call.to(ADMIN, f"/admin/{model._meta.app_label}/{model._meta.model_name}/"), []
        scene.send(call)
        for rows in (3, 20):
            monkeypatch.setattr(table, "list_per_page", rows)
            counts.append(queries(scene, call))
        if counts[1] > counts[0]:
            grown[call.path] = counts
    assert not grown


def test_the_admins_history_takes_no_more_queries_for_more_edits(scene):
    def count_after_edits(number):
        for user in (scene.users[ADMIN], *UserFactory.create_batch(number)):
            LogEntry.objects.log_actions(user.pk, Race.objects.filter(pk="elf"), CHANGE)
        return [
            queries(scene, Call.to(ADMIN, url)) for url in ("/admin/", "/admin/characters/race/elf/history/")
        ]

    count_after_edits(1)
    assert count_after_edits(1) == count_after_edits(5)

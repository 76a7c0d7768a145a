"""Unidentified items at the table: where they may go, and every way that they come to be known."""

import pytest

from characters.models import Character, Hoard
from characters.parties import membership
from characters.parties.tests.table import HTMX, item_id, names_in, npc_in, post, seat_in
from characters.rules.playing.play import PlayRefused
from characters.rules.spell_items import spell_item
from characters.sheet.play_log import undo_step
from characters.sheet.steps import Question
from characters.sheet.tests.casters import cast, do, saved
from characters.tests.factories import CharacterFactory
from inventory.goods.unidentified import PLACEHOLDER, conceal
from inventory.models import Item
from inventory.ruletables.cache import current_catalogue
from inventory.services import moving
from inventory.services.action import act
from inventory.services.whole import loadout_of
from inventory.tests.holders import gear
from rpgsite.tests.factories import UserFactory

SWORD = "+2 flaming longsword"


def sword():
    return gear("longsword", enhancement=2, abilities=["flaming"])


def hide(party, inventory_id, *items):
    def change(pack):
        for each in items:
            moving.add(pack, conceal(each, current_catalogue()), rename=True)

    act(party.game_master, [(inventory_id, "award")], change)


def on_item(client, inventory, name, action, **data):
    address = f"{inventory.get_absolute_url()}items/{item_id(inventory, name)}/{action}/"
    return client.post(address, data, headers=HTMX)


def undo(client, inventory):
    return client.post(
        f"{inventory.get_absolute_url()}undo/{inventory.ledger.latest('id').deed_id}/", headers=HTMX
    )


def ledger(inventory):
    return " ".join(inventory.ledger.values_list("text", flat=True))


def test_a_hoards_magic_arrives_plain_in_an_order_that_tells_nothing_and_undo_keeps_it(party, owner_client):
    rings = [{"type": f"ring-of-protection-{n}", "name": f"Ring of protection +{n}"} for n in (3, 3)]
    items = [*rings, {"type": "cloak-of-resistance-1", "name": "Cloak"}, {"type": "gem-10", "name": "Agate"}]
    hoard = Hoard.objects.create(party=party, level=9, coins={}, items=items)
    post(owner_client, party, f"hoard/{hoard.pk}/drop/", unidentified="on")
    names = [each.name for each in loadout_of(party.stash).items]
    assert names == ["Agate", "Curious cloak", "Curious ring", "Curious ring 2"]
    assert "protection" not in ledger(party.stash)
    undo(owner_client, party.stash)
    assert [each["name"] for each in Hoard.objects.get().items] == [each["name"] for each in items]


def test_a_foes_magic_bag_spills_and_undo_gives_the_foe_its_true_gear_back(party, owner_client):
    foe = npc_in(party)
    carried = [gear("bag-of-holding-type-i"), sword(), gear("sack")]
    act(
        party.game_master,
        [(foe.inventory_id, "manage")],
        lambda pack: [moving.add(pack, g) for g in carried] and None,
    )
    Item.objects.filter(name=SWORD).update(container=item_id(foe.inventory, carried[0].name))
    before = loadout_of(foe.inventory)
    post(owner_client, party, f"npcs/{foe.pk}/loot/", unidentified="on")
    assert {"Curious bag", "Fine longsword", "Sack"} <= names_in(party.stash)
    assert not party.stash.items.exclude(container=None).exists()
    assert "flaming" not in ledger(party.stash) and "holding" not in ledger(party.stash)
    undo(owner_client, party.stash)
    assert loadout_of(foe.inventory) == before


def test_only_the_game_master_reveals_and_a_slip_that_is_undone_tells_nothing(
    party, ann, owner_client, ann_client
):
    hide(party, ann.inventory_id, sword())
    assert f"{SWORD} · 18,315 gp" in owner_client.get(ann.get_absolute_url()).text
    assert on_item(ann_client, ann.inventory, "Fine longsword", "reveal").status_code == 403
    on_item(ann_client, ann.inventory, "Fine longsword", "equip")
    on_item(ann_client, ann.inventory, "Fine longsword", "annotate", notes="From the ogre")
    assert f"turns out to be {SWORD}" in on_item(owner_client, ann.inventory, "Fine longsword", "reveal").text
    known = next(each for each in loadout_of(ann.inventory).items if each.name == SWORD)
    assert (known.slot, known.enhancement, known.notes, known.secret) == (
        "main-hand",
        2,
        "From the ogre",
        None,
    )
    undo(owner_client, ann.inventory)
    assert "Fine longsword" in names_in(ann.inventory) and "flaming" not in ledger(ann.inventory)


def test_it_is_not_sold_repaired_or_taken_out_of_the_party(party, ann, ann_client):
    hide(party, ann.inventory_id, sword())
    url, hidden = ann.inventory.get_absolute_url(), item_id(ann.inventory, "Fine longsword")
    assert "cannot be sold" in ann_client.post(f"{url}sell/item/", {"item": hidden}, headers=HTMX).text
    outsider = CharacterFactory(owner=ann.owner, name="Cyd").inventory_id
    assert (
        "cannot leave the party"
        in on_item(ann_client, ann.inventory, "Fine longsword", "take", to=outsider).text
    )
    # A longsword has 5 hit points, and each +1 adds 10.
    assert (
        "broke"
        not in on_item(ann_client, ann.inventory, "Fine longsword", "damage", points=24).text.split(
            "messages"
        )[-1]
    )
    assert "cannot be repaired" in on_item(ann_client, ann.inventory, "Fine longsword", "repair").text
    assert "and broke" in on_item(ann_client, ann.inventory, "Fine longsword", "damage", points=1).text


def test_the_game_masters_file_is_true_and_any_other_file_or_copy_has_a_placeholder(
    party, ann, owner_client, ann_client
):
    hide(party, ann.inventory_id, sword())
    Character.objects.filter(pk=ann.pk).update(share_token="link")
    export = f"{ann.get_absolute_url()}export.json"
    assert owner_client.get(export).json()["items"][-1]["abilities"] == ["flaming"]
    for reply in (ann_client.get(export), owner_client.get("/shared/link/export.json")):
        last = reply.json()["items"][-1]
        assert (last["name"], last["enhancement"], last["notes"]) == ("Fine longsword", 0, PLACEHOLDER)
    ann_client.post(f"{ann.get_absolute_url()}duplicate/")
    copied = loadout_of(Character.objects.exclude(pk=ann.pk).get().inventory).items[-1]
    assert (copied.secret, copied.enhancement, copied.notes) == (None, 0, PLACEHOLDER)


@pytest.mark.parametrize("how", ["leaves", "is removed", "is deleted", "loses the account", "closes"])
def test_it_is_revealed_when_its_holder_and_the_party_part(party, ann, ann_client, how):
    npc = npc_in(party)
    for inventory_id in (ann.inventory_id, npc.inventory_id, party.stash_id):
        hide(party, inventory_id, sword())
    {
        "leaves": lambda: membership.leave(ann.owner, ann),
        "is removed": lambda: membership.leave(party.game_master, ann),
        "is deleted": lambda: ann_client.post(f"{ann.get_absolute_url()}delete/"),
        "loses the account": lambda: membership.leave_all(ann.owner),
        "closes": lambda: membership.close(party.game_master, party),
    }[how]()
    assert SWORD in names_in(ann.inventory)
    assert [SWORD in names_in(each) for each in (npc.inventory_id, party.stash_id)] == [how == "closes"] * 2
    assert undo(ann_client, ann.inventory).status_code in (404, 409)


def wizard(party, level, *prepared, items=(), ranks=0):
    hero = saved(UserFactory(), f"wizard {level}", items=items, int=18)
    hero.build["spells"] = {"wizard": {"known": list(prepared), "prepared": list(prepared)}}
    hero.build["levels"][0]["skill_points"] = {"spellcraft": ranks} if ranks else {}
    hero.save()
    return seat_in(party, hero)


def identify(hero, name, way=None, die=None):
    asked = {way: "1"} if way else {}
    return do(hero, "identify", die and {"Spellcraft": die}, key=item_id(hero.inventory, name), **asked)


def test_identify_tells_of_one_item_and_cannot_be_undone(party, client_for):
    hero = wizard(party, 1, "identify")
    hide(party, hero.inventory_id, sword(), gear("ring-of-protection-1"))
    with pytest.raises(Question) as asked:
        identify(hero, "Fine longsword")
    assert asked.value.choices == {"cast-identify": "Cast identify"}
    line = identify(hero, "Fine longsword", "cast-identify")
    assert line.text == f"Cast identify. Fine longsword turns out to be {SWORD}."
    assert line.offer["cost_cp"] == 100_00
    with pytest.raises(PlayRefused, match="takes analyze dweomer, identify or the game master"):
        identify(hero, "Curious ring", "cast-identify")
    with pytest.raises(PlayRefused, match="you have seen what the item is"):
        undo_step(hero, line.pk)
    client = client_for(hero.owner)
    assert undo(client, hero.inventory).status_code == 409
    assert f'name="key" value="{line.pk}"' not in client.get(f"{hero.get_absolute_url()}log/").text
    assert names_in(hero.inventory) == {SWORD, "Curious ring"}


def test_a_casting_can_be_undone_only_until_it_has_told_of_an_item(party):
    hero = wizard(party, 1, "identify")
    hide(party, hero.inventory_id, sword())
    undo_step(hero, cast(hero, "identify").pk)
    line = cast(hero, "identify")
    identify(hero, "Fine longsword")
    with pytest.raises(PlayRefused, match="has told you"):
        undo_step(hero, line.pk)


def test_a_casting_from_the_spell_list_or_a_scroll_counts_too(party, book):
    hero = wizard(party, 1, "identify", items=[spell_item(book, "scroll", "identify")])
    hide(party, hero.inventory_id, sword(), gear("ring-of-protection-1"))
    assert "Now tap Identify" in cast(hero, "identify").text
    identify(hero, "Fine longsword")
    do(hero, "use-item", key=item_id(hero.inventory, "Scroll of identify"))
    identify(hero, "Curious ring")
    assert names_in(hero.inventory) == {SWORD, "Ring of protection +1"}


def test_analyze_dweomer_tells_of_one_item_a_level(party):
    hero = wizard(party, 11, "analyze-dweomer")
    hide(party, hero.inventory_id, *(gear("ring-of-protection-1") for _ in range(12)))
    cast(hero, "analyze-dweomer")
    for number in range(2, 13):
        identify(hero, f"Curious ring {number}")
    with pytest.raises(PlayRefused):
        identify(hero, "Curious ring")


def test_read_magic_tells_of_scrolls_alone(party, book):
    hero = wizard(party, 1, "read-magic")
    hide(party, hero.inventory_id, sword(), *(spell_item(book, "scroll", key) for key in ("fly", "bless")))
    identify(hero, "Curious scroll", "cast-read-magic")
    identify(hero, "Curious scroll 2")
    with pytest.raises(PlayRefused):
        identify(hero, "Fine longsword", "cast-read-magic")
    assert names_in(hero.inventory) == {"Fine longsword", "Scroll of fly", "Scroll of bless"}


def test_spellcraft_tells_a_potion_at_dc_25_with_no_retry(party, book):
    hero = wizard(party, 1, ranks=4)  # +8 with Intelligence 18
    hide(party, hero.inventory_id, *(spell_item(book, "potion", key) for key in ("fly", "blur")))
    assert "Potion of blur" in identify(hero, "Curious potion 2", "check-spellcraft", 17).text
    assert "no retry" in identify(hero, "Curious potion", "check-spellcraft", 16).text
    do(hero, "rest")
    with pytest.raises(PlayRefused, match="cannot try the check again"):
        identify(hero, "Curious potion", "check-spellcraft", 20)


def test_spellcraft_tells_a_scroll_at_dc_20_plus_its_level_once_a_day(party, book):
    hero = wizard(party, 1, ranks=4)
    hide(party, hero.inventory_id, spell_item(book, "scroll", "fireball"))
    assert "23" not in str(identify(hero, "Curious scroll", "check-spellcraft", 14))
    with pytest.raises(PlayRefused, match="until tomorrow"):
        identify(hero, "Curious scroll", "check-spellcraft", 20)
    do(hero, "rest")
    assert "Scroll of fireball" in identify(hero, "Curious scroll", "check-spellcraft", 15).text


def test_the_untrained_cannot_try(party, ann, book):
    hide(party, ann.inventory_id, spell_item(book, "potion", "fly"))
    with pytest.raises(PlayRefused, match="a rank in Spellcraft"):
        identify(ann, "Curious potion", "check-spellcraft", 20)


def test_the_game_master_can_add_loot_unidentified_and_a_player_cannot(party, ann, owner_client, ann_client):
    for browser, inventory in ((owner_client, party.stash), (ann_client, ann.inventory)):
        data = {"type": "ring-of-protection-1", "unidentified": "on"}
        browser.post(f"{inventory.get_absolute_url()}loot/add/", data, headers=HTMX)
    assert names_in(party.stash) == {"Curious ring"} and "Ring of protection +1" in names_in(ann.inventory)


def test_a_revealed_item_joins_its_like(book, party, owner_client):
    potion = spell_item(book, "potion", "cure-light-wounds")
    hero = wizard(party, 1, items=[potion])
    hide(party, hero.inventory_id, potion)
    before = loadout_of(hero.inventory)
    said = on_item(owner_client, hero.inventory, "Curious potion", "reveal").text
    assert f"turns out to be {potion.name}." in said
    assert [(each.name, each.quantity) for each in loadout_of(hero.inventory).items] == [(potion.name, 2)]
    undo(owner_client, hero.inventory)
    assert loadout_of(hero.inventory) == before

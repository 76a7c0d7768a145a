"""What the store and trading make of a character."""

from characters.tests.factories import CharacterFactory
from inventory.tests.holders import Holder
from inventory.tests.traders import ask_for_match, look_at, merchant_for, trade, words_of
from inventory.views.tests.test_market_pages import found


def shopper(owner, client, **fields):
    return Holder(CharacterFactory(owner=owner, **fields).inventory, client)


def test_armor_is_tried_on_before_it_is_bought(owner, owner_client):
    brunna = shopper(owner, owner_client)
    shown = words_of(look_at(brunna, "store/order", type="full-plate"))
    for row in ("AC 16 19", "Touch AC 12 11", "Check penalty -4 -6", "Scale mail would go to the pack."):
        assert row in shown
    assert "That is 1,400 gp more than Brunna has." in shown
    assert brunna.inventory.version == 0


def test_a_weapon_shows_its_attack_and_what_it_costs_the_untrained(owner, owner_client):
    fighter, wizard = (
        shopper(owner, owner_client, classes=(key,), items=[]) for key in ("fighter", "wizard")
    )
    assert "+6, 2d6+7" in look_at(fighter, "store/order", type="greatsword", enhancement=1).text
    assert (
        "not proficient with Greatsword: -4 to attack."
        in look_at(wizard, "store/order", type="greatsword").text
    )


def test_the_usable_filter_follows_proficiencies_and_spell_lists(owner, owner_client):
    wizard = shopper(owner, owner_client, classes=("wizard",))
    assert found(wizard, q="cure light", usable="on") == ["Potion of cure light wounds"]
    assert found(wizard, q="wand magic missile", usable="on") == ["Wand of magic missile"]
    assert found(wizard, q="longsword", usable="on") == []


def test_a_halfling_buys_small_and_is_told_that_medium_armor_does_not_fit(owner, owner_client):
    pip = shopper(owner, owner_client, race="halfling", items=[])
    pip.post("buy", type="longsword")
    assert pip["Longsword"].size == "small"
    merchant = merchant_for(pip, "chain-shirt")
    page = look_at(pip, "shop/look", item=merchant["Chain shirt"].id, **{"with": merchant.pk})
    assert "it does not fit" in page.text


def test_handing_over_worn_armor_changes_the_sheet(owner, owner_client):
    brunna, osk = shopper(owner, owner_client), shopper(owner, owner_client, name="Osk", items=[])
    assert "AC 16 → 12." in trade(brunna, osk, give=["Scale mail"]).message
    assert osk["Scale mail"].slot is None


def test_a_deleted_character_leaves_the_table_and_the_list_of_partners(owner, owner_client):
    osk = CharacterFactory(owner=owner, name="Osk")
    brunna = shopper(owner, owner_client)
    ask_for_match(Holder(osk.inventory, owner_client), brunna, "Breastplate")
    assert brunna["Scale mail"].hold
    owner_client.post(f"{osk.get_absolute_url()}delete/")
    assert brunna["Scale mail"].hold is None
    assert "Osk" not in look_at(brunna, "trade").text

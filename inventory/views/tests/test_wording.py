"""What the lists say of an item, and what a search finds."""

import pytest

from inventory.goods.naming import free_name, has_words, stem
from inventory.models import Offer
from inventory.services.keepers import register_keeper
from inventory.tests.holders import Wearer, gear
from inventory.tests.traders import ask_for_match, look_at, merchant_for, picks, sell, words_of


class Halfling(Wearer):
    size = "small"


register_keeper("halfling", Halfling)


@pytest.mark.parametrize(
    ("key", "size", "warning"),
    [
        ("chain-shirt", "medium", "Does not fit"),
        ("buckler", "medium", "Does not fit"),
        ("greatsword", "medium", "Does not fit"),
        ("longsword", "medium", "Wrong size: -2 to attack"),
        ("dagger", "large", "Wrong size: -4 to attack"),
    ],
)
def test_every_screen_warns_a_small_buyer(holder, key, size, warning):
    pip = holder(gear("full-plate", size="small"), kind="halfling")
    anvil = merchant_for(pip, gear(key, size=size, name="Ware"))
    screens = [
        look_at(pip, "shop", **{"with": anvil.pk}),
        look_at(pip, "shop/look", item=anvil["Ware"].id, **{"with": anvil.pk}),
        look_at(pip, "store/order", type=key, size=size),
        look_at(pip, "trade", **picks(pip, anvil, get=["Ware"])),
        ask_for_match(pip, anvil, "Full plate"),
    ]
    for screen in map(words_of, screens):
        assert warning in screen and f"{size.title()} size" in screen


def test_what_fits_has_no_warning(holder):
    pip = holder(kind="halfling")
    anvil = merchant_for(pip, gear("chain-shirt", size="small"), "torch", "ring-of-protection-1")
    assert "chip warn" not in look_at(pip, "shop", **{"with": anvil.pk}).text


def test_a_closest_match_shows_its_dice_and_wear_and_opens(holder):
    brunna = holder("full-plate")
    anvil = merchant_for(brunna, gear("longsword", hp=2, notes="Stolen"))
    shown = words_of(ask_for_match(brunna, anvil, "Full plate"))
    for fact in ("1d8 damage", "2/5 hp", "Look it over: Longsword", "Price new15 gp"):
        assert fact in shown
    assert "Stolen" not in str(Offer.objects.get().terms)


def test_an_offer_that_holds_only_names_and_values_still_shows(holder):
    brunna = holder("full-plate")
    ask_for_match(brunna, merchant_for(brunna, "longsword"), "Full plate")
    offer = Offer.objects.get()
    for side in ("gives", "gets"):
        del offer.terms[side]["lots"][0]["make"]
    offer.save()
    assert "Longsword 15 gp" in words_of(brunna.client.get(brunna.url))
    assert brunna.send(f"{brunna.url}offers/{offer.pk}/accept/").status_code == 200


def test_the_same_magic_on_the_other_end_includes_a_bane(holder):
    brunna = holder(gp=20_000)
    order = {"type": "sword-two-bladed", "enhancement": 1, "family_bane": "bane-undead", "other_end": "same"}
    assert "for 16,700 gp" in brunna.post("buy", **order).message  # 100 + 2 × (300 + 8,000)
    (sword,) = brunna.loadout.items
    assert sword.abilities == sword.other_end.abilities == ("bane-undead",)


def test_what_sells_for_under_a_copper_is_quoted_by_the_few(holder):
    brunna = holder(gear("torch", quantity=5), "candle")
    shown = words_of(look_at(brunna, "sell"))
    assert "1 cp for 2" in shown and "Fetches nothing" in shown and "0 gp each" not in shown
    assert "Sold Torch ×4 for 2 cp" in sell(brunna, "Torch", quantity=4, quoted_cp=1).message


def test_a_number_after_a_bonus_is_in_brackets_and_the_pieces_still_stack(holder):
    brunna = holder(gear("ring-of-protection-1", quantity=2))
    brunna.post("equip", "Ring of protection +1")
    assert brunna.slots == {"ring-1": "Ring of protection +1 (2)"}
    brunna.post("unequip", "Ring of protection +1 (2)")
    assert brunna.stacks == {"Ring of protection +1": 2}
    assert free_name("Ring +1 (2)", {"ring +1", "ring +1 (2)"}) == "Ring +1 (3)"
    assert stem("Ring +1 2") == "Ring +1" and stem("Key (2)") == "Key (2)"


def test_a_name_clash_quotes_the_item_that_is_there(holder):
    brunna = holder("dagger", "torch")
    for reply in (
        brunna.post("create", type="custom", name="dAGGER"),
        brunna.post("rename", "Torch", name="dAGGER"),
    ):
        assert "already has an item called Dagger." in reply.message


@pytest.mark.parametrize("query", ["cure potion", "LIGHT  cure", "zoes", "Zoë’s", "wounds, potion"])
def test_a_search_takes_words_in_any_order(holder, query):
    name = "Zoë's potion of cure light wounds"
    brunna = holder(gear("custom", name=name), "torch")
    for reply in (brunna.client.get(brunna.url, {"find": query}), look_at(brunna, "sell", q=query)):
        assert name in words_of(reply) and ">Torch<" not in reply.text
    assert not has_words(name, f"{query} wand")

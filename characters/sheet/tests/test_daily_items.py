"""Items with uses a day spend them, do what they can, and come back with rest."""

import pytest

from characters.rules.playing.daily_powers import daily_powers
from characters.rules.playing.play import PlayRefused
from characters.sheet.steps import Question
from characters.sheet.tests.casters import cast, do, saved
from characters.sheet.tests.test_play_pages import play_of
from characters.sheet.tests.test_using_items import gear, use
from characters.tests.builds import item
from inventory.goods.gear import Gear

PREPARED = ["magic-missile", "shield", "fireball", "stoneskin", "scorching-ray"]


def wizard_with(owner, key):
    return saved(owner, "wizard 9", item(key), int=18, prepared=PREPARED)


def test_a_pearl_recalls_one_cast_spell_of_its_level(owner):
    wizard = wizard_with(owner, "pearl-of-power-1st-level-spell")
    cast(wizard, "fireball")
    with pytest.raises(PlayRefused, match="No prepared spell"):
        use(wizard)
    cast(wizard, "magic-missile")
    cast(wizard, "shield")
    with pytest.raises(Question) as asked:
        use(wizard)
    assert sorted(asked.value.choices.values()) == ["Magic missile", "Shield"]
    use(wizard, **{"recall-wizard-1-shield": 1})
    assert play_of(wizard).prepared_cast == {"wizard": [0, 2]}
    with pytest.raises(PlayRefused, match="left today"):
        use(wizard)


def test_the_pearl_for_two_spells_needs_two_levels(owner):
    wizard = wizard_with(owner, "pearl-of-power-two-spells")
    for spell in PREPARED[:3]:
        cast(wizard, spell)
    use(wizard, **{"recall-wizard-1-shield": 1})
    assert "Fireball is prepared again" in use(wizard).text


def test_a_lesser_rod_maximizes_one_spell_of_up_to_third_level(owner):
    wizard = wizard_with(owner, "rod-of-metamagic-maximize-lesser")
    assert "2 left today" in use(wizard).text
    with pytest.raises(PlayRefused, match="already waiting"):
        use(wizard)
    cast(wizard, "stoneskin")
    assert "= 54." in str(cast(wizard, "fireball"))
    assert "maximized" not in str(cast(wizard, "magic-missile"))


def test_the_bead_of_healing_has_one_use_for_its_three_spells(owner):
    cleric = saved(owner, "cleric 9", item("strand-of-prayer-beads"), wis=18, prepared=["divine-power"])
    use(cleric, **{"spell-cure-serious-wounds": 1})
    with pytest.raises(PlayRefused, match="left today"):
        use(cleric, **{"spell-remove-disease": 1})
    use(cleric, **{"daily-switch-bead-of-karma": 1})
    cast(cleric, "divine-power")
    timers = play_of(cleric).timers
    assert (timers["bead-of-karma"].rounds, timers["divine-power"].rounds) == (100, 13)


def test_a_power_without_numbers_is_counted_until_rest(owner, owner_client):
    hero = saved(owner, "fighter 5", item("rod-of-enemy-detection"))
    assert "play/use-item/" in owner_client.get(hero.get_absolute_url()).text
    assert "none left today" in [use(hero) for _ in range(3)][-1].text
    do(hero, "rest")
    assert "2 left today" in use(hero).text


def test_shipped_daily_powers_are_counted_apart(book):
    powers = [each for key in book.catalogue.types for each in daily_powers(book, Gear(type=key, name=key))]
    switches = {each.subject for each in powers if each.kind == "daily-switch"}
    assert switches <= book.conditions.keys()
    keys = [each.key for each in powers if each.kind != "spell"]
    assert len(set(keys)) == len(keys) > 0


def test_a_luck_blade_has_its_reroll_and_its_wishes(owner):
    hero = saved(owner, "fighter 5", item("luck-blade-2-wishes"))
    assert "none left today" in use(hero, **{"daily-reroll": 1}).text
    use(hero, charge=1)
    assert gear(hero)[0].charges == 1

from characters.rules.build import PlayState
from characters.tests.builds import armor, armor_classes, item, main, messages, off, saves, sheet_of


def test_enhanced_armor_is_one_bonus_and_outranks_bracers(book):
    sheet = sheet_of(
        book, "fighter 1", armor("chain-shirt", enhancement=3), item("bracers-of-armor-6", "arms")
    )
    assert sheet.ac.total == 17
    (bracers,) = [part for part in sheet.ac.parts if not part.applies]
    assert bracers.value == 6
    assert "chain shirt" in bracers.reason


def test_deflection_counts_against_touch_and_natural_armor_does_not(book):
    gear = (
        armor("leather", enhancement=1),
        item("ring-of-protection-1", "ring-1"),
        item("amulet-of-natural-armor-1", "neck"),
    )
    assert armor_classes(sheet_of(book, "fighter 1", *gear, dex=14)) == (17, 13, 15)


def test_the_dexterity_cap_limits_armor_class_only(book):
    gear = armor("full-plate"), off("shield-heavy-steel"), item("longbow")
    sheet = sheet_of(book, "fighter 1", *gear, str=16, dex=16)
    assert armor_classes(sheet) == (21, 11, 20)
    assert sheet.check_penalty.total == -8
    assert (sheet.initiative.total, sheet.ref.total, sheet.attacks[0].attack.total) == (3, 3, 4)
    assert [(part.value, part.reason) for part in sheet.ac.parts if not part.applies] == [
        (2, "Full plate limits the Dexterity bonus to +1")
    ]


def test_one_pound_more_makes_a_medium_load(book):
    def numbers(weight):
        sheet = sheet_of(book, "fighter 1", armor("mithral-shirt"), dex=20, weight=weight)
        return sheet.ac.total, sheet.check_penalty.total, sheet.speed.total

    assert numbers(33) == (19, 0, 30)
    assert numbers(34) == (17, -3, 20)


def test_only_the_worse_of_armor_and_load_penalties_counts(book):
    assert sheet_of(book, "fighter 1", armor("breastplate"), weight=34).check_penalty.total == -4
    assert sheet_of(book, "fighter 1", armor("breastplate"), weight=70).check_penalty.total == -6


def test_mithral_chainmail_is_light_armor(book):
    sheet = sheet_of(book, "fighter 1", armor("chainmail", material="mithral"), dex=18)
    assert (sheet.ac.total, sheet.check_penalty.total, sheet.spell_failure.total) == (19, -2, 20)
    assert (sheet.speed.total, sheet.load.weight_lb) == (30, 20)


def test_a_monk_adds_wisdom_and_speed_only_while_unencumbered(book):
    free = sheet_of(book, "monk 5", dex=14, wis=16)
    assert (*armor_classes(free), free.speed.total) == (16, 16, 14, 40)
    laden = sheet_of(book, "monk 5", dex=14, wis=16, weight=34)
    assert (laden.ac.total, laden.speed.total) == (12, 20)
    assert [part.value for part in laden.ac.parts if "load" in part.reason] == [4]
    assert sheet_of(book, "monk 5", dex=14, wis=8).ac.total == 13


def test_boots_do_not_add_to_a_monks_speed(book):
    assert sheet_of(book, "monk 5", item("boots-of-striding-and-springing", "feet")).speed.total == 40


def test_a_monks_belt_counts_as_five_levels(book):
    belt = item("belt-monks", "waist")
    monk, wizard = sheet_of(book, "monk 5", belt, wis=14), sheet_of(book, "wizard 5", belt, wis=14)
    assert (monk.ac.total, monk.attacks[0].dice) == (14, "1d10")
    assert (wizard.ac.total, wizard.attacks[0].dice) == (13, "1d8")


def test_bonuses_of_one_type_do_not_stack_and_different_types_do(book):
    gear = (
        item("gauntlets-of-ogre-power", "hands"),
        item("belt-of-giant-strength-4", "waist"),
        item("cloak-of-resistance-2", "shoulders"),
        item("stone-of-good-luck-luckstone", "slotless"),
    )
    sheet = sheet_of(book, "fighter 1", *gear, str=14)
    assert sheet.scores["str"].total == 18
    assert saves(sheet) == (5, 3, 3)


def test_an_item_in_the_pack_or_in_a_taken_slot_gives_nothing(book):
    gear = (
        item("cloak-of-resistance-1", "shoulders"),
        item("cloak-of-resistance-5", "shoulders"),
        item("ring-of-protection-3", "slotless"),
        item("ring-of-protection-2"),
    )
    sheet = sheet_of(book, "fighter 1", *gear)
    assert (sheet.will.total, sheet.ac.total) == (1, 10)
    assert len(messages(sheet, "equipment")) == 2


def test_a_helmet_adds_to_armor_without_being_armor(book):
    helmet = item("custom-helmet", "helmet", defense=2)
    sheet = sheet_of(book, "fighter 1", helmet, armor("custom-chestpiece", defense=3), off("buckler"), str=14)
    assert armor_classes(sheet) == (16, 10, 16)
    assert [part.value for part in sheet.total_defense.parts] == [2, 3, 1]
    assert sheet_of(book, "monk 1", helmet, wis=14).ac.total == 14


def test_broken_armor_gives_nothing(book):
    assert sheet_of(book, "fighter 1", armor("leather", hp=0)).ac.total == 10
    assert sheet_of(book, "fighter 1", armor("leather", hp=1)).ac.total == 12


def test_uncanny_dodge_keeps_dexterity_when_flat_footed(book):
    assert sheet_of(book, "barbarian 1", dex=16).flat_footed_ac.total == 10
    assert sheet_of(book, "barbarian 2", dex=16).flat_footed_ac.total == 13


def test_a_dexterity_penalty_counts_even_flat_footed(book):
    assert armor_classes(sheet_of(book, "fighter 1", dex=6)) == (8, 8, 8)


def test_two_weapon_defense_needs_two_weapons(book):
    feats = "two-weapon-fighting", "two-weapon-defense"
    assert sheet_of(book, "fighter 1", main("dagger"), off("kukri"), dex=15, feats=feats).ac.total == 13
    assert sheet_of(book, "fighter 1", main("dagger"), dex=15, feats=feats).ac.total == 12


def test_a_stunned_character_loses_dexterity_and_two_more(book):
    assert sheet_of(book, "fighter 1", dex=16, play=PlayState(active={"stunned": 0})).ac.total == 8


def test_situational_bonuses_stand_beside_the_total(book):
    sheet = sheet_of(book, "fighter 1", race="dwarf")
    assert sheet.ac.total == 10
    assert any(note.startswith("+4 dodge") and "giant" in note for note in sheet.ac.notes)

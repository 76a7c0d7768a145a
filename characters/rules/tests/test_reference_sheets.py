"""Whole sheets, worked out by hand from the SRD. Every hit die is rolled at its highest."""

from characters.rules.build import PlayState
from characters.tests.builds import armor, armor_classes, attack, item, main, off, saves, sheet_of


def strike(sheet, name, mode=""):
    line = attack(sheet, name, mode)
    return line.bonuses, line.damage, line.critical


def skill(sheet, key):
    return sheet.skills[key].stat.total


def power(sheet, key):
    return next(each for each in (*sheet.features, *sheet.feats) if each.key == key)


def test_a_halfling_rogue(book):
    sheet = sheet_of(
        book, "rogue 7",
        armor("studded-leather", masterwork=True), main("sword-short", enhancement=1), item("dagger"),
        item("shortbow"), item("arrows", quantity=20), item("cloak-of-elvenkind", "shoulders"),
        race="halfling", str=8, dex=19, con=12, int=14,
        feats=["weapon-finesse", "improved-initiative", "stealthy"],
        skills={"hide": 10, "move-silently": 10, "tumble": 10, "jump": 5, "bluff": 5, "sense-motive": 5},
    )  # fmt: skip
    assert sheet.hp.total == 49  # 7 × (6 + 1)
    assert armor_classes(sheet) == (18, 15, 18)  # 10 + 3 armor + 4 Dex + 1 size, with uncanny dodge
    assert saves(sheet) == (4, 10, 3)  # 2/5/2, + 1/4/0, + 1 racial
    assert (sheet.initiative.total, sheet.speed.total) == (8, 20)
    assert sheet.grapple.total == 0  # 5 - 1 Str - 4 size
    assert strike(sheet, "short sword") == ([11], "1d4", "19–20/×2")  # 5 + 4 Dex + 1 size + 1; -1 Str + 1
    assert strike(sheet, "shortbow") == ([10], "1d4-1", "×3")  # a bow takes a Strength penalty
    assert strike(sheet, "dagger", "thrown") == ([11], "1d3-1", "19–20/×2")  # + 1 racial
    assert skill(sheet, "hide") == 25  # 10 + 4 Dex + 4 size + 2 feat + 5 cloak
    assert skill(sheet, "move-silently") == 18  # 10 + 4 Dex + 2 racial + 2 feat
    assert skill(sheet, "tumble") == 16  # 10 + 4 Dex + 2 Jump
    assert skill(sheet, "jump") == 2  # 5 - 1 Str + 2 racial + 2 Tumble - 6 speed
    assert skill(sheet, "diplomacy") == 4  # Bluff and Sense Motive
    assert sheet.load.weight_lb == 15  # half of 20 + 2 + 1 + 2 + 3, and 1 for the cloak
    assert sheet.load.limits == (19, 39, 60)  # ¾ of 26/53/80
    assert (power(sheet, "sneak-attack").detail, power(sheet, "trap-sense").detail) == ("+4d6", "+2")


def test_a_dwarf_cleric_in_plate(book):
    sheet = sheet_of(
        book, "cleric 9",
        armor("full-plate", enhancement=1), main("warhammer", masterwork=True), off("shield-heavy-steel"),
        item("periapt-of-wisdom-2", "neck"), item("cloak-of-resistance-1", "shoulders"),
        race="dwarf", alignment="lg", str=14, dex=14, con=16, wis=18, cha=8,
        choices={"domains": ["good", "war"], "war-weapon": ["warhammer"]}, feats=["extra-turning"],
        skills={"concentration": 12, "knowledge-religion": 5},
    )  # fmt: skip
    assert sheet.hp.total == 99  # 9 × (8 + 3)
    assert armor_classes(sheet) == (22, 11, 21)  # 10 + 9 armor + 2 shield + Dex capped at 1
    assert saves(sheet) == (10, 6, 12)  # 6/3/6, + 3/2/5, + 1 cloak
    assert (sheet.load.weight_lb, sheet.load.category) == (71, "medium")  # 50 + 5 + 15 + 1, over 58
    assert (sheet.speed.total, sheet.run.total) == (20, 60)
    assert (sheet.total_defense.total, sheet.check_penalty.total) == (11, -7)  # -5 and -2, not the load's
    assert strike(sheet, "warhammer") == ([10, 5], "1d8+2", "×3")  # 6 + 2 Str + 1 masterwork + 1 focus
    assert (skill(sheet, "concentration"), skill(sheet, "swim")) == (15, -12)  # 12 + 3; 2 - 7 × 2
    (casting,) = sheet.casting
    assert casting.slots[:7] == [6, 6, 5, 4, 3, 2, 0]  # 6/4/4/3/2/1, + 0/2/1/1/1/1 for Wis 20
    assert casting.extra_slots[:7] == [0, 1, 1, 1, 1, 1, 0]
    assert casting.save_dcs[:6] == [15, 16, 17, 18, 19, 20]
    assert (sheet.spell_failure.total, casting.spell_failure) == (50, 0)
    assert power(sheet, "turn-undead").uses.total == 6  # 3 - 1 Cha + 4 feat
    assert power(sheet, "turning-check").detail == "1d20+1"  # -1 Cha + 2 Knowledge
    assert power(sheet, "turning-damage").detail == "2d6+8"  # 9 - 1 Cha


def test_a_monk_with_a_monks_belt(book):
    sheet = sheet_of(
        book, "monk 12",
        item("belt-monks", "waist"), item("bracers-of-armor-3", "arms"),
        item("ring-of-protection-1", "ring-1"),
        item("amulet-of-mighty-fists-1", "neck"), item("kama"),
        alignment="ln", str=14, dex=16, con=12, wis=18,
        feats=["stunning-fist", "improved-grapple", "weapon-focus:unarmed-strike"], skills={"jump": 10},
    )  # fmt: skip
    assert sheet.hp.total == 108  # 12 × (8 + 1)
    assert armor_classes(sheet) == (24, 21, 21)  # 10 + 3 Dex + 4 Wis + 3 as monk 17 + 3 bracers + 1 ring
    assert saves(sheet) == (9, 11, 12)  # 8 each, + 1/3/4
    assert sheet.speed.total == 70  # the belt adds none
    assert sheet.grapple.total == 15  # 9 + 2 Str + 4 feat
    assert strike(sheet, "unarmed") == ([13, 8], "2d8+3", "×2")  # 9 + 2 Str + 1 focus + 1 amulet
    assert strike(sheet, "unarmed", "flurry") == ([13, 13, 13, 8], "2d8+3", "×2")
    assert strike(sheet, "kama", "flurry") == ([11, 11, 11, 6], "1d6+2", "×2")
    assert skill(sheet, "jump") == 28  # 10 + 2 Str + 16 speed
    stunning = power(sheet, "stunning-fist")
    assert (stunning.uses.total, stunning.dc.total) == (13, 20)  # 12 + 1 belt; 10 + 6 + 4 Wis
    assert power(sheet, "wholeness-of-body").uses.total == 24
    assert power(sheet, "slow-fall").detail == "60 ft."


def test_an_elf_ranger_with_two_weapons(book):
    sheet = sheet_of(
        book, "ranger 11",
        armor("chain-shirt", material="mithral", enhancement=2), main("scimitar", enhancement=1),
        off("sword-short", masterwork=True), item("longbow-composite", strength_rating=2),
        race="elf", str=16, dex=18, con=12, wis=14,
        choices={"combat-style": ["two-weapon-combat"], "animal-companion": ["wolf"]},
        feats=["weapon-focus:scimitar", "improved-critical:scimitar", "two-weapon-defense"],
        skills={"spot": 14, "survival": 14, "handle-animal": 5},
    )  # fmt: skip
    assert sheet.hp.total == 99  # 11 × (8 + 1)
    assert armor_classes(sheet) == (21, 14, 17)  # 10 + 6 armor + 4 Dex + 1 feat
    assert saves(sheet) == (8, 11, 5)  # 7/7/3, + 1/4/2
    assert strike(sheet, "scimitar") == ([14, 9, 4], "1d6+4", "15–20/×2")  # 11 + 3 + 1 + 1 focus - 2
    assert strike(sheet, "short sword") == ([13, 8, 3], "1d6+1", "19–20/×2")  # 11 + 3 + 1 - 2; half Str
    assert strike(sheet, "longbow") == ([15, 10, 5], "1d8+2", "×3")  # Strength up to the rating
    assert skill(sheet, "spot") == 18  # 14 + 2 Wis + 2 racial
    assert skill(sheet, "ride") == 6  # 4 Dex + 2 Handle Animal
    assert power(sheet, "wild-empathy").detail == "+13"  # 11 + 2 Handle Animal
    (casting,) = sheet.casting
    assert (casting.caster_level.total, casting.slots[:4]) == (5, [0, 2, 2, 0])  # 1/1/0, + 1/1/0
    (wolf,) = sheet.companions  # as a level 5 druid's: 2 more dice, +2 natural armor, +1 Str and Dex
    assert (wolf.hit_dice, wolf.hp.total, wolf.ac.total) == (4, 26, 17)  # 18 + 8; 10 + 3 Dex + 4
    assert list(map(str, wolf.attacks)) == ["bite +6 (1d6+3)"]  # 3 + 2 Str + 1 focus


def test_a_gnome_illusionist_with_items(book):
    sheet = sheet_of(
        book, "wizard 17",
        item("headband-of-intellect-6", "helmet"), armor("robe-of-the-archmagi"), main("quarterstaff"),
        item("ring-of-wizardry-ii", "ring-1"), item("ring-of-protection-3", "ring-2"),
        item("amulet-of-natural-armor-2", "neck"), item("cloak-of-resistance-2", "shoulders"),
        item("ioun-stone-orange", "slotless"), item("stone-of-good-luck-luckstone", "slotless"),
        race="gnome", str=6, dex=14, con=14, int=22,
        choices={"specialty": ["illusion"], "prohibited-schools": ["enchantment", "necromancy"],
                 "familiar": ["rat"]},
        feats=["spell-focus:illusion", "greater-spell-focus:illusion"],
        skills={"spellcraft": 20, "knowledge-arcana": 20}, known=["weird"], prepared=["weird"],
    )  # fmt: skip
    assert sheet.hp.total == 102  # 17 × (4 + 2)
    assert armor_classes(sheet) == (23, 16, 21)  # 10 + 5 robe + 2 Dex + 1 size + 3 ring + 2 amulet
    assert saves(sheet) == (14, 12, 15)  # 5/5/10, + 2/2/0, + 4 robe (not the cloak), + 1 luck; 2 rat
    assert sheet.initiative.total == 3  # 2 Dex + 1 luck
    assert strike(sheet, "quarterstaff") == ([7, 2], "1d4-2", "×2")  # 8 - 2 Str + 1 size
    assert skill(sheet, "spellcraft") == 32  # 20 + 9 Int + 2 Knowledge + 1 luck
    assert skill(sheet, "listen") == 5  # 2 racial + 2 Alertness + 1 luck
    assert sheet.resistances == ["Spell resistance 18"]
    (casting,) = sheet.casting
    # 4/4/4/4/4/4/4/3/2/1, the 2nd level doubled, + 0/3/2/2/2/2/1/1/1/1 for Int 28
    assert casting.slots == [4, 7, 10, 6, 6, 6, 5, 4, 3, 2]
    assert casting.extra_slots == [1] * 10
    assert (casting.caster_level.total, casting.save_dcs[0], casting.save_dcs[9]) == (18, 19, 28)
    assert casting.tiers[9].prepared[0].dc.total == 31  # 28 + 1 gnome + 2 feats
    (rat,) = sheet.companions
    assert (rat.hp.total, rat.ac.total, rat.scores["int"].total) == (51, 23, 14)  # AC: 10 + 2 + 2 + 9


def test_a_raging_half_orc_of_three_classes(book):
    sheet = sheet_of(
        book, "barbarian 4/fighter 4/rogue 4",
        armor("breastplate", enhancement=1), main("greataxe", enhancement=1),
        race="half-orc", alignment="cn", str=18, dex=13, con=14,
        feats=["power-attack", "weapon-focus:greataxe", "weapon-specialization:greataxe"],
        play=PlayState(active={"rage": 0, "power-attack": 5}),
    )  # fmt: skip
    assert (sheet.base_attack.total, sheet.xp_penalty) == (11, 0)  # 4 + 4 + 3
    assert sheet.hp.total == 160  # 48 + 40 + 24, + 12 × 4 for Con 18
    assert armor_classes(sheet) == (15, 9, 15)  # 10 + 6 armor + 1 Dex - 2 rage, with uncanny dodge
    assert saves(sheet) == (13, 7, 5)  # 9/6/3, + 4/1/0, + 2 rage on Will
    assert (sheet.speed.total, sheet.grapple.total) == (30, 17)  # 40 in medium armor; 11 + 6 Str
    # 11 + 6 Str + 1 + 1 focus - 5; 9 Str + 1 + 2 specialization + 10
    assert strike(sheet, "greataxe") == ([14, 9, 4], "1d12+22", "×3")
    assert (power(sheet, "rage").uses.total, power(sheet, "rage").detail) == (2, "(7 rounds)")
    assert power(sheet, "trap-sense").detail == "+2"  # 1 from each of two classes
    assert power(sheet, "improved-uncanny-dodge").detail == "(rogue level 12 to flank)"  # 4 + 4 + 4
    assert power(sheet, "evasion").inactive == "not while wearing medium armor"
    assert power(sheet, "illiteracy").inactive

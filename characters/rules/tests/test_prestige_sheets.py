"""One character of each prestige class, worked out from the SRD. Every hit die is rolled at its highest."""

from random import Random

import pytest

from characters.rules.playing.roller import Roller
from characters.rules.playing.spell_results import spell_result
from characters.rules.tests.playing import on, power
from characters.tests.builds import armor, armor_classes, attack, main, messages, off, saves
from characters.tests.careers import career_sheet, each_level


def whole(sheet, weapon="unarmed"):
    """The numbers at the head of a sheet, once its last class is known to be entered by the rules."""
    entered = sheet.classes[-1][0]
    assert [text for text in messages(sheet, "class") if entered.name in text] == []
    line = attack(sheet, weapon)
    return {
        "hp": sheet.hp.total,
        "ac": armor_classes(sheet),
        "saves": saves(sheet),
        "bab/grapple/init/speed": tuple(
            each.total for each in (sheet.base_attack, sheet.grapple, sheet.initiative, sheet.speed)
        ),
        "attack": (line.bonuses, line.damage, *line.extra_damage),
        "casting": {
            each.character_class.key: (
                each.caster_level.total,
                "".join(f"{n:x}" for n in each.slots).rstrip("0"),
            )
            for each in sheet.casting
        },
    }


def expected(hp, ac, saves, head, strike, **casting):
    """Slots are a digit for each spell level from 0."""
    return {
        "hp": hp,
        "ac": ac,
        "saves": saves,
        "bab/grapple/init/speed": head,
        "attack": strike,
        "casting": casting,
    }


def shown(sheet, *keys):
    """Each feature's detail, uses and DC, where it has them."""
    lines = (power(sheet, key) for key in keys)
    parts = (
        (each.detail, each.uses and f"{each.uses.total}/day", each.dc and f"DC {each.dc.total}")
        for each in lines
    )
    return [" ".join(filter(None, each)) for each in parts]


def skills(sheet, *keys):
    return [sheet.skills[key].stat.total for key in keys]


def test_an_arcane_archer(book):
    sheet = career_sheet(
        book, "wizard 1/fighter 6/arcane-archer 10", main("longbow", enhancement=1), armor("chain-shirt"),
        race="elf", str=14, dex=18, con=12, int=12,
        feats="point-blank-shot precise-shot weapon-focus:longbow",
    )  # fmt: skip
    # The arrow's +5 takes the place of the bow's +1.
    assert whole(sheet, "longbow") == expected(
        161, (18, 14, 14), (13, 13, 7), (16, 18, 4, 30), ([26, 21, 16, 11], "1d8+5"), wizard=(1, "32")
    )
    arrows = shown(sheet, "enhance-arrow", "seeker-arrow", "phase-arrow", "hail-of-arrows", "arrow-of-death")
    assert arrows == ["+5", "1/day", "1/day", "(up to 10 targets) 1/day", "DC 20"]


def test_an_arcane_trickster(book):
    points = {"decipher-script": 7, "disable-device": 14, "escape-artist": 14, "knowledge-arcana": 4}
    sheet = career_sheet(
        book, "rogue 3/wizard 5/arcane-trickster 10", main("dagger"), dex=16, int=18, points=points
    )
    assert whole(sheet, "dagger") == expected(
        78, (13, 13, 10), (5, 14, 12), (9, 9, 3, 30), ([9, 4], "1d4"), wizard=(15, "455554321")
    )
    assert shown(sheet, "sneak-attack", "ranged-legerdemain", "impromptu-sneak-attack") == [
        "+7d6",
        "3/day",
        "2/day",
    ]
    assert sheet.xp_penalty == 0  # a human's highest base class is favored, and the trickster does not count


def test_an_archmage(book):
    picks = each_level(
        14, "high-arcana", "spell-power arcane-reach spell-like-ability arcane-fire arcane-reach-again"
    )
    picks[16] += " innate-spell:fireball"
    sheet = career_sheet(
        book, "wizard 13/archmage 5", int=20, picks=picks, points={"knowledge-arcana": 15, "spellcraft": 15},
        feats="skill-focus:spellcraft spell-focus:evocation spell-focus:illusion",
    )  # fmt: skip
    # 4655554332 at level 18, less two of level 5, two of level 7, one of level 9 and fireball's.
    assert whole(sheet) == expected(
        72, (10, 10, 10), (5, 5, 12), (8, 8, 0, 30), ([8, 3], "1d3"), wizard=(19, "4654534131")
    )
    assert shown(sheet, "arcane-fire", "arcane-reach-again", "archmage-spell-like-ability") == [
        "(5d6 + 1d6 a spell level)", "(60 ft.)", "2/day",
    ]  # fmt: skip
    assert messages(sheet, "choice") == []


def test_an_assassin(book):
    sheet = career_sheet(
        book, "rogue 5/assassin 10", main("rapier"), armor("studded-leather"), alignment="ne", dex=18, con=12,
        int=16, feats="weapon-finesse", points={"disguise": 4, "hide": 8, "move-silently": 8},
    )  # fmt: skip
    assert whole(sheet, "rapier") == expected(
        105, (17, 14, 17), (5, 15, 4), (10, 10, 4, 30), ([14, 9], "1d6"), assassin=(10, "04443")
    )
    assert shown(sheet, "sneak-attack", "death-attack", "improved-uncanny-dodge") == [
        "+8d6", "(paralysis 1d6+10 rounds) DC 23", "(rogue level 19 to flank)",
    ]  # fmt: skip
    assert "+5 against poison (Save bonus against poison)" in sheet.fort.notes
    assert (sheet.casting[0].save_dcs[1:5], sheet.casting[0].spell_failure) == ([14, 15, 16, 17], 0)


def test_a_fallen_paladin_turned_blackguard(book):
    def blackguard(*switches):
        return career_sheet(
            book, "paladin 7/blackguard 10", main("longsword"), armor("full-plate"), alignment="le", str=18,
            con=14, wis=14, cha=16, feats="power-attack cleave improved-sunder",
            points={"hide": 10, "knowledge-religion": 2}, play=on(*switches),
        )  # fmt: skip

    sheet = blackguard()
    # Dark blessing adds Charisma once, as divine grace is lost.
    assert whole(sheet, "longsword") == expected(
        204, (18, 10, 18), (17, 8, 10), (17, 21, 0, 20), ([21, 16, 11, 6], "1d8+4"),
        paladin=(3, "02"), blackguard=(10, "03321"),
    )  # fmt: skip
    assert [bool(each.blocked) for each in sheet.casting] == [True, False]
    assert shown(sheet, "smite-good", "sneak-attack", "turn-undead") == [
        "(+10 damage) 5/day", "+4d6", "(turning level 8) 6/day",
    ]  # fmt: skip
    assert shown(sheet, "fallen-lay-on-hands", "fiendish-summoning") == [
        "(30 hit points) 1/day", "(caster level 20) 1/day",
    ]  # fmt: skip
    assert whole(blackguard("smite-good"), "longsword")["attack"] == ([24, 19, 14, 9], "1d8+14")


def test_a_dragon_disciple(book):
    picks = {at: f"disciple-bonus-spell:level-{1 + (at > 10)}" for at in (6, 7, 9, 10, 11, 13, 14)}
    picks[6] += " dragon-variety:red"
    sheet = career_sheet(
        book, "sorcerer 5/dragon-disciple 10", str=14, con=12, cha=16, picks=picks,
        points={"knowledge-arcana": 8, "speak-language": 2}, first={"languages": ["draconic"]},
    )  # fmt: skip
    assert [score.total for score in sheet.scores.values()] == [22, 10, 14, 12, 10, 18]
    # 6, 7 and 5 slots, and four and three bonus ones.
    assert whole(sheet, "bite") == expected(
        170, (14, 10, 14), (10, 4, 11), (9, 15, 0, 30), ([15], "1d6+6"), sorcerer=(5, "6b8")
    )
    assert whole(sheet, "claw")["attack"] == ([10, 10], "1d4+3")
    assert shown(sheet, "disciple-breath-weapon", "dragon-variety-red") == [
        "(6d8) 1/day DC 22",
        "(30-ft. cone of fire)",
    ]
    assert sheet.senses == ["Blindsense 60 ft.", "Darkvision 60 ft.", "Low-light vision"]
    assert sorted(sheet.immunities) == ["Fire", "Magic sleep", "Paralysis"]
    assert (sheet.movement, sheet.creature_type) == (["fly 30 ft."], "dragon")


def test_a_duelist(book):
    def duelist(*gear, levels=10, **details):
        return career_sheet(
            book, f"fighter 6/duelist {levels}", *gear, str=12, dex=18, int=16,
            feats="dodge mobility weapon-finesse", points={"perform-dance": 6, "tumble": 10}, **details,
        )  # fmt: skip

    sheet = duelist(main("rapier"))
    assert whole(sheet, "rapier") == expected(
        160, (17, 17, 10), (8, 15, 5), (16, 17, 8, 30), ([20, 15, 10, 5], "1d6+1", "2d6 precise strike")
    )
    assert "deflect-arrows" in [feat.key for feat in sheet.feats]
    assert duelist(main("rapier"), play=on("fighting-defensively")).ac.total == 30  # + 3 with Tumble + 10
    assert duelist(main("rapier"), levels=2).ac.total == 16  # 2 of the 3 for Intelligence
    assert duelist(main("longbow")).ac.total == 14
    assert attack(duelist(main("longsword")), "longsword").extra_damage == []
    shielded = duelist(main("rapier"), off("buckler"))
    assert (shielded.ac.total, shielded.ref.total, attack(shielded, "rapier").extra_damage) == (15, 13, [])


def test_a_dwarven_defender(book):
    def defender(*switches):
        return career_sheet(
            book, "fighter 7/dwarven-defender 10", main("waraxe-dwarven"), armor("full-plate"),
            off("shield-heavy-steel"), race="dwarf", alignment="lg", str=16, dex=13, con=18,
            feats="dodge endurance toughness", play=on(*switches),
        )  # fmt: skip

    sheet = defender()
    assert whole(sheet, "waraxe") == expected(
        261, (25, 15, 25), (16, 6, 9), (17, 20, 1, 20), ([20, 15, 10, 5], "1d10+3")
    )
    assert shown(sheet, "defensive-stance", "trap-sense", "improved-uncanny-dodge") == [
        "(9 rounds) 5/day", "+2", "(rogue level 14 to flank)",
    ]  # fmt: skip
    assert sheet.damage_reduction == ["6/—"]
    assert whole(defender("defensive-stance"), "waraxe") == expected(
        295, (29, 19, 29), (20, 8, 11), (17, 21, 1, 0), ([21, 16, 11, 6], "1d10+4")
    )
    assert defender("winded").scores["str"].total == 14


def test_an_eldritch_knight(book):
    sheet = career_sheet(book, "fighter 1/wizard 5/eldritch-knight 10", main("longsword"), str=14, int=18)
    assert whole(sheet, "longsword") == expected(
        90, (10, 10, 10), (10, 4, 7), (13, 15, 0, 30), ([15, 10, 5], "1d8+2"), wizard=(14, "45555332")
    )
    assert "Level 7: a feat is left to pick (bonus feat)." in messages(sheet, "unspent")


def test_a_hierophant(book):
    picks = each_level(
        14, "hierophant-ability", "spell-power spell-power mastery-of-energy divine-reach faith-healing"
    )
    sheet = career_sheet(
        book, "cleric 13/hierophant 5", wis=20, cha=14, feats="extend-spell",
        points={"knowledge-religion": 15}, picks=picks,
    )  # fmt: skip
    assert whole(sheet) == expected(
        144, (10, 10, 10), (12, 5, 17), (11, 11, 0, 30), ([11, 6, 1], "1d3"), cleric=(20, "67655421")
    )
    assert shown(sheet, "turn-undead", "turning-check", "turning-damage") == [
        "(turning level 13) 5/day", "1d20+8", "2d6+19",
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("ability", "spell"),
    [("faith-healing", "cure-serious-wounds"), ("blast-infidel", "inflict-serious-wounds")],
)
def test_a_hierophant_maximizes_for_the_right_alignment(book, ability, spell):
    picks = {14: f"hierophant-ability:{ability}"}
    flags = career_sheet(book, "cleric 13/hierophant 1", picks=picks, play=on(ability)).flags
    cast, other = (
        spell_result(book, book.spells[key], 14, (), Roller(Random(1)), flags)
        for key in (spell, "flame-strike")
    )
    assert cast.rolls[0].total == 38  # 3 × 8 + 14
    assert other.rolls[0].total < 84


def test_a_horizon_walker(book):
    def walker(*switches):
        terrains = "forest hills plains desert underground fiery cold cavernous shifting marsh"
        return career_sheet(
            book, "ranger 5/horizon-walker 10", race="half-orc", points={"knowledge-geography": 8},
            picks=each_level(6, "terrain-mastery", terrains), play=on(*switches),
        )  # fmt: skip

    sheet = walker()
    assert whole(sheet) == expected(
        120, (10, 10, 10), (11, 7, 4), (15, 15, 0, 30), ([15, 10, 5], "1d3"), ranger=(2, "")
    )
    assert skills(sheet, "hide", "listen", "spot", "move-silently", "swim") == [4, 4, 4, 4, 0]
    assert (sheet.senses, sheet.resistances) == (
        ["Darkvision 120 ft.", "Tremorsense 30 ft."],
        ["Cold 20", "Fire 20"],
    )
    assert (
        "+1 insight against forest creatures (Forest terrain mastery)"
        in attack(sheet, "unarmed").attack.notes
    )
    tired = [walker(switch) for switch in ("fatigued", "exhausted")]
    assert [(each.scores["str"].total, each.speed.total) for each in tired] == [(10, 30), (8, 30)]
    assert messages(sheet, "choice") == []


def test_a_loremaster(book):
    secrets = "secret-health the-lore-of-true-stamina dodge-trick instant-mastery more-newfound-arcana"
    picks = {at: f"loremaster-secret:{key}" for at, key in zip(range(8, 17, 2), secrets.split(), strict=True)}
    picks[14] += " instant-mastery:tumble"
    sheet = career_sheet(
        book, "wizard 7/loremaster 10", int=20, points={"knowledge-arcana": 10, "knowledge-history": 10},
        feats="extend-spell craft-wand skill-focus:knowledge-history", picks=picks | {11: "languages:elven"},
    )  # fmt: skip
    assert whole(sheet) == expected(
        71, (11, 11, 10), (7, 5, 12), (8, 8, 0, 30), ([8, 3], "1d3"), wizard=(17, "4665554321")
    )
    assert shown(sheet, "loremaster-lore", "true-lore") == ["+17", "1/day"]  # with +2 for Knowledge (history)
    assert (sheet.skills["tumble"].ranks, "Elven" in sheet.languages) == (4, True)
    assert messages(sheet, "choice") == []


def test_a_mystic_theurge(book):
    points = {"knowledge-arcana": 6, "knowledge-religion": 6}
    sheet = career_sheet(book, "cleric 3/wizard 3/mystic-theurge 10", int=18, wis=18, points=points)
    assert whole(sheet) == expected(
        76, (10, 10, 10), (7, 5, 17), (8, 8, 0, 30), ([8, 3], "1d3"),
        cleric=(13, "66655321"), wizard=(13, "45555321"),
    )  # fmt: skip
    assert shown(sheet, "turn-undead") == ["(turning level 3) 3/day"]
    assert sheet.companion_levels["familiar"] == 3


def test_a_shadowdancer(book):
    sheet = career_sheet(
        book, "rogue 7/shadowdancer 10", main("mace-light"), dex=18, cha=14,
        feats="combat-reflexes dodge mobility", points={"hide": 10, "move-silently": 8, "perform-dance": 5},
    )  # fmt: skip
    assert whole(sheet, "mace") == expected(
        122, (14, 14, 14), (5, 16, 5), (12, 12, 4, 30), ([12, 7, 2], "1d6")
    )
    keys = ("sneak-attack", "shadow-illusion", "summon-shadow", "shadow-jump", "defensive-roll")
    assert shown(sheet, *keys) == ["+4d6", "1/day DC 13", "(7 Hit Dice)", "(feet) 160/day", "1/day"]
    assert shown(sheet, "improved-uncanny-dodge") == ["(rogue level 21 to flank)"]
    assert sheet.senses == ["Darkvision 60 ft."]


def test_a_thaumaturgist(book):
    sheet = career_sheet(book, "cleric 7/thaumaturgist 5", wis=18, feats="spell-focus:conjuration")
    assert whole(sheet) == expected(
        76, (10, 10, 10), (6, 3, 13), (7, 7, 0, 30), ([7, 2], "1d3"), cleric=(12, "6655432")
    )
    assert "augment-summoning" in [feat.key for feat in sheet.feats]
    spells = (book.spells[key] for key in ("summon-monster-iii", "prayer"))
    assert [spell_result(book, spell, 12, (), Roller(Random(1)), sheet.flags).rounds for spell in spells] == [
        24,
        12,
    ]

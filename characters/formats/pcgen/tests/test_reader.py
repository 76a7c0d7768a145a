from random import Random

import pytest

from characters.formats.pcgen.aliases import aliases
from characters.formats.pcgen.reader import read_any_file, read_pcgen
from characters.formats.pcgen.tests.samples import feat, item, pcg, place, skill, spell, warpriest
from characters.formats.shapes import FileRefused
from characters.formats.text_sheet import text_sheet
from characters.rules.book.options import pick_options
from characters.rules.build import Prepared
from characters.rules.compute import compute_sheet
from characters.rules.levels.replay import standing_after
from inventory.goods.gear import Coins
from inventory.goods.qualities import carried_weight


def gear_of(book, *lines, **more):
    data, report = read_pcgen(book, pcg(*lines, **more))
    return data.loadout.items, report


def test_a_whole_character_has_the_numbers_that_the_rules_give(book):
    data, report = read_pcgen(book, warpriest())
    sheet, build = compute_sheet(book, data), data.build
    assert [(each.character_class, each.hit_die) for each in build.levels] == [
        ("cleric", 8), ("fighter", 7), ("cleric", 3), ("cleric", 5),
    ]  # fmt: skip
    assert (build.base_scores["wis"], build.levels[3].ability_increase) == (13, "wis")
    assert [sheet.scores[key].total for key in ("dex", "con", "wis", "cha")] == [12, 16, 14, 6]
    assert sheet.hp.total == 23 + 4 * 3
    thump = next(each for each in sheet.attacks if each.item == "Thump")
    assert (list(thump.bonuses), thump.damage) == ([3 + 3 + 1 + 1], "1d8+4")
    assert sheet.skills["spot"].stat.total == 1 + 2
    assert standing_after(book, build).picked["domains"] == ["luck", "strength"]
    assert build.spells["cleric"].prepared == [Prepared("bless")] * 2
    assert (data.loadout.purse, data.play.xp) == (Coins(gp=12, sp=3, cp=4), 6500)
    assert [(each.type, each.slot, each.inside, each.quantity) for each in data.loadout.items] == [
        ("mace-heavy", "main-hand", None, 1),
        ("breastplate", "chestpiece", None, 1),
        ("shield-heavy-steel", "off-hand", None, 1),
        ("backpack", None, None, 1),
        ("bolts-crossbow", None, 3, 30),
    ]
    assert build.notes == "Story: Born at sea: twice.\nCafé owner."
    assert [each.message for each in sheet.problems if "prepare" not in each.message] == []
    assert report.sections() == []
    assert "Weapon Focus (Mace (Heavy))" in report.matched["Feats"]


@pytest.mark.parametrize(
    ("encoding", "newline"), [("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("cp1252", "\r"), ("utf-8", " \n\n")]
)
def test_it_is_known_and_read_however_it_was_saved(book, encoding, newline):
    raw = warpriest().decode().replace("\n", newline).encode(encoding)
    assert read_any_file(book, raw) == read_pcgen(book, warpriest())


def test_what_the_site_lacks_becomes_a_personal_rule_and_no_level_is_lost(book):
    raw = pcg(
        "CLASS:Tidecaller|LEVEL:3|SPELLBASE:CHA|CANCASTPERDAY:6,5",
        skill("Swim", "Tidecaller", 4.0),
        feat("Improved Toughness"),
        spell("Brine Lash", "Tidecaller"),
        spell("Bless", "Tidecaller"),
        item("Gloves of the Reef", 900, base="Gloves", data="EQMOD=BNS_ENHC_AB|STR=+2.BNS_SKL_CMP|Swim=+5"),
        place("Hands", "1", "Gloves of the Reef"),
        race="Selkie",
        levels=[("Tidecaller", 6, "SKILLSGAINED:16"), ("Tidecaller", 2, "SKILLSGAINED:4")],
    )
    data, report = read_pcgen(book, raw)
    rules = {rule.name: rule for rule in data.build.personal}
    assert list(rules) == ["Selkie", "Tidecaller", "Improved Toughness", "Brine Lash", "Gloves of the Reef"]
    assert len(report.to_fill_in) == 5
    own = rules["Tidecaller"]
    assert [own.values[name] for name in ("hit_die", "spell_slots", "class_skills")] == [
        6,
        "sorcerer",
        ["swim"],
    ]
    assert [level.hit_die for level in data.build.levels] == [6, 2, 4]
    assert data.build.spells[own.key].known == [rules["Brine Lash"].key, "bless"]
    sheet = compute_sheet(book, data)
    assert (sheet.scores["str"].total, sheet.skills["swim"].stat.total) == (18, 4 + 4 + 5)


def test_what_no_rule_can_hold_is_reported_and_kept_in_the_notes(book):
    lines = [skill("Autohypnosis", "Fighter", 2.0), "LANGUAGE:Worg", "DOMAIN:Glory", "NOVELTY:7", "MONEY:-3"]
    lines += [
        "TEMPLATESAPPLIED:[NAME:Feral]",
        spell("Sleep", "Wizard"),
        item("Club", base="Club", data="EQMOD=ODD"),
    ]
    data, report = read_pcgen(book, pcg(*lines))
    for word in ("Autohypnosis", "Worg", "Glory", "NOVELTY", "debt of 3.00", "Feral", "Sleep", "ODD"):
        assert word in " ".join(report.only_noted)
        assert word in data.build.notes


def test_past_the_limit_of_personal_rules_items_are_still_kept(book):
    items, report = gear_of(book, *(item(f"Zzq {number}", 5) for number in range(102)))
    assert (len(items), items[-1].type, items[-1].price_cp) == (102, "custom", 500)
    assert len(report.only_noted) == 2


def test_a_monster_keeps_its_hit_dice_and_takes_a_template(book):
    levels = [("Giant", 4)] * 4 + [("Barbarian", 9)]
    raw = pcg("TEMPLATESAPPLIED:[NAME:Half Dragon (Red)]", race="Ogre", levels=levels, STR=11)
    data, _ = read_pcgen(book, raw)
    assert data.build.class_levels() == {"giant-hit-dice": 4, "barbarian": 1}
    assert compute_sheet(book, data).scores["str"].total == 11 + 10 + 8


def test_a_werewolf_gains_its_template_with_the_wolfs_hit_dice(book):
    levels = [("Fighter", 10), *[("Lycanthrope (Werewolf)", 4)] * 2]
    data, _ = read_pcgen(book, pcg("TEMPLATESAPPLIED:[NAME:Werewolf]", levels=levels))
    assert [(pick.template, pick.animal, pick.after) for pick in data.build.templates] == [
        ("lycanthrope", "wolf", 1)
    ]
    assert {each.code for each in compute_sheet(book, data).problems} == {"unspent"}


@pytest.mark.parametrize(
    ("name", "key"),
    [("Half-Orc", "half-orc"), ("Devil (Bone (Osyluth))", "bone-devil"), ("Human (Northern)", "human")],
)
def test_races(book, name, key):
    assert read_pcgen(book, pcg(race=name))[0].build.race == key


def test_old_age_changes_the_scores(book):
    scores = read_pcgen(book, pcg("AGE:53"))[0].build.base_scores
    assert (scores["str"], scores["int"]) == (16 - 3, 10 + 2)


def test_a_specialist_has_its_schools_book_metamagic_and_other_lists(book):
    raw = pcg(
        "CLASS:Wizard|SUBCLASS:Evoker|LEVEL:1|PROHIBITED:Illusion,Necromancy",
        "FOLLOWER:Hoot|TYPE:Familiar|RACE:Owl|FILE:hoot.pcg",
        "SPELLBOOK:Tome|TYPE:3",
        spell("Teleport (Greater)", "Wizard", "Tome", 7),
        spell("Sleep", "Wizard", "Road", 3, more="|FEATLIST:[FEAT:Heighten Spell]"),
        spell("Shield", "Wizard", "Town"),
        levels=[("Wizard", 4)],
    )
    data, _ = read_pcgen(book, raw)
    picks = data.build.spells["wizard"]
    assert data.build.levels[0].choices == {
        "specialty": ["evocation"], "prohibited-schools": ["illusion", "necromancy"], "familiar": ["owl"],
    }  # fmt: skip
    assert {"light", "teleport-greater", "sleep", "shield"} <= set(picks.known)
    assert "ghost-sound" not in picks.known
    assert picks.prepared == [Prepared("sleep", ("heighten-spell",) * 2)]
    assert data.play.prepared_lists == {"Town": {"wizard": ["shield"]}}


def test_feats_and_picks_as_old_and_new_versions_save_them(book):
    raw = pcg(
        "FEAT:Skill Focus|APPLIEDTO:Spot,Knowledge (Nature)",
        "ABILITY:Favored Enemy|CATEGORY:Special Ability|KEY:Favored Enemy ~ Humanoid (Orc)",
        "ABILITY:Ranger Combat Style|CATEGORY:Special Ability|KEY:Combat Style ~ Two-Weapon Fighting",
        "FEAT:Wild Empathy|TYPE:SPECIAL",
        levels=[("Ranger", 8), ("Ranger", 4)],
    )
    data, report = read_pcgen(book, raw)
    has = standing_after(book, data.build)
    assert {pick.choice for pick in has.taken} == {"spot", "knowledge-nature"}
    assert has.picked == {"favored-enemy": ["humanoid-orc"], "combat-style": ["two-weapon-combat"]}
    assert report.sections() == []


@pytest.mark.parametrize(
    ("line", "fields"),
    [
        (item("Arrow", 0.05, 7), {"type": "arrows", "quantity": 7}),
        (item("Potion (Barkskin +3)", 600), {"spell": "barkskin", "caster_level": 6}),
        (item("Scroll (Hold Person/Arcane)", 375), {"spell_level": 3, "caster_level": 5}),
        (
            item("Wand (Hold Person/heightened to 4th-level spell)", 21000),
            {"spell_level": 4, "caster_level": 7},
        ),
        (item("Pearl (Black)", 450), {"name": "Pearl (Black)", "price_cp": 45000}),
        (item("Rod (Extend/Lesser)", 3000), {"type": "rod-of-metamagic-extend-lesser"}),
        (item("Picks", base="Thieves' Tools", data="EQMOD=MWORKT"), {"type": "thieves-tools-masterwork"}),
        (
            item("Zap", base="Wand", data="EQMOD=SPL_CHRG|SPELLNAME[Sleep]CASTERLEVEL[3]CHARGES[25]"),
            {"type": "wand", "spell": "sleep", "caster_level": 3, "charges": 25},
        ),
        (
            item(
                "Bow", base="Longbow (Composite)", data="SIZE=S$EQMOD=PLUS2W.BOWSTR|+3.BANE_R|Humanoids (orc)"
            ),
            {"size": "small", "enhancement": 2, "strength_rating": 3, "abilities": ("bane-humanoid-orc",)},
        ),
        (
            item("Mail", base="Chain Shirt", data="EQMOD=Mithral (Armor/Light).PLUS1A.GHOST_A"),
            {"material": "mithral", "masterwork": True, "abilities": ("ghost-touch-armor",)},
        ),
    ],
)
def test_items(book, line, fields):
    (gear,), _ = gear_of(book, line)
    assert {name: getattr(gear, name) for name in fields} == fields


def test_a_name_that_is_only_like_ours_is_another_item(book):
    items, report = gear_of(book, item("Poison (Nightshade)", 120), item("Ring", 1))
    assert all(gear.rule for gear in items)
    assert "Gear" not in report.matched


def test_a_stack_is_split_by_place_and_what_is_not_carried_is_stashed(book):
    lines = [
        item("Dagger", 2, 4),
        place("Secondary Hand", "1", "Dagger"),
        place("Primary Hand", "2", "Dagger"),
    ]
    items, _ = gear_of(book, *lines)
    assert [(gear.slot, gear.quantity, gear.inside) for gear in items] == [
        ("off-hand", 1, None), ("main-hand", 1, None), (None, 2, 3), (None, 1, None),
    ]  # fmt: skip
    assert items[3].type == "stash-at-home"


def test_what_a_horse_carries_adds_no_load(book):
    lines = [item("Horse (Light)", 75), item("Saddlebags", 4), item("Tent", 10)]
    lines += [place("Equipped", "1", "Horse (Light)"), place("Horse (Light)", "1.1", "Saddlebags")]
    data, _ = read_pcgen(book, pcg(*lines, place("Saddlebags", "1.1.1", "Tent")))
    assert [gear.inside for gear in data.loadout.items] == [None, 3, 1, None]
    assert carried_weight(data.loadout, book.catalogue) == 0


def test_every_alias_names_a_rule(book):
    data, catalogue = aliases(), book.catalogue
    assert set(data["groups"].values()) <= set(book.groups)
    assert all(key in pick_options(book, group) for group, key in data["picks"].values())
    assert set(data["abilities"]) <= set(catalogue.abilities)
    assert set(data["materials"]) <= set(catalogue.materials)
    assert set(data["valuables"]) <= set(catalogue.types)


@pytest.mark.parametrize(
    ("raw", "cause"),
    [
        (pcg().replace(b"35e", b"Pathfinder_RPG"), "game mode .Pathfinder_RPG."),
        (pcg().partition(b"STAT:CON")[0], "may be cut short"),
        (pcg(levels=[]), "no levels"),
        (pcg(race="<none selected>"), "no race"),
        (pcg("MONEY:1,5"), "Line 15: MONEY is .1,5."),
        (pcg("MONEY:1", "MONEY:2"), "2 MONEY lines"),
        (pcg() * 2, "more than one character"),
        (pcg("NOTE:\0"), "damaged"),
        (pcg(levels=[("Fighter", 1)] * 61), "most is 60"),
        (
            pcg(
                *[
                    skill(name, "Fighter", 99)
                    for name in ["Hide", "Spot", "Swim", "Ride", "Jump", "Heal", "Climb"]
                ]
            ),
            "600 ranks",
        ),
        (pcg(*[item("Torch")] * 401), "most is 400"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_refusal_names_its_cause(book, raw, cause):
    with pytest.raises(FileRefused, match=cause):
        read_any_file(book, raw)


def mutated(rng, lines):
    lines = list(lines)
    odd = [
        "",
        "0",
        "-1",
        "25",
        "999999",
        "1e99",
        "NaN",
        "²",
        "[",
        "]",
        "|",
        ":[",
        "=",
        "(",
        "é" * 300,
        "Ogre",
    ]
    odd += ["Wizard", "Giant", "Zzq", "0.1.4", "0.1.4.1.1", "Wand", "Toughness"]
    for _ in range(rng.randint(1, 4)):
        at = rng.randrange(3, len(lines))
        line, way = lines[at], rng.randrange(6)
        fields = line.split("|")
        spot = rng.randrange(len(fields))
        if way < 3:
            fields[spot] = f"{fields[spot].partition(':')[0]}:{rng.choice(odd)}"
            lines[at] = "|".join(fields)
        elif way == 3:
            cut = rng.randint(0, len(line))
            lines[at] = line[:cut] + rng.choice(odd) + line[cut + rng.randint(0, 9) :]
        else:
            lines[at : at + 1] = [] if way == 4 else [line, rng.choice(lines)]
    return "\n".join(lines).encode()


def test_a_mutated_file_is_read_or_refused_in_one_line(book):
    rng, lines, read = Random(35), warpriest().decode().splitlines(), 0
    for _ in range(60):
        try:
            data, _ = read_any_file(book, mutated(rng, lines))
        except FileRefused as refusal:
            assert len(str(refusal).splitlines()) == 1
        else:
            read += bool(text_sheet(book, data, compute_sheet(book, data)))
    assert 10 < read < 60

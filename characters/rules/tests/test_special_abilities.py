"""Special abilities on creatures copied from the SRD. Every expected number is the one that it prints."""

from dataclasses import replace

import pytest

from characters.formats.sheet_json import sheet_to_json
from characters.formats.stat_block import stat_block
from characters.generator.monsters import make_monster
from characters.rules.book.bestiary import NaturalAttack
from characters.rules.book.specials import SpecialAbility as Row
from characters.rules.build import Level, PlayState
from characters.rules.compute import compute_sheet
from characters.rules.playing import clock, play, special_uses, spellwork, wounds
from characters.rules.playing.attacking import Order, make_attack
from characters.rules.playing.gifts import receive
from characters.rules.sheet import Protections
from characters.rules.tests.loaded_dice import Loaded
from characters.tests.builds import attack, character

SCORES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
GRAB = Row(kind="improved-grab", attacks=("bite",))
# Type, size, Hit Dice, scores, natural attacks, other fields and special abilities.
BEASTS = {
    "troll": ("giant", "large", 6, (23, 14, 23, 6, 9, 6), ["claw 1d6"], {}, [
        Row(kind="rend", attacks=("claw",), inflicts=("2d6",)),
        Row(kind="regeneration", amount=5, overcome_by="fire or acid"),
    ]),
    "wyvern": ("dragon", "large", 7, (19, 12, 15, 6, 12, 9), ["sting 1d6 poison", "bite 2d8"],
        {"feats": ("ability-focus:poison",)}, [
        Row(kind="poison", attacks=("sting",), inflicts=("2d6 con",), later=("2d6 con",)),
    ]),
    "brass": ("dragon", "large", 16, (19, 10, 17, 14, 15, 14), ["bite 2d6"], {}, [
        Row(kind="breath-weapon", area="80-ft. line", inflicts=("5d6 fire",)),
        Row(kind="breath-weapon", name="Sleep breath", area="40-ft. cone", save_kind="will",
            inflicts=("asleep 1d6+5 rounds",)),
        Row(kind="frightful-presence", area="150 ft.", inflicts=("shaken 4d6 rounds",)),
    ]),
    "wraith": ("undead", "medium", 5, (0, 16, 0, 14, 14, 15), ["touch 1d4"], {}, [
        Row(kind="ability-drain", attacks=("touch",), inflicts=("1d6 con drain",), save_kind="fort",
            dc_ability="cha"),
        Row(kind="incorporeal"),
    ]),
    "behir": ("magical-beast", "huge", 9, (26, 13, 21, 7, 14, 12), ["bite 2d4"], {"natural_armor": 11}, [
        Row(kind="breath-weapon", area="20-ft. line", inflicts=("7d6 electricity",), recharge="10 rounds"),
        Row(kind="constrict", inflicts=("2d8",), strength_percent=100),
        Row(kind="rake", inflicts=("1d4",), amount=6),
        Row(kind="swallow-whole", largest="medium", inflicts=("2d8", "8 acid"), amount=25),
    ]),
    "lion": ("animal", "large", 5, (21, 17, 15, 2, 12, 6), ["claw 1d4", "bite 1d8"], {}, [
        Row(kind="pounce"), GRAB, Row(kind="rake", inflicts=("1d4",)),
    ]),
    "medusa": ("monstrous-humanoid", "medium", 6, (10, 15, 12, 12, 13, 15), ["snakes 1d4"], {}, [
        Row(kind="gaze", name="Petrifying gaze", save_kind="fort", inflicts=("petrified",)),
        Row(kind="poison", attacks=("snakes",), inflicts=("1d6 str",), later=("2d6 str",)),
    ]),
    "locusts": ("vermin", "diminutive", 6, (1, 19, 8, 0, 10, 2), [], {"subtypes": ("swarm",)}, [
        Row(kind="swarm"), Row(kind="distraction"),
    ]),
    "succubus": ("outsider", "medium", 6, (13, 13, 13, 16, 14, 26), ["claw 1d6"], {}, [
        Row(kind="energy-drain"),
        Row(kind="spell-like", caster_level=12,
            spells="at will: charm-monster, detect-thoughts, suggestion, teleport-greater (self only)"),
        Row(kind="summon", uses=1, summons=("1 vrock 30%",), amount=3),
    ]),
    "giant": ("giant", "large", 12, (25, 8, 19, 6, 10, 7), ["slam 1d4"], {}, [
        Row(kind="rock-throwing", inflicts=("2d6", "2d6 fire"), amount=120),
    ]),
    "elephant": ("animal", "huge", 11, (30, 10, 21, 2, 13, 7), ["gore 2d8"], {}, [
        Row(kind="trample", inflicts=("2d8",)),
    ]),
    "imp": ("outsider", "tiny", 3, (10, 17, 10, 10, 12, 14), ["sting 1d4"], {}, [
        Row(kind="poison", attacks=("sting",), inflicts=("1d4 dex",), later=("2d4 dex",), dc_bonus=2),
        Row(kind="fast-healing", amount=2),
        Row(kind="spell-like", spells="1/day: invisibility (self); 1/week: commune; 1/day from 4 HD: fly"),
    ]),
    "wolverine": ("animal", "medium", 3, (14, 15, 19, 2, 12, 10), ["claw 1d4"], {}, [
        Row(name="Rage", text="A wound maddens it.", switch="animal-rage"),
    ]),
}  # fmt: skip


@pytest.fixture(scope="module")
def book(book):
    creatures, plain = dict(book.creatures), replace(book.creatures["ape"], feats=(), ranks=())
    for key, (kind, size, hit_dice, scores, attacks, more, _) in BEASTS.items():
        weapons = (dict(zip(("name", "damage", "extra"), each.split(), strict=False)) for each in attacks)
        creatures[key] = replace(
            plain, key=key, name=key.title(), creature_type=kind, size=size, hit_dice=hit_dice,
            attacks=tuple(NaturalAttack(**each) for each in weapons),
            **dict(zip(SCORES, scores, strict=True)), **more,
        )  # fmt: skip
    owned = {key: tuple(beast[-1]) for key, beast in BEASTS.items()}
    return replace(book, creatures=creatures, specials={"creature": owned})


def sheet_of(book, key, state=None):
    return compute_sheet(book, replace(make_monster(book, key, seed=1), play=state or PlayState()))


def named(sheet, name):
    return next(each for each in sheet.features if each.name == name)


def use(book, sheet, name, *faces):
    power, roller = named(sheet, name), Loaded(*faces)
    outcome = special_uses.use_special(book, sheet, power, roller)
    if cast := special_uses.cast_of(power):
        worked = spellwork.work(book, sheet, replace(cast, among_allies=True), roller)
        outcome.said += worked.said
        outcome.dice += worked.dice
        outcome.offer = special_uses.with_own_gain(sheet, power, worked.offer)
    return outcome


@pytest.mark.parametrize(
    ("key", "name", "dc"),
    [
        ("wyvern", "Poison", 17),
        ("brass", "Breath weapon", 21),
        ("brass", "Frightful presence", 20),
        ("wraith", "Ability drain", 14),
        ("behir", "Breath weapon", 19),
        ("medusa", "Petrifying gaze", 15),
        ("medusa", "Poison", 14),
        ("locusts", "Distraction", 12),
        ("succubus", "Energy drain", 21),
        ("succubus", "Charm monster", 22),
        ("succubus", "Detect thoughts", 20),
        ("succubus", "Suggestion", 21),
        ("elephant", "Trample", 25),
        ("imp", "Poison", 13),
    ],
)
def test_save_dcs(book, key, name, dc):
    assert named(sheet_of(book, key), name).dc.total == dc


def test_a_dc_has_its_parts_and_ignores_class_levels(book):
    data = make_monster(book, "wyvern", seed=1)
    data.build.levels += [Level("fighter", 5), Level("fighter", 5)]
    assert [part.value for part in named(compute_sheet(book, data), "Poison").dc.parts] == [10, 3, 2, 2]


@pytest.mark.parametrize(
    ("key", "name", "dice"),
    [("troll", "Rend", "2d6+9"), ("behir", "Constrict", "2d8+8"), ("elephant", "Trample", "2d8+15")],
)
def test_dice_that_add_strength(book, key, name, dice):
    assert named(sheet_of(book, key), name).detail == dice


def test_dice_grow_with_size_and_strength(book):
    mighty = sheet_of(book, "troll", PlayState(active={"righteous-might": 9}))
    assert (mighty.size, named(mighty, "Rend").detail[:4]) == ("huge", "3d6+")
    assert named(sheet_of(book, "troll", PlayState(active={"bulls-strength": 0})), "Rend").detail == "2d6+12"


def test_rakes_rocks_and_swarms_are_attacks(book):
    def line(key, name, mode=""):
        found = attack(sheet_of(book, key), name, mode)
        return found.bonuses, found.damage, found.range_ft

    assert line("lion", "Rake", "grappling") == ([7, 7], "1d4+2", 0)
    assert line("behir", "Rake", "grappling") == ([15] * 6, "1d4+4", 0)
    assert line("giant", "Rock") == ([8], "2d6+7", 120)
    assert attack(sheet_of(book, "giant"), "Rock").extra_damage == ["2d6 fire"]
    assert line("locusts", "Swarm")[1] == "2d6"


def test_swallowing_is_worded_from_its_numbers(book):
    words = named(sheet_of(book, "behir"), "Swallow whole").summary
    for fact in ("+25", "Medium", "2d8+8 bludgeoning damage and 8 acid damage", "25 damage to AC 15"):
        assert fact in words


def test_a_hit_tells_what_comes_with_it(book):
    data = make_monster(book, "wyvern", seed=1)
    sheet = compute_sheet(book, data)
    assert (attack(sheet, "Sting").extra_damage, attack(sheet, "Bite").riders) == ([], [])
    made = make_attack(book, data, sheet, Order("attack::Sting", single=True), Loaded(10))
    assert made.swings[0].text.endswith("On a hit: poison (Fortitude DC 17).")


def test_breaths_share_one_recharge(book):
    sheet = sheet_of(book, "brass")
    parcel = use(book, sheet, "Breath weapon").offer.parcel
    assert (parcel.save_for_half, parcel.gifts[0].key, parcel.gifts[0].amount) == ("Reflex DC 21", "fire", 30)
    clock.pass_time(book, sheet, 3)
    assert named(sheet_of(book, "brass", sheet.play), "Sleep breath").special.waits == 1
    assert clock.pass_time(book, sheet, 1) == ["The wait for breath weapon has ended."]
    (gift,) = use(book, sheet_of(book, "brass", sheet.play), "Sleep breath").offer.parcel.gifts
    assert (gift.key, gift.rounds) == ("asleep", 11)


def test_a_squeeze_is_no_spell_so_damage_reduction_counts(book):
    parcel = use(book, sheet_of(book, "behir"), "Constrict", 10).offer.parcel
    victim = compute_sheet(book, character(book, "barbarian 7", alignment="cn"))
    receive(book, victim, parcel)
    assert victim.play.damage == 16 + 8 - 1


def test_ability_damage_heals_and_a_drain_does_not(book):
    hero = character(book, "fighter 9", con=18, str=18)
    poison = use(book, sheet_of(book, "medusa"), "Poison").offer.parcel
    drain = use(book, sheet_of(book, "wraith"), "Ability drain").offer.parcel.share(
        (), target=True, caster=False
    )
    for parcel in (poison, drain, drain):
        receive(book, compute_sheet(book, hero), parcel)
    play.rest(book, compute_sheet(book, hero))
    scores = compute_sheet(book, hero).scores
    assert (scores["str"].total, scores["con"].total) == (18 - 6 + 1, 18 - 12)
    assert receive(book, sheet_of(book, "wraith"), drain) == "Immune to Constitution drain."


def test_drains_feed_their_user(book):
    succubus, wraith = sheet_of(book, "succubus"), sheet_of(book, "wraith")
    (gift,) = use(book, succubus, "Energy drain").offer.parcel.gifts
    assert (gift.key, gift.amount, succubus.play.temporary_hp) == ("negative-levels", 1, 5)
    _, gain = use(book, wraith, "Ability drain").offer.parcel.gifts
    assert (gain.amount, gain.case, wraith.play.temporary_hp) == (5, "on a failed save", 0)


@pytest.mark.parametrize(("face", "words"), [(30, "It brings 1 × "), (31, "Nothing answers.")])
def test_summoning_spends_its_use_whether_or_not_it_works(book, face, words):
    sheet = sheet_of(book, "succubus")
    assert words in " ".join(use(book, sheet, "Summon", face).said)
    with pytest.raises(play.PlayRefused, match="0 uses left"):
        use(book, sheet_of(book, "succubus", sheet.play), "Summon", face)


def test_spell_like_abilities_are_cast_spent_and_renewed(book):
    sheet = sheet_of(book, "imp")
    assert "Fly" not in [each.name for each in sheet.features]
    use(book, sheet, "Invisibility")
    assert use(book, sheet, "Commune").offer is None  # no XP to pay
    assert sheet.play.timers["invisible"].rounds == 30
    play.rest(book, sheet)
    rested = sheet_of(book, "imp", sheet.play)
    assert (named(rested, "Invisibility").uses_left, named(rested, "Commune").uses_left) == (1, 0)


def test_a_switch_belongs_to_its_creature(book):
    sheet = sheet_of(book, "wolverine")
    use(book, sheet, "Rage")
    raging = sheet_of(book, "wolverine", sheet.play)
    assert (raging.scores["str"].total, raging.ac.total - sheet.ac.total, raging.problems) == (
        18,
        -2,
        sheet.problems,
    )
    assert "animal-rage" not in compute_sheet(book, character(book, "fighter 1")).switches


def test_a_wild_shape_brings_its_extraordinary_attacks(book):
    druid = compute_sheet(book, replace(character(book, "druid 8"), play=PlayState(shape="lion")))
    assert {"Pounce", "Improved grab", "Rake"} <= {each.name for each in druid.features}
    assert attack(druid, "Bite").riders == ["improved grab"]


def test_regeneration(book):
    troll = sheet_of(book, "troll")
    for amount, kind in [(9, "slashing"), (3, ""), (4, "fire"), (2, "acid")]:
        wounds.wound(book, troll, amount, kind)
    assert (troll.play.nonlethal, troll.play.damage) == (12, 6)
    assert clock.pass_time(book, troll, 1) == ["Regenerated 5 nonlethal damage."]
    clock.pass_time(book, troll, 10)
    assert (troll.play.nonlethal, troll.play.damage) == (0, 6)


def test_fast_healing_mends_nonlethal_damage_first_and_never_the_dead(book):
    imp = sheet_of(book, "imp", PlayState(damage=5, nonlethal=3))
    clock.pass_time(book, imp, 2)
    assert (imp.play.nonlethal, imp.play.damage) == (0, 4)
    assert clock.pass_time(book, sheet_of(book, "imp", PlayState(damage=40)), 100) == []


@pytest.mark.parametrize(
    ("bypass", "kind", "blow", "taken"),
    [
        ("magic-and-silver", "slashing", ["magic"], 2),
        ("magic-and-silver", "slashing", ["silver", "magic"], 12),
        ("cold-iron-or-good", "piercing", ["good"], 12),
        ("cold-iron-or-good", "piercing", ["cold-iron"], 12),
        ("cold-iron-or-good", "piercing", ["silver"], 2),
        ("bludgeoning-and-magic", "bludgeoning", ["magic"], 12),
        ("bludgeoning-and-magic", "slashing", ["magic"], 2),
        ("magic", "slashing", ["epic"], 12),
        ("none", "slashing", [wounds.SPELL], 12),
    ],
)
def test_damage_reduction_with_two_words(bypass, kind, blow, taken):
    assert wounds.damage_taken(Protections(reduction={bypass: 10}), 12, kind, blow)[0] == taken


def test_healing_with_a_switch_waits_for_it(book):
    rows = {"imp": (Row(kind="fast-healing", amount=2, switch="in-its-element"),)}
    book = replace(book, specials={"creature": rows})
    dry = sheet_of(book, "imp")
    use(book, dry, "Fast healing")
    assert (dry.protections.fast_healing, sheet_of(book, "imp", dry.play).protections.fast_healing) == (0, 2)


def test_only_magic_hurts_the_incorporeal(book):
    guards = sheet_of(book, "wraith").protections
    assert wounds.bypasses(guards) == ["magic"]
    assert [wounds.damage_taken(guards, 7, "slashing", blow)[0] for blow in ([], ["magic"])] == [0, 7]


def test_stat_block_and_file(book):
    data = make_monster(book, "succubus", seed=1)
    sheet = compute_sheet(book, data)
    rows = dict(stat_block(book, data, sheet).rows)
    assert rows["Special Attacks"] == "Energy drain (DC 21), Spell-like abilities, Summon (1/day)"
    assert rows["Spell-Like Abilities"].startswith("At will: charm monster (DC 22), detect thoughts (DC 20)")
    written = sheet_to_json(sheet, [], book.catalogue)
    assert written["features"][0] == "Energy drain"
    assert written["feature_details"][0]["special"]["dc"]["total"] == 21

import pytest

from characters.rules.build import PlayState
from characters.rules.numbers.slotting import fit
from characters.tests.builds import armor, item, messages, off, sheet_of


def casting(book, *args, **kwargs):
    return sheet_of(book, *args, **kwargs).casting[-1]


@pytest.mark.parametrize(
    ("level", "wisdom", "slots", "caster_level"),
    [
        (3, 18, [0, 0, 0], 0),
        (4, 11, [0, 0, 0], 2),
        (4, 12, [0, 1, 0], 2),
        (4, 18, [0, 1, 0], 2),
        (8, 14, [0, 2, 1], 4),
    ],
)
def test_a_zero_in_the_table_allows_bonus_spells_and_a_dash_does_not(
    book, level, wisdom, slots, caster_level
):
    paladin = casting(book, f"paladin {level}", wis=wisdom)
    assert (paladin.slots, paladin.caster_level.total) == (slots + [0] * 7, caster_level)


def test_a_slot_too_high_for_the_score_holds_a_lower_spell(book):
    sheet = sheet_of(book, "wizard 7", int=13, known=["fireball"], prepared=["fireball"] * 3)
    (wizard,) = sheet.casting
    assert wizard.slots[:6] == [4, 5, 3, 2, 1, 0]
    assert wizard.save_dcs[:6] == [11, 12, 13, 14, 15, 0]
    assert [(line.spell.key, line.dc.total) for line in wizard.tiers[4].prepared] == [("fireball", 14)]
    assert not wizard.tiers[4].castable
    assert messages(sheet, "casting-ability") == ["Level 4 wizard spells need Intelligence 14, and it is 13."]


def test_a_cleric_has_a_domain_slot_from_first_level_up(book):
    cleric = casting(book, "cleric 5", alignment="lg", wis=16)
    assert (cleric.slots[:5], cleric.extra_slots[:5]) == ([5, 4, 3, 2, 0], [0, 1, 1, 1, 0])


def test_a_lawful_good_cleric_shuns_chaos_and_evil(book):
    spells = ["protection-from-good", "protection-from-law", "protection-from-evil"]
    sheet = sheet_of(
        book, "cleric 5", alignment="lg", wis=16, choices={"domains": ["chaos", "evil"]}, prepared=spells
    )
    assert len(messages(sheet, "choice")) == 2
    assert len(messages(sheet, "spell")) == 2


def test_a_domain_slot_holds_only_a_domain_spell(book):
    def homeless(*prepared):
        cleric = casting(
            book, "cleric 1", wis=11, choices={"domains": ["fire", "healing"]}, prepared=prepared
        )
        return [line.spell.key for line in cleric.without_slot]

    assert homeless("bless", "command") == ["command"]
    assert homeless("burning-hands", "burning-hands") == ["burning-hands"]
    assert homeless("cure-light-wounds", "bless") == []


def test_fitting_moves_a_spell_to_make_room():
    either, plain = [(1, False), (1, True)], [(1, False)]
    assert fit([either, plain], {(1, False): 1, (1, True): 1}) == [(1, True), (1, False)]


@pytest.mark.parametrize(
    ("worn", "stopped"),
    [
        (armor("padded"), False),
        (armor("leather"), False),
        (armor("hide"), False),
        (armor("breastplate", material="dragonhide"), False),
        (off("shield-heavy-wooden"), False),
        (armor("studded-leather"), True),
        (armor("chain-shirt"), True),
        (armor("chain-shirt", material="mithral"), True),
        (off("buckler"), True),
        (off("shield-light-steel"), True),
    ],
)
def test_metal_stops_a_druids_magic(book, worn, stopped):
    sheet = sheet_of(book, "druid 5", worn, wis=14)
    assert bool(sheet.casting[0].blocked) == stopped
    assert bool(messages(sheet, "metal-armor")) == stopped
    assert bool(sheet.wild_shape) != stopped


@pytest.mark.parametrize(
    ("caster", "both", "armor_only"), [("bard", 5, 0), ("wizard", 25, 20), ("cleric", 0, 0)]
)
def test_arcane_spell_failure_by_class(book, caster, both, armor_only):
    sheet = sheet_of(book, f"{caster} 1", armor("chain-shirt"), off("shield-light-wooden"))
    assert (sheet.casting[0].spell_failure, sheet.spell_failure.total) == (both, 25)
    assert casting(book, f"{caster} 1", armor("chain-shirt")).spell_failure == armor_only


def test_a_specialist_gains_a_slot_at_every_level_and_loses_two_schools(book):
    choices = {"prohibited-schools": ["enchantment", "illusion"], "specialty": ["evocation"]}
    sheet = sheet_of(book, "wizard 3", int=14, choices=choices, known=["sleep"])
    assert sheet.casting[0].extra_slots[:4] == [1, 1, 1, 0]
    assert messages(sheet, "spell", "choice") == ["Sleep is of a prohibited school (enchantment)."]


def test_a_headband_gives_bonus_spells_and_a_spell_does_not(book):
    worn = casting(book, "wizard 5", item("headband-of-intellect-4", "helmet"), int=13)
    cast = casting(book, "wizard 5", int=13, play=PlayState(active={"foxs-cunning": 0}))
    assert (worn.slots[:4], worn.save_dcs[3]) == ([4, 4, 3, 2], 16)
    assert (cast.slots[:4], cast.save_dcs[3]) == ([4, 4, 2, 1], 16)


def test_a_ring_of_wizardry_doubles_slots_but_not_bonus_spells(book):
    assert casting(book, "wizard 5", item("ring-of-wizardry-i", "ring-1"), int=16).slots[1] == 3 * 2 + 1


def test_spell_focus_and_a_gnomes_illusions_add(book):
    wizard = casting(
        book, "wizard 1", race="gnome", int=14, feats=["spell-focus:illusion"], known=["color-spray", "sleep"]
    )
    assert [line.dc.total for line in wizard.tiers[1].known] == [15, 13]


def test_metamagic_takes_a_higher_slot_and_only_heightening_raises_the_dc(book):
    prepared = ["burning-hands+empower-spell", "burning-hands+heighten-spell"]
    wizard = casting(book, "wizard 5", int=14, prepared=prepared)
    assert [(tier.level, line.dc.total) for tier in wizard.tiers for line in tier.prepared] == [
        (2, 14),
        (3, 13),
    ]


def test_a_bard_knows_first_level_spells_early_only_with_a_bonus_slot(book):
    assert any("2 level 1 spells" in text for text in messages(sheet_of(book, "bard 2", cha=12), "unspent"))
    assert not any("level 1 spell" in text for text in messages(sheet_of(book, "bard 2", cha=11), "unspent"))


@pytest.mark.parametrize(
    ("alignment", "spell"), [("ng", "cure-light-wounds"), ("ne", "inflict-light-wounds")]
)
def test_a_cleric_converts_spells_by_alignment(book, alignment, spell):
    spells = casting(book, "cleric 1", alignment=alignment, wis=12).spontaneous
    assert [each.key for each in spells][1:] == [spell]


def test_each_class_casts_at_its_own_level(book):
    sheet = sheet_of(book, "cleric 3/wizard 2", wis=14, int=12)
    assert [(each.caster_level.total, each.slots[:3]) for each in sheet.casting] == [
        (3, [4, 3, 2]),
        (2, [4, 3, 0]),
    ]


@pytest.mark.parametrize(("wisdom", "left"), [(10, []), (11, ["Cleric: 1 spell slot left to prepare."])])
def test_a_domain_slot_that_no_spell_can_fill_is_not_left_to_prepare(book, wisdom, left):
    sheet = sheet_of(
        book, "cleric 1", wis=wisdom, choices={"domains": ["luck", "sun"]}, prepared=["light"] * 4
    )
    assert [message for message in messages(sheet, "unspent") if "prepare" in message] == left

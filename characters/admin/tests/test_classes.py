import pytest

from characters.admin.tests.forms import address
from characters.generator.generate import generate
from characters.generator.request import Request
from characters.models import Character, CharacterClass, ClassLevel, Race
from characters.rules.compute import compute_sheet
from characters.storage.rulebook import current_rulebook
from characters.tests.builds import messages, sheet_of


def column(key, name):
    return list(ClassLevel.objects.filter(character_class=key).values_list(name, flat=True))


def test_a_new_class_gets_the_level_table_of_its_progressions(editor):
    editor.saved(CharacterClass, name="Fencer", attack_progression="good", ref_progression="good")
    assert column("fencer", "base_attack") == list(range(1, 21))
    assert column("fencer", "ref") == column("rogue", "ref")
    assert column("fencer", "will") == column("rogue", "will")


@pytest.mark.slow
def test_a_changed_progression_moves_only_the_untouched_numbers(editor):
    editor.saved(CharacterClass, name="Fencer", attack_progression="poor")
    editor.saved(CharacterClass, "fencer", **{"levels-4-base_attack": 9})
    editor.saved(CharacterClass, "fencer", attack_progression="good", **{"levels-2-fort": 7})
    assert column("fencer", "base_attack") == [1, 2, 3, 4, 9, *range(6, 21)]
    assert column("fencer", "fort")[:4] == [0, 0, 7, 1]


def test_a_whole_family_of_skills_is_added_with_one_tick(editor):
    editor.saved(CharacterClass, name="Sage", class_skills=["heal"], skill_families=["knowledge"])
    skills = current_rulebook().classes["sage"].class_skills
    assert len(skills) == 11 and {"heal", "knowledge-arcana"} < set(skills)


def test_saving_a_caster_without_slots_says_what_is_missing(editor):
    editor.saved(CharacterClass, name="Witch", casting="prepared", magic="arcane", casting_ability="int")
    assert "no spells a day yet" in editor.client.get("/admin/").text


@pytest.mark.parametrize(("size", "hide", "grapple"), [("small", 4, -4), ("large", -4, 4)])
def test_a_bare_race_and_class_make_a_legal_armed_character(editor, size, hide, grapple):
    editor.saved(Race, name="Stranger", size=size)
    editor.saved(CharacterClass, name="Guard", proficiencies=["simple", "martial", "light-armor"])
    book = current_rulebook()
    data = generate(book, Request(race="stranger", character_class="guard", level=6, seed=1, wealth="npc"))
    sheet = compute_sheet(book, data)
    assert not sheet.problems
    assert hide in [part.value for part in sheet.skills["hide"].stat.parts if part.type == "size"]
    assert grapple in [part.value for part in sheet.grapple.parts if part.type == "size"]
    worn = {gear.slot: gear.size for gear in data.loadout.items}
    assert worn["main-hand"] == worn["chestpiece"] == size


@pytest.mark.parametrize(("model", "key"), [(Race, "gnome"), (CharacterClass, "bard")])
def test_try_it_shows_samples_and_saves_none(editor, model, key):
    samples = editor.client.get(address(model, "try", key)).context["samples"]
    assert len(samples) == 4 and all(key in block.subtitle.lower() for block, _ in samples)
    assert not Character.objects.exists()


def test_try_it_on_a_retired_race_says_why_not(editor):
    Race.objects.filter(pk="gnome").update(retired=True)
    assert "Gnome is retired" in editor.client.get(address(Race, "try", "gnome")).text


def test_a_prestige_class_that_advances_casting_needs_no_code(editor):
    needs = [
        {"kind": "race", "subject": "Elf | Gnome"},
        {"kind": "skill-ranks", "subject": "knowledge", "minimum": 5, "count": 2},
        {"kind": "story", "subject": "Has read the stars"},
    ]
    fields = {"kind": "prestige", "last_level": 4, "advances": "arcane", "advances_except": "1, 3"}
    editor.saved(CharacterClass, name="Stargazer", rows={"prerequisites": needs}, **fields)
    book = current_rulebook()
    assert ClassLevel.objects.filter(character_class="stargazer").count() == 4
    sheet = sheet_of(book, "wizard 5/stargazer 4", race="gnome", int=16)
    assert sheet.casting[0].caster_level.total == 7
    assert messages(sheet, "class") == ["Level 6: Stargazer needs 5 ranks in each of 2 Knowledge skills."]


@pytest.mark.parametrize(
    ("need", "field", "fault"),
    [
        ({"kind": "race", "subject": "elf|ent"}, "subject", "There is no race “ent”."),
        ({"kind": "spell-level", "subject": "psionic", "minimum": 2}, "subject", "does not fit"),
        ({"kind": "story"}, "subject", "Say what must have happened."),
        ({"kind": "base-attack", "minimum": 5, "count": 2}, "count", "leave it at 1"),
    ],
)
def test_a_requirement_that_cannot_be_met_is_refused(editor, need, field, fault):
    assert fault in editor.refused(CharacterClass, name="Stargazer", rows={"prerequisites": [need]})[field]

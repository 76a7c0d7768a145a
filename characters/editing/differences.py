"""What a change would do to a character, in rows of before and after."""

from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass

from characters.editing.spell_options import prepared_name
from characters.rules.book.names import feat_name, name_in
from characters.rules.book.options import pick_options
from characters.rules.book.rulebook import Rulebook
from characters.rules.book.words import ABILITY_NAMES, ALIGNMENTS
from characters.rules.build import Build, CharacterData, Level
from characters.rules.compute import compute_sheet
from characters.rules.levels.makeup import hit_dice_of
from characters.rules.sheet import Sheet
from characters.sheet.changes import differences_between
from inventory.goods.gear import Loadout
from inventory.goods.money import format_coins
from inventory.goods.phrases import feet_and_inches
from inventory.goods.stacks import label

Facts = dict[str, list[str]]
MOST_LISTED = 6  # spells in a message
MOST_PREVIEWED = 4  # numbers under a choice


@dataclass(frozen=True, slots=True)
class Change:
    label: str
    before: list[str]
    after: list[str]


def level_facts(book: Rulebook, level: Level) -> Facts:
    facts = {
        "class": [book.classes[level.character_class].name],
        "hit die": [str(level.hit_die)],
        "ability increase": [ABILITY_NAMES[level.ability_increase]] if level.ability_increase else [],
        "feats": [feat_name(book, pick.feat, pick.choice) for pick in level.feats],
    }
    for group, keys in level.choices.items():
        names = pick_options(book, group) if group in book.groups else {}
        facts[name_in(book.groups, group).lower()] = [names.get(key, key) for key in keys]
    spent = sorted(level.skill_points.items())
    return facts | {
        "skill points": [f"{name_in(book.skills, key)} {points}" for key, points in spent if points]
    }


def _build_facts(book: Rulebook, build: Build) -> Facts:
    looks = build.appearance
    single = {
        "Name": build.name,
        "Gender": build.gender.capitalize(),
        "Alignment": ALIGNMENTS.get(build.alignment),
        "Age": looks.age,
        "Height": looks.height_in and feet_and_inches(looks.height_in),
        "Weight": looks.weight_lb and f"{looks.weight_lb} lb",
        "Eyes": looks.eyes,
        "Hair": looks.hair,
        "Description": build.description,
        "Notes": build.notes,
    }
    facts = {name: [str(value)] if value else [] for name, value in single.items()}
    facts["Variants"] = build.variants.in_words()
    facts |= {f"Base {name}": [str(build.base_scores[key])] for key, name in ABILITY_NAMES.items()}
    for number, level in enumerate(build.levels, 1):
        facts |= {f"Level {number} {name}": values for name, values in level_facts(book, level).items()}
    for key, picks in build.spells.items():
        name = name_in(book.classes, key)
        facts[f"{name} spells known"] = [name_in(book.spells, spell) for spell in picks.known]
        facts[f"{name} spells prepared"] = [prepared_name(book, entry) for entry in picks.prepared]
    return facts


def _gear_facts(loadout: Loadout) -> Facts:
    return {
        "Equipped": [label(gear) for gear in loadout.items if gear.slot],
        "Pack": [label(gear) for gear in loadout.items if not gear.slot],
        "Purse": [format_coins(loadout.purse)],
    }


def _counted(names: Counter[str]) -> list[str]:
    return [name if count == 1 else f"{name} ×{count}" for name, count in names.items()]


def _between(old: Facts, new: Facts) -> list[Change]:
    """Of a list, only what goes and what comes."""
    changes = []
    for name in old | new:
        before, after = Counter(old.get(name, ())), Counter(new.get(name, ()))
        if before != after:
            changes.append(Change(name, _counted(before - after), _counted(after - before)))
    return changes


def choice_changes(book: Rulebook, before: CharacterData, after: CharacterData) -> list[Change]:
    old, new = (_build_facts(book, each.build) | _gear_facts(each.loadout) for each in (before, after))
    return _between(old, new)


def _ranks(sheet: Sheet) -> Facts:
    return {f"{line.skill.name} ranks": [f"{line.ranks:g}"] for line in sheet.skills.values() if line.ranks}


def number_changes(before: Sheet, after: Sheet) -> list[Change]:
    rows = [
        Change(row.name, [row.before] if row.before else [], [row.after] if row.after else [])
        for row in differences_between(before, after)
    ]
    return rows + _between(_ranks(before), _ranks(after))


def would_change(before: Sheet, after: Sheet, leave_out: Collection[str] = ()) -> str:
    """One line for a choice on a list, such as "Fortitude +2 → +4"."""
    rows = [row for row in differences_between(before, after) if row.after and row.name not in leave_out]
    rows = [row for row in rows if row.before or row.after not in ("0", "0%")]  # gaining none is no change
    said = [
        f"{row.name} {row.before} → {row.after}" if row.before else f"{row.name} {row.after}" for row in rows
    ]
    more = [f"and {len(said) - MOST_PREVIEWED} more"] if len(said) > MOST_PREVIEWED else []
    return " · ".join(said[:MOST_PREVIEWED] + more)


def _sentence(heading: str, names: Iterable[str]) -> list[str]:
    listed = ", ".join(dict.fromkeys(names))  # a feature and the feat that it grants share a name
    return [f"{heading}: {listed}."] if listed else []


def gains(book: Rulebook, before: CharacterData, after: CharacterData) -> str:
    """What the last level brought, in a few sentences."""
    old, new = compute_sheet(book, before), compute_sheet(book, after)
    level = after.build.levels[-1]
    how = "rolled" if after.build.variants.hit_points == "rolled" else "the die counts as"
    totals = {
        "base attack": (old.base_attack, new.base_attack),
        "Fortitude": (old.fort, new.fort),
        "Reflex": (old.ref, new.ref),
        "Will": (old.will, new.will),
    }
    raised = [f"{name} {now.total:+d}" for name, (was, now) in totals.items() if was.total != now.total]
    said = [
        f"Level {new.hit_dice}: {new.class_line}.",
        f"Hit points {old.hp.total} → {new.hp.total} ({how} {hit_dice_of(book, new.race, after.build)[-1]}).",
        *_sentence("Now", raised),
    ]
    said += [f"It grows to {new.size.capitalize()} size."] * (new.race.size != old.race.size)
    for name, values in level_facts(book, level).items():
        said += [] if name in ("class", "hit die") else _sentence(name.capitalize(), values)
    had = {power.title for power in (*old.features, *old.feats)} | set(level_facts(book, level)["feats"])
    said += _sentence("Gained", (each.title for each in (*new.features, *new.feats) if each.title not in had))
    for change in choice_changes(book, before, after):
        if change.label.endswith("spells known") and len(change.after) > MOST_LISTED:
            said.append(f"Learned {len(change.after)} spells.")
        elif change.label.endswith("spells known"):
            said += _sentence("Learned", change.after)
        elif change.label == "Pack":
            said += _sentence("In the pack", change.after)
    slots = [sum(sum(each.slots) + sum(each.extra_slots) for each in sheet.casting) for sheet in (old, new)]
    return " ".join(said + [f"Spells a day {slots[0]} → {slots[1]}."] * (slots[0] != slots[1]))

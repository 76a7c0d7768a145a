"""Which plan a character follows. A class without any borrows them, or has them worked out from its rules."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from characters.rules.book.preferences import ARMOR_LIMITS, Plan
from characters.rules.book.rulebook import Rulebook, per_rulebook
from characters.rules.book.tables import CharacterClass, Effect, Race
from characters.rules.book.words import ABILITIES, MAX_LEVEL, alignment_tags
from characters.rules.levels import spell_rules
from characters.rules.levels.standing import Standing

SKILLED_POINTS = 6
FULL_CASTER_LEVEL = 6  # a class that reaches spells of this level leads with them
VARIANT_LIKENESS = 0.5  # the share of two classes' features that both have
ANY_SCORE = 40  # enough for a bonus spell of every level
USUAL_PRIORITIES = ("con", "dex", "wis", "str", "int", "cha")


def class_effects(book: Rulebook, character_class: CharacterClass) -> Iterator[Effect]:
    yield from character_class.effects
    for gained in character_class.features:
        yield from book.features[gained.feature].effects


@per_rulebook
def top_spell_level(book: Rulebook, class_key: str, level: int) -> int:
    """0 for a class with no slots yet, too."""
    return spell_rules.top_spell_level(book.classes[class_key], level) or 0


def main_of(book: Rulebook, classes: Sequence[str]) -> str:
    """Of a class for each level, the one with the most. A prestige class only builds on it."""
    return max(
        dict.fromkeys(classes), key=lambda key: (book.classes[key].kind != "prestige", classes.count(key))
    )


def casting_levels(book: Rulebook, race: Race, classes: Sequence[str]) -> Iterator[dict[str, int]]:
    """After each level, the level at which each class casts, or would if it had spells."""
    if not any(book.classes[key].advances for key in set(classes)):
        levels: dict[str, int] = {}
        for key in classes:
            yield (levels := levels | {key: levels.get(key, 0) + 1})
        return
    has = Standing(book, race.key, dict.fromkeys(ABILITIES, ANY_SCORE))
    for class_key in classes:
        has.begin_level(class_key)
        yield {key: has.casting_level(key) for key in has.class_levels}


def _written_plans(book: Rulebook, class_key: str) -> list[Plan]:
    """Without the trades that are only on request, which any class can follow."""
    plans = [plan for plan in book.preferences.plans.values() if plan.weight or not plan.trade]
    return [plan for plan in plans if plan.character_class == class_key and not plan.retired]


@per_rulebook
def model_class(book: Rulebook, class_key: str) -> str:
    """Whose plans a class follows: its own, or else those of a class that it is clearly a variant of."""
    if _written_plans(book, class_key):
        return class_key
    row = book.classes[class_key]
    own = {gained.feature for gained in row.features}
    likeness = {}
    for key, other in book.classes.items():
        theirs = {gained.feature for gained in other.features}
        casts_alike = (other.casting, other.casting_ability) == (row.casting, row.casting_ability)
        if own & theirs and casts_alike and other.kind == row.kind and _written_plans(book, key):
            likeness[key] = len(own & theirs) / len(own | theirs)
    best = max(likeness, key=likeness.__getitem__, default=class_key)
    return best if likeness.get(best, 0) > VARIANT_LIKENESS else class_key


@per_rulebook
def class_tags(book: Rulebook, class_key: str) -> frozenset[str]:
    row = book.classes[class_key]
    tags = {f"class:{class_key}", f"class:{model_class(book, class_key)}"}
    tags |= {effect.target for effect in class_effects(book, row) if effect.target.startswith("flag:")}
    if row.at(row.last_level).base_attack >= row.last_level:
        tags.add("warrior")
    if row.kind in ("npc", "racial"):
        tags.add(row.kind)
    if row.skill_points >= SKILLED_POINTS:
        tags.add("skilled")
    if row.casting:
        tags |= {"casts", row.casting, row.magic or "divine", f"list:{row.spell_list}"}
        tags |= {f"list:{key}" for key in row.borrowed_lists}
    return frozenset(tags)


def character_tags(book: Rulebook, race: Race, class_key: str, level: int, alignment: str) -> frozenset[str]:
    top = top_spell_level(book, class_key, level)
    spell_levels = {f"spell-level:{at}" for at in range(1, top + 1)}
    return class_tags(book, class_key).union(
        alignment_tags(alignment), spell_levels, (f"race:{race.key}", race.size)
    )


def career_tags(book: Rulebook, race: Race, levels: Mapping[str, int], alignment: str) -> frozenset[str]:
    """Of all its classes together."""
    each = (character_tags(book, race, key, level, alignment) for key, level in levels.items())
    return frozenset[str]().union(*each)


def plan_tags(plan: Plan) -> set[str]:
    by_dexterity = plan.abilities.index("dex") < plan.abilities.index("str")
    holding = {
        "spellcaster": plan.spellcaster,
        "trade": plan.trade,
        "unarmored": plan.armor == "none",
        "finesse": by_dexterity and plan.style != "ranged" and not plan.spellcaster,
    }
    return {f"style:{plan.style}", f"main:{plan.abilities[0]}", *(tag for tag in holding if holding[tag])}


@per_rulebook
def plans_for(book: Rulebook, class_key: str) -> tuple[Plan, ...]:
    """Only a prestige class can have none. One with a weight of 0 is followed only when it is asked for."""
    plans = _written_plans(book, model_class(book, class_key))
    if book.classes[class_key].kind != "prestige" and not any(plan.weight for plan in plans):
        plans += _derived_plans(book, book.classes[class_key])
    return tuple(fitted_plan(book, class_key, plan) for plan in plans)


def fitted_plan(book: Rulebook, class_key: str, plan: Plan) -> Plan:
    """As a member of this class follows it: with all six abilities ranked, and armor that it can wear."""
    row = book.classes[class_key]
    wanted = plan.abilities or _priorities(book, row, plan.style, plan.spellcaster)
    ranked = dict.fromkeys(each for each in (*wanted, *USUAL_PRIORITIES) if each in ABILITIES)
    # A prestige class leaves armor training to the classes before it.
    armor = plan.armor if row.kind == "prestige" else lightest(plan.armor, _heaviest_armor(row))
    return replace(plan, character_class=class_key, abilities=tuple(ranked), armor=armor)


def lightest(*armor_limits: str) -> str:
    return min(armor_limits, key=ARMOR_LIMITS.index)


@per_rulebook
def unhindering_armor(book: Rulebook, class_key: str) -> str:
    """The heaviest that switches off none of the class's own features."""
    forbidden = {tag for effect in class_effects(book, book.classes[class_key]) for tag in effect.when}
    limits = {"!armored": "none", "!medium-armor": "light", "!heavy-armor": "medium"}
    return next((limit for tag, limit in limits.items() if tag in forbidden), "heavy")


def _heaviest_armor(row: CharacterClass) -> str:
    return next((limit for limit in ARMOR_LIMITS[::-1] if f"{limit}-armor" in row.proficiencies), "none")


def _derived_plans(book: Rulebook, row: CharacterClass) -> list[Plan]:
    tags = class_tags(book, row.key)
    spellcaster = top_spell_level(book, row.key, MAX_LEVEL) >= FULL_CASTER_LEVEL and "warrior" not in tags
    shields = "shields" in row.proficiencies and "arcane" not in tags
    if "flag:flurry" in tags or not (row.weapons or {"simple", "martial"} & set(row.proficiencies)):
        styles = ["unarmed"]
    elif spellcaster:
        styles = ["shield" if shields else "one-handed"]
    elif "warrior" in tags or row.hit_die >= 10:
        styles = ["two-handed", *["shield"] * shields, *["ranged"] * ("martial" in row.proficiencies)]
    else:
        styles = ["shield" if shields and "medium-armor" in row.proficiencies else "one-handed", "ranged"]
    armor = unhindering_armor(book, row.key)
    if "arcane" in tags:
        wears_some = "flag:light-armor-casting" in tags or not spellcaster
        armor = "light" if wears_some and armor != "none" else "none"
    return [
        Plan(
            key=f"{row.key}/{style}",
            name=row.name,
            character_class=row.key,
            weight=3 if style == "ranged" else 5,
            style=style,
            armor="light" if style == "ranged" and armor != "none" else armor,
            spellcaster=spellcaster,
        )
        for style in styles
    ]


def _priorities(book: Rulebook, row: CharacterClass, style: str, spellcaster: bool) -> tuple[str, ...]:
    by_dexterity = style in ("ranged", "one-handed", "two-weapons")
    fighting = ("dex", "str") if style == "ranged" else ("dex",) if by_dexterity else ("str",)
    casting = (row.casting_ability,) if row.casting else ()
    powers = tuple(effect.ability for effect in class_effects(book, row) if effect.ability)
    skills = ("int",) if row.skill_points >= SKILLED_POINTS else ()
    if spellcaster:
        return (*casting, "con", *fighting)
    return (*fighting, *casting, "con", *powers[:1], *skills)

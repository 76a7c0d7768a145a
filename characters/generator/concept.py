"""What the generator is making of a character: its plan, its taste and the weapon that it trains with."""

from dataclasses import dataclass, replace
from random import Random

from characters.generator.chance import draw
from characters.generator.plans import character_tags, plan_tags, plans_for
from characters.generator.taste import Taste, taste_for
from characters.generator.weapons import cheapest_weapon_cp, style_of, weapon_tags
from characters.rules.book.options import plain_weapons
from characters.rules.book.preferences import Plan
from characters.rules.book.rulebook import Rulebook
from characters.rules.book.tables import Race
from characters.rules.build import Build, CharacterData
from inventory.goods.catalogue import ItemType


@dataclass(slots=True)
class Concept:
    book: Rulebook
    race: Race
    plan: Plan
    tags: frozenset[str]
    taste: Taste
    budget_cp: int
    weapon: ItemType | None = None  # settled when a pick, a feat or the shopping first needs it


def _concept(book: Rulebook, race: Race, plan: Plan, tags: frozenset[str], budget_cp: int) -> Concept:
    tags |= plan_tags(plan)
    return Concept(book, race, plan, tags, taste_for(book, plan, tags), budget_cp)


def new_concept(
    book: Rulebook, race: Race, class_key: str, level: int, alignment: str, budget_cp: int, rng: Random
) -> Concept:
    """One of the class's plans that suits the character, and whose weapon the budget can buy."""
    tags = character_tags(book, race, class_key, level, alignment)
    plans = plans_for(book, class_key)
    suiting = [plan for plan in plans if plan.suits(tags)] or list(plans)
    affordable = [
        plan for plan in suiting if 2 * cheapest_weapon_cp(book, class_key, plan.style) <= budget_cp
    ] or suiting
    # A race leans away from plans that rest on its weak ability, and toward its strong one.
    odds = {
        at: plan.weight * max(0.2, 1 + 0.25 * race.adjustment(plan.abilities[0]))
        for at, plan in enumerate(affordable)
    }
    return _concept(book, race, affordable[draw(odds, rng)], tags, budget_cp)


def concept_of(book: Rulebook, data: CharacterData, class_key: str = "") -> Concept:
    """For a character that exists, as a member of one class: by default, the class of its plan."""
    build, race = data.build, book.races[data.build.race]
    weapon = trained_weapon(book, build) or wielded_weapon(book, data)
    plan = main = _own_plan(book, build) or _likeliest_plan(book, data, main_class(build), weapon)
    if class_key and class_key != main.character_class:
        # A second class brings its own skills and picks, but the character fights as it did.
        other = _likeliest_plan(book, data, class_key, weapon)
        spellcaster = main.spellcaster and other.spellcaster
        plan = replace(other, style=main.style, abilities=main.abilities, spellcaster=spellcaster)
    level = build.class_levels().get(plan.character_class, 1)
    tags = character_tags(book, race, plan.character_class, level, build.alignment)
    concept = _concept(book, race, plan, tags, build.budget_cp or data.loadout.purse.total_cp)
    concept.weapon = weapon
    return concept


def main_class(build: Build) -> str:
    levels = build.class_levels()
    return max(levels, key=levels.__getitem__)


def trained_weapon(book: Rulebook, build: Build) -> ItemType | None:
    """The weapon that the character's picks or feats name first."""
    for level in build.levels:
        groups = [
            key for key in level.choices if key in book.groups and book.groups[key].options == "weapons"
        ]
        named = [key for group in groups for key in level.choices[group]]
        for key in (*named, *(pick.choice for pick in level.feats)):
            if key and key in plain_weapons(book):
                return book.catalogue.types[key]
    return None


def wielded_weapon(book: Rulebook, data: CharacterData) -> ItemType | None:
    for gear in data.loadout.items:
        item = book.catalogue.type_of(gear.type)
        if gear.slot == "main-hand" and (item.counts_as or item.key) in plain_weapons(book):
            return book.catalogue.types[item.counts_as or item.key]
    return None


def _own_plan(book: Rulebook, build: Build) -> Plan | None:
    plans = (plan for class_key in build.class_levels() for plan in plans_for(book, class_key))
    return next((plan for plan in plans if plan.key == build.plan), None)


def _likeliest_plan(book: Rulebook, data: CharacterData, class_key: str, weapon: ItemType | None) -> Plan:
    """The class's plan that best matches how the character is armed and what it is good at."""
    build, race = data.build, book.races[data.build.race]
    off_hand = [book.catalogue.type_of(gear.type) for gear in data.loadout.items if gear.slot == "off-hand"]
    style = style_of(weapon_tags(weapon), off_hand[0] if off_hand else None) if weapon else ""
    tags = character_tags(book, race, class_key, 1, build.alignment)

    def fit(plan: Plan) -> tuple[bool, bool, int, int]:
        scores = sum(build.base_scores[each] * (3 - at) for at, each in enumerate(plan.abilities[:3]))
        return plan.style == style, plan.suits(tags), scores, plan.weight

    return max(plans_for(book, class_key), key=fit)

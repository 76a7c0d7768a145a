"""What the generator is making of a character: its plan, its taste and the weapon that it trains with."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from random import Random

from characters.generator.aim import Aim, aim_for
from characters.generator.chance import draw
from characters.generator.outline import Outline
from characters.generator.plans import (
    career_tags,
    casting_levels,
    character_tags,
    fitted_plan,
    lightest,
    main_of,
    plan_tags,
    plans_for,
    top_spell_level,
    unhindering_armor,
)
from characters.generator.taste import Taste, taste_for
from characters.generator.weapons import NEEDS, cheapest_weapon_cp, style_of, weapon_tags
from characters.rules.book.creature_races import race_of, racial_levels
from characters.rules.book.options import plain_weapons
from characters.rules.book.preferences import Plan, read_entry
from characters.rules.book.rulebook import Rulebook
from characters.rules.book.tables import Feature, Race
from characters.rules.build import Build, CharacterData
from characters.rules.levels.prerequisites import alternatives
from inventory.goods.catalogue import ItemType

REAL_SHARE = 1 / 3  # of its levels, for a second class to have a say in its scores and armor
NEARLY = 0.75  # of the best plan's liking for the feats that a prestige class requires


@dataclass(slots=True)
class Concept:
    book: Rulebook
    race: Race
    plan: Plan
    tags: frozenset[str]
    taste: Taste
    budget_cp: int
    weapon: ItemType | None = None  # settled when a pick, a feat or the shopping first needs it
    picks: tuple[Feature, ...] = ()  # that were asked for
    aim: Aim | None = None  # on the way into a prestige class

    def as_member_of(self, class_key: str) -> "Concept":
        """For choosing the spells of one of its classes."""
        if class_key == self.plan.character_class:
            return self
        return replace(self, plan=replace(self.plan, character_class=class_key))


def _concept(
    book: Rulebook, race: Race, plan: Plan, levels: Mapping[str, int], alignment: str, budget_cp: int
) -> Concept:
    if len(levels) > 1:
        plan = _shared_plan(book, plan, levels)
    tags = career_tags(book, race, levels, alignment) | plan_tags(plan)
    taste = taste_for(book, plan, tags)
    if len(levels) > 1:
        # One class's row may strike out a tool that another class needs.
        tools = dict(taste.tools)
        for key, level in levels.items():
            own = taste_for(book, plan, character_tags(book, race, key, level, alignment) | plan_tags(plan))
            tools |= {entry: quantity for entry, quantity in own.tools.items() if quantity}
        taste = replace(taste, tools=tools)
    return Concept(book, race, plan, tags, taste, budget_cp)


def _shared_plan(book: Rulebook, plan: Plan, levels: Mapping[str, int]) -> Plan:
    """One class's plan, with room made for each other class that has a real share of the levels."""
    others = [key for key, level in levels.items() if level >= REAL_SHARE * sum(levels.values())]
    others = [key for key in others if key != plan.character_class]
    first, *rest = plan.abilities
    casting = [book.classes[key].casting_ability for key in others if top_spell_level(book, key, levels[key])]
    return replace(
        plan,
        abilities=tuple(dict.fromkeys((first, *casting, *rest))),
        armor=lightest(plan.armor, *(unhindering_armor(book, key) for key in others)),
    )


def _drawn_plan(
    book: Rulebook, race: Race, plans: Sequence[Plan], tags: frozenset[str], budget_cp: int, rng: Random
) -> Plan:
    """One that suits the character, and whose weapon the budget can buy."""
    suiting = [plan for plan in plans if plan.weight and plan.suits(tags)] or plans
    affordable = [
        plan
        for plan in suiting
        if 2 * cheapest_weapon_cp(book, plan.character_class, plan.style) <= budget_cp
    ] or suiting
    # A race leans away from plans that rest on its weak ability, and toward its strong one.
    odds = {
        at: plan.weight * max(0.2, 1 + 0.25 * race.adjustment(plan.abilities[0]))
        for at, plan in enumerate(affordable)
    }
    return affordable[draw(odds, rng)]


def new_concept(
    book: Rulebook, race: Race, class_key: str, level: int, alignment: str, budget_cp: int, rng: Random
) -> Concept:
    """For a member of one class, with nothing asked for."""
    outline = Outline(race, (class_key,) * level, (alignment,), (), ())
    return concept_for(book, outline, alignment, budget_cp, rng)


def concept_for(book: Rulebook, outline: Outline, alignment: str, budget_cp: int, rng: Random) -> Concept:
    race = outline.race
    aim = aim_for(book, [*racial_levels(book, race.key), *outline.classes])
    *_, levels = casting_levels(book, race, outline.classes)
    tags = career_tags(book, race, levels, alignment)
    # A prestige class's own plans are written for some of the ways in. The others keep their base class's.
    prestige = [
        plan for key in levels if book.classes[key].kind == "prestige" for plan in plans_for(book, key)
    ]
    plans = (
        outline.plans
        or [plan for plan in prestige if plan.weight and plan.suits(tags)]
        or _leading_in(book, plans_for(book, main_of(book, outline.classes)), aim, tags)
    )
    welcoming = [plan for plan in plans if not _shuns(plan, outline.picks)] or plans
    plan = _drawn_plan(book, race, welcoming, tags, budget_cp, rng)
    concept = _concept(book, race, plan, _with_innate(race, levels), alignment, budget_cp)
    if race.nature.creature:
        ranked = sorted(concept.plan.abilities, key=race.nature.missing.__contains__)
        concept.plan = replace(concept.plan, abilities=tuple(ranked))
    concept.picks, concept.aim = outline.picks, aim
    if aim and (weapons := _required_weapons(book, aim, plan)):
        concept.weapon = max(weapons, key=lambda item: concept.taste.weapons.get(item.key, 0))
    return concept


def _with_innate(race: Race, levels: dict[str, int]) -> dict[str, int]:
    return levels | {key: levels.get(key, 0) + innate for key, innate in race.nature.casts_as.items()}


def _required_weapons(book: Rulebook, aim: Aim, plan: Plan) -> list[ItemType]:
    """Those of them that suit the plan's style."""
    items = (book.catalogue.types[key] for key in aim.weapons())
    return [item for item in items if NEEDS[plan.style] in weapon_tags(item)]


def _leading_in(
    book: Rulebook, plans: Sequence[Plan], aim: Aim | None, tags: frozenset[str]
) -> Sequence[Plan]:
    """The plans that have the most use for the weapon and the feats that are required."""
    if aim is None:
        return plans
    plans = [plan for plan in plans if plan.weight]
    plans = [plan for plan in plans if _required_weapons(book, aim, plan)] or plans
    feats = [alternatives(need)[0].partition(":")[0] for need in aim.needs("feat")]
    likings = [
        sum(taste_for(book, plan, tags | plan_tags(plan)).feats.get(key, 0) for key in feats)
        for plan in plans
    ]
    return [plan for plan, liking in zip(plans, likings, strict=True) if liking >= NEARLY * max(likings)]


def _shuns(plan: Plan, picks: Sequence[Feature]) -> bool:
    return any((f"{pick.group}:{pick.option}", 0) in map(read_entry, plan.options) for pick in picks)


def concept_of(book: Rulebook, data: CharacterData, class_key: str = "") -> Concept:
    """For a character that exists, as a member of one class: by default, the class of its plan."""
    build, race = data.build, race_of(book, data.build.race)
    weapon = trained_weapon(book, build) or wielded_weapon(book, data)
    classes = [level.character_class for level in build.levels]
    plan = main = _own_plan(book, build) or _likeliest_plan(book, data, main_of(book, classes), weapon)
    if class_key and "prestige" in (book.classes[class_key].kind, book.classes[main.character_class].kind):
        plan = replace(main, character_class=class_key)
    elif class_key and class_key != main.character_class:
        # A second class brings its own skills and picks, but the character fights as it did.
        other = _likeliest_plan(book, data, class_key, weapon)
        spellcaster = main.spellcaster and other.spellcaster
        plan = replace(other, style=main.style, abilities=main.abilities, spellcaster=spellcaster)
    *_, levels = casting_levels(book, race, classes)
    levels = _with_innate(race, {plan.character_class: 1} | levels)
    budget_cp = build.budget_cp or data.loadout.purse.total_cp
    concept = _concept(book, race, plan, levels, build.alignment, budget_cp)
    concept.weapon, concept.aim = weapon, aim_for(book, classes, build.goal)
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
        item = book.catalogue.type_of(gear)
        if gear.slot == "main-hand" and (item.counts_as or item.key) in plain_weapons(book):
            return book.catalogue.types[item.counts_as or item.key]
    return None


def _own_plan(book: Rulebook, build: Build) -> Plan | None:
    plans = (plan for class_key in build.class_levels() for plan in plans_for(book, class_key))
    if own := next((plan for plan in plans if plan.key == build.plan), None):
        return own
    trade = book.preferences.plans.get(build.plan)
    return fitted_plan(book, main_class(build), trade) if trade and trade.trade else None


def _likeliest_plan(book: Rulebook, data: CharacterData, class_key: str, weapon: ItemType | None) -> Plan:
    """The class's plan that best matches how the character is armed and what it is good at."""
    build, race = data.build, race_of(book, data.build.race)
    off_hand = [book.catalogue.type_of(gear) for gear in data.loadout.items if gear.slot == "off-hand"]
    style = style_of(weapon_tags(weapon), off_hand[0] if off_hand else None) if weapon else ""
    tags = character_tags(book, race, class_key, 1, build.alignment)

    def fit(plan: Plan) -> tuple[bool, bool, int, int]:
        scores = sum(build.base_scores[each] * (3 - at) for at, each in enumerate(plan.abilities[:3]))
        return plan.style == style, plan.suits(tags), scores, plan.weight

    plans = [plan for plan in plans_for(book, class_key) if plan.weight]
    # An imported character can have nothing but a prestige class.
    bare = Plan(key="", name="", character_class=class_key, style=style or "one-handed")
    return max(plans, key=fit) if plans else fitted_plan(book, class_key, bare)

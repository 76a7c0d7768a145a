"""Every magic item that a feat can make, and what one maker lacks for each."""

from contextlib import suppress
from dataclasses import dataclass, replace

from characters.rules.book.rulebook import Rulebook, per_rulebook
from characters.rules.book.tables import Prerequisite
from characters.rules.making.costs import Cost, cost_to_create, magic_cost, spell_item_cost
from characters.rules.making.maker import Maker, Need, Verdict, creation_feat, needs_of
from characters.rules.spell_items import CP_AN_XP, spell_item
from inventory.goods import qualities, upgrades, words
from inventory.goods.catalogue import ItemAbility
from inventory.goods.crafting import new_gear
from inventory.goods.gear import Gear

ENCHANTS_ARMS = "flag:enchants-arms"
CASTER_LEVELS_A_BONUS = 3


@dataclass(frozen=True, slots=True)
class Recipe:
    gear: Gear  # one bundle; shared between requests, so copy it before changing it
    cost: Cost
    needs: tuple[Need, ...]
    caster_level: int
    barred: str = ""  # what is missing beside its needs

    def verdict(self, maker: Maker, count: int = 1) -> Verdict:
        # A potion, scroll or wand takes a spell that somebody knows, so no item supplies it.
        days = 0 if self.gear.spell else self.cost.days * count
        verdict = maker.judge(self.needs, self.caster_level, days)
        verdict.missing += [self.barred] * bool(self.barred)
        return verdict


@per_rulebook
def recipes(book: Rulebook) -> dict[str, list[Recipe]]:
    """By item creation feat. A potion, scroll or wand is the one that the store sells."""
    found: dict[str, list[Recipe]] = {}
    for row in book.catalogue.types.values():
        feat = creation_feat(needs_of(row.prerequisites))
        if not feat or not row.magic or row.retired:
            continue
        spells = [key for key, spell in book.spells.items() if not spell.retired]
        for spell in spells if row.key in words.SPELL_ITEMS else [""]:
            with suppress(ValueError):
                made = _usual(book, row.key, spell)
                found.setdefault(feat, []).append(made)
    return {feat: sorted(made, key=lambda each: each.gear.name.casefold()) for feat, made in found.items()}


def _usual(book: Rulebook, type_key: str, spell: str) -> Recipe:
    if type_key in words.SPELL_ITEMS:
        return _of_spell_item(book, spell_item(book, type_key, spell))
    row = book.catalogue.types[type_key]
    gear = new_gear(book.catalogue, row.key, quantity=row.bundle)
    return Recipe(gear, cost_to_create(row), needs_of(row.prerequisites), row.caster_level)


def _of_spell_item(book: Rulebook, gear: Gear) -> Recipe:
    spell = (Prerequisite(kind="spell", subject=gear.spell or ""),)
    needs = (*needs_of(book.catalogue.type_of(gear).prerequisites), spell)
    return Recipe(gear, spell_item_cost(book, gear), needs, gear.caster_level)


def find_recipe(book: Rulebook, type_key: str, spell: str = "") -> Recipe | None:
    every = (each for made in recipes(book).values() for each in made)
    return next(
        (each for each in every if (each.gear.type, each.gear.spell or "") == (type_key, spell)), None
    )


def as_made_by(maker: Maker, usual: Recipe, caster_level: int | None = None) -> Recipe:
    """A spell goes in as its caster has it, so a sorcerer's costs more. Raises ValueError for a bad level."""
    book, kind, spell = maker.book, usual.gear.type, usual.gear.spell
    supplier = maker.supplier(spell) if spell else None
    if not spell or not (supplier or caster_level):
        return usual
    classes: list[str | None] = [*supplier.spells[spell]] if supplier else [None]
    versions, fault = [], ValueError()
    for class_key in classes:
        try:
            versions.append(
                spell_item(supplier.book if supplier else book, kind, spell, caster_level, class_key)
            )
        except ValueError as error:
            fault = error
    if not versions and caster_level:
        raise fault
    if not versions:  # its class has the spell at a level too high for such an item
        return replace(usual, barred="a caster who has the spell at a lower level")
    gear = min(versions, key=lambda each: (each.spell_level * each.caster_level, each.caster_level))
    gear.name = usual.gear.name + f" (CL {gear.caster_level})" * (gear.caster_level != usual.caster_level)
    return _of_spell_item(book, gear)


@per_rulebook
def arms_feat(book: Rulebook) -> str:
    """The feat that puts an enhancement bonus on weapons, armor and shields."""
    feats = (
        key for key, row in book.feats.items() if any(each.target == ENCHANTS_ARMS for each in row.effects)
    )
    return next(feats, "")


def judge_bonus(maker: Maker, enhancement: int, abilities: list[ItemAbility], days: int = 0) -> Verdict:
    """Of putting them on a weapon, armor or shield that ends up with this enhancement bonus."""
    needs: list[Need] = [(Prerequisite(kind="feat", subject=arms_feat(maker.book)),)]
    needs += [need for ability in abilities for need in needs_of(ability.prerequisites)]
    levels = [CASTER_LEVELS_A_BONUS * enhancement, *(ability.caster_level for ability in abilities)]
    return maker.judge(needs, max(levels), days)


def own_upgrade(maker: Maker, old: Gear, new: Gear) -> tuple[Cost, Verdict]:
    """What it takes to do an upgrade oneself: the cost of the new item less that of the old."""
    catalogue = maker.book.catalogue
    before, after = catalogue.type_of(old), catalogue.type_of(new)
    base_cp = upgrades.upgrade_cp(old, new, catalogue)
    if before.key != after.key:
        materials_cp = max(0, after.materials_cp - before.materials_cp)
        component_xp = max(0, after.component_xp - before.component_xp)
        base_cp = max(0, base_cp - materials_cp - component_xp * CP_AN_XP)
        cost, needs = magic_cost(base_cp, materials_cp, component_xp), needs_of(after.prerequisites)
        verdict = maker.judge(needs, after.caster_level, cost.days)
        if not creation_feat(needs):
            verdict.missing.append("an art that is lost")
        return cost, verdict
    added: list[ItemAbility] = []
    enhancement = 0
    for was, end in zip(qualities.ends(old, catalogue), qualities.ends(new, catalogue), strict=True):
        if (was.enhancement, was.abilities) != (end.enhancement, end.abilities):
            added += [
                row for row in qualities.added_abilities(end, catalogue) if row.key not in was.abilities
            ]
            enhancement = max(enhancement, qualities.enhancement(end, catalogue))
    cost = magic_cost(base_cp)
    verdict = judge_bonus(maker, enhancement, added, cost.days)
    if not qualities.is_masterwork(old, catalogue):
        verdict.missing.append("an item that is masterwork already")
    if any(row.mundane for row in added) or new.strength_rating != old.strength_rating:
        verdict.missing.append("a smith for what is not magic")
    return cost, verdict

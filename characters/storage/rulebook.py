"""Loads the Rulebook from the database. `current_rulebook()` costs one query while no rule has changed."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace

from characters import models
from characters.formats.build_json import personal_from_json
from characters.rules.book import tables
from characters.rules.book.action_tables import ActionNumber, CombatAction, SkillTask
from characters.rules.book.bestiary import CreatureType
from characters.rules.book.progressions import base_attack, base_save, spell_row
from characters.rules.book.rulebook import Effects, Rulebook
from characters.rules.book.shaping import Shaping
from characters.rules.book.specials import SpecialAbility
from characters.rules.book.spell_numbers import SpellCondition, SpellRoll
from characters.rules.book.spell_wording import worded
from characters.rules.book.summoning import SummonList
from characters.rules.book.templates import Template, TemplateAttack
from characters.rules.book.treasure import TreasureResult, TreasureTable
from characters.rules.book.words import MAX_HIT_DICE, MAX_LEVEL
from characters.rules.personal.overlay import book_with
from characters.storage.bestiary import load_creatures
from characters.storage.people import load_people
from characters.storage.preferences import load_preferences
from inventory.ruletables.cache import RuleCache, current_catalogue, read_children, read_rows


def _level_tables() -> tuple[dict[str, list[tables.ClassLevel]], dict[str, str]]:
    """Twenty levels for each class, regular where a row is missing; and whose slots each class borrows."""
    typed = {(row.character_class_id, row.level): row for row in models.ClassLevel.objects.all()}
    levels: dict[str, list[tables.ClassLevel]] = defaultdict(list)
    lenders = {}
    for stored in models.CharacterClass.objects.all():
        lenders[stored.key] = stored.spell_slots_id or ""
        for level in range(1, (MAX_HIT_DICE if stored.kind == "racial" else MAX_LEVEL) + 1):
            row = typed.get((stored.key, level))
            levels[stored.key].append(
                tables.ClassLevel(
                    level=level,
                    base_attack=row.base_attack if row else base_attack(stored.attack_progression, level),
                    fort=row.fort if row else base_save(stored.fort_progression, level),
                    ref=row.ref if row else base_save(stored.ref_progression, level),
                    will=row.will if row else base_save(stored.will_progression, level),
                    slots=spell_row(row.slots) if row else (),
                    known=spell_row(row.known) if row else (),
                )
            )
    return levels, lenders


def _chain(key: str, lenders: dict[str, str]) -> list[str]:
    """The class, its lender, that one's lender and so on. It stops at a loop."""
    chain = [key]
    while (lender := lenders.get(chain[-1])) and lender not in chain:
        chain.append(lender)
    return chain


def _load_classes(
    effects: Effects, prerequisites: Mapping[str, tuple[tables.Prerequisite, ...]]
) -> dict[str, tables.CharacterClass]:
    (features,) = read_children(models.ClassFeature, tables.ClassFeature, "character_class")
    classes = read_rows(
        models.CharacterClass,
        tables.CharacterClass,
        effects=effects,
        features=features,
        prerequisites=prerequisites,
    )
    levels, slot_lenders = _level_tables()
    list_lenders = {key: row.spell_list for key, row in classes.items()}
    with_own_list = set(models.SpellLevel.objects.values_list("character_class", flat=True).distinct())
    for key in classes:
        # A class that borrows only one of the two, and lacks the other, takes both from its lender.
        if not list_lenders[key]:
            list_lenders[key] = slot_lenders.get(key, "")
        if not slot_lenders.get(key) and not any(level.slots for level in levels[key]):
            slot_lenders[key] = list_lenders[key]
    loaded = {}
    for key, row in classes.items():
        lender = classes[_chain(key, slot_lenders)[-1]]
        chain = _chain(key, list_lenders)
        listing = classes[chain[-1]]
        lists = [each for each in chain if each in with_own_list] or [listing.key]
        # What the class leaves empty about its casting comes from the slots' lender, then the list's.
        way = lender if lender.casting else listing
        last_level = MAX_HIT_DICE if row.kind == "racial" else row.last_level
        loaded[key] = replace(
            row,
            last_level=last_level,
            levels=tuple(
                replace(own, slots=own.slots or lent.slots, known=own.known or lent.known)
                for own, lent in zip(levels[key], levels[lender.key], strict=False)
            )[:last_level],
            features=tuple(sorted(row.features, key=lambda gained: gained.level)),
            casting=row.casting or way.casting,
            magic=row.magic or lender.magic or listing.magic,
            casting_ability=row.casting_ability
            or lender.casting_ability
            or listing.casting_ability
            or ("wis" if row.casting else ""),
            half_caster_level=row.half_caster_level or lender.half_caster_level,
            spell_list=lists[0],
            borrowed_lists=tuple(lists[1:]),
        )
    return loaded


def _load_spells(classes: dict[str, tables.CharacterClass]) -> dict[str, tables.Spell]:
    levels: dict[str, dict[str, int]] = defaultdict(dict)
    domains: dict[str, dict[str, int]] = defaultdict(dict)
    rows = models.SpellLevel.objects.values_list("pk", "spell", "character_class", "domain", "level")
    for _, spell, character_class, domain, level in sorted(rows):
        if character_class:
            levels[spell][character_class] = level
        if domain:
            domains[spell][domain] = level
    # A class that adds spells to a borrowed list has a list of its own, on which its own levels win.
    for row in classes.values():
        for lender in row.borrowed_lists if row.spell_list == row.key else ():
            for by_class in levels.values():
                if lender in by_class:
                    by_class.setdefault(row.key, by_class[lender])
    (rolls,) = read_children(models.SpellRoll, SpellRoll, "spell")
    (given,) = read_children(models.SpellCondition, SpellCondition, "spell")
    spells = read_rows(
        models.Spell, tables.Spell, levels=levels, domains=domains, rolls=rolls, conditions=given
    )
    return {key: worded(spell) for key, spell in spells.items()}


def _load_specials() -> dict[str, dict[str, tuple[SpecialAbility, ...]]]:
    owners = models.SpecialAbility.OWNERS
    return dict(zip(owners, read_children(models.SpecialAbility, SpecialAbility, *owners), strict=True))


def _load_rulebook() -> Rulebook:
    owners = models.Effect.OWNERS
    effects = dict(zip(owners, read_children(models.Effect, tables.Effect, *owners), strict=True))
    of_feats, of_features, of_conditions, of_classes, of_templates = read_children(
        models.Prerequisite, tables.Prerequisite, *models.Prerequisite.OWNERS
    )
    types = read_rows(models.CreatureType, CreatureType, effects=effects["creature_type"])
    classes = _load_classes(effects["character_class"], of_classes)
    (numbers,) = read_children(models.ActionNumber, ActionNumber, "action")
    (attacks,) = read_children(models.TemplateAttack, TemplateAttack, "template")
    (results,) = read_children(models.TreasureResult, TreasureResult, "table")
    return Rulebook(
        races=read_rows(models.Race, tables.Race, effects=effects["race"]),
        classes=classes,
        skills=read_rows(models.Skill, tables.Skill, effects=effects["skill"]),
        languages=read_rows(models.Language, tables.Language),
        features=read_rows(
            models.Feature, tables.Feature, effects=effects["feature"], prerequisites=of_features
        ),
        groups=read_rows(models.ChoiceGroup, tables.ChoiceGroup),
        feats=read_rows(models.Feat, tables.Feat, effects=effects["feat"], prerequisites=of_feats),
        conditions=read_rows(
            models.Condition, tables.Condition, effects=effects["condition"], prerequisites=of_conditions
        ),
        spells=_load_spells(classes),
        creatures=load_creatures(effects["creature"], types, classes),
        creature_types=types,
        companion_levels=read_rows(models.CompanionLevel, tables.CompanionLevel),
        summon_lists=read_rows(models.SummonList, SummonList),
        shapings=read_rows(models.Shaping, Shaping),
        catalogue=current_catalogue(),
        item_effects=effects["item_type"],
        material_effects=effects["material"],
        ability_effects=effects["item_ability"],
        preferences=load_preferences(),
        actions=read_rows(models.CombatAction, CombatAction, numbers=numbers),
        skill_tasks=read_rows(models.SkillTask, SkillTask),
        people=load_people(),
        treasure=read_rows(models.TreasureTable, TreasureTable, results=results),
        specials=_load_specials(),
        templates=read_rows(
            models.Template,
            Template,
            effects=effects["template"],
            prerequisites=of_templates,
            attacks=attacks,
        ),
    )


current_rulebook = RuleCache(_load_rulebook)


def book_of(character: models.Character, site: Rulebook | None = None) -> Rulebook:
    """With the character's personal rules. A caller that holds a Rulebook already saves the query."""
    return book_with(site or current_rulebook(), personal_from_json(character.build))

"""What is wrong with a character's spells, gear and state. `replay` checks its levels."""

from collections.abc import Iterator

from characters.rules.book.challenge import samples_by_race
from characters.rules.book.creature_notation import amounts
from characters.rules.book.names import name_in
from characters.rules.book.words import ABILITY_NAMES
from characters.rules.build import Build, SpellPicks
from characters.rules.effects.gather import metal_in_the_way
from characters.rules.levels import spell_rules
from characters.rules.levels.proficiency import can_wield
from characters.rules.numbers.body import Body
from characters.rules.numbers.casting import own_slots
from characters.rules.numbers.powers import wild_shapes
from characters.rules.numbers.settling import why_unfit
from characters.rules.personal.checks import carried_effects
from characters.rules.personal.overlay import faults_in
from characters.rules.sheet import About, Casting, Problem
from inventory.goods.crafting import crafting_problems
from inventory.goods.gear import Gear, WeaponEnd
from inventory.goods.hands import in_two_hands
from inventory.goods.phrases import counted
from inventory.goods.qualities import COINS_A_POUND, capacity_lb, weights_inside


def _unknown(table: str, key: str, where: str, about: About = "gear") -> Problem:
    return Problem(
        "unknown-key", f"{where}: the rules have no {table} “{key}”. It is kept, and does nothing.", about
    )


def _check_each_spell(body: Body, casting: Casting, picks: SpellPicks) -> Iterator[Problem]:
    character_class = casting.character_class
    name = character_class.name
    barred = spell_rules.barred_descriptors(body.standing, character_class.key)
    known = set(picks.known)
    for key in dict.fromkeys([*picks.known, *[each.spell for each in picks.prepared]]):
        spell = body.book.spells.get(key)
        about: About = "known" if key in known else "prepared"
        if spell is None:
            yield _unknown("spell", key, f"{name} spells", about)
        elif character_class.spell_list not in spell.levels and not own_slots(casting, spell):
            yield Problem("spell", f"{spell.name} is not on the {name.lower()} spell list.", about)
        elif reason := spell_rules.why_barred(spell, casting.prohibited, barred):
            yield Problem("spell", f"{spell.name} {reason}.", about)
        elif character_class.casting == "spellbook" and key not in known and not spell.from_memory:
            yield Problem("spell", f"{spell.name} is prepared, but is not in the spellbook.", about)
    for key in dict.fromkeys([feat for each in picks.prepared for feat in each.metamagic]):
        if key not in body.book.feats:
            yield _unknown("feat", key, f"{name} spells", "prepared")
        elif (key, None) not in body.modifiers.feats:
            yield Problem(
                "spell",
                f"A spell is prepared with {name_in(body.book.feats, key)}, which is not known.",
                "prepared",
            )


def _check_known(body: Body, casting: Casting) -> Iterator[Problem]:
    character_class = casting.character_class
    name, ability = character_class.name, character_class.casting_ability
    level = body.standing.casting_level(character_class.key)
    counts = {tier.level: len(tier.known) for tier in casting.tiers}
    if character_class.casting == "spellbook" and casting.tiers:
        first_score = body.standing.entry_scores[character_class.key][ability]
        free = spell_rules.free_spellbook_spells(level, first_score)
        copied = body.build.spells.get(character_class.key, SpellPicks()).copied
        pages = (line for tier in casting.tiers if tier.level for line in tier.known)
        missing = free - sum(line.spell.key not in copied for line in pages)
        if missing > 0 and spell_rules.can_cast(body.standing.scores[ability], 1):
            yield Problem(
                "unspent", f"{name}: {counted(missing, 'free spell')} left to add to the spellbook.", "known"
            )
    elif character_class.casting == "spontaneous":
        # Spells learned with an item's help stay learned, so items raise the most allowed but not the least.
        least = spell_rules.spells_known(character_class, level, body.standing.scores[ability])
        most = spell_rules.spells_known(
            character_class, level, max(body.standing.scores[ability], body.scores[ability].total)
        )
        for at in spell_rules.SPELL_LEVELS:
            count = counts.get(at, 0)
            if count < least[at]:
                yield Problem(
                    "unspent",
                    f"{name}: {counted(least[at] - count, f'level {at} spell')} left to learn.",
                    "known",
                )
            elif count > most[at]:
                yield Problem(
                    "spell",
                    f"{name}: knows {counted(count, f'level {at} spell')}, and may know {most[at]}.",
                    "known",
                )


def _check_prepared(body: Body, casting: Casting) -> Iterator[Problem]:
    name = casting.character_class.name
    homeless = [line.spell.name for line in casting.without_slot if own_slots(casting, line.spell)]
    if homeless:
        yield Problem("spell-slots", f"{name}: no slot holds {', '.join(homeless)}.", "prepared")
    score = body.scores[casting.character_class.casting_ability].total
    # No domain has a 0-level spell to put in a slot that is too high for the score.
    extra = bool(casting.specialty or (casting.domains and spell_rules.can_cast(score, 1)))
    empty = sum(
        tier.slots.total + tier.extra_slots * extra - sum([len(line.indexes) for line in tier.prepared])
        for tier in casting.tiers
    )
    if empty > 0 and spell_rules.can_cast(score, min(tier.level for tier in casting.tiers)):
        yield Problem("unspent", f"{name}: {counted(empty, 'spell slot')} left to prepare.", "prepared")


def _is_as_printed(body: Body, ability: str) -> bool:
    """A sample of the bestiary may have slots that it cannot fill, and nothing needs mending."""
    has = body.standing
    classes = {key: level for key, level in has.class_levels.items() if key != has.nature.racial_class}
    samples = samples_by_race(body.book).get(has.race.key, ()) if has.racial_hit_dice else ()
    return any(
        amounts(row.class_levels) == classes and row.scores[ability] == has.scores[ability] for row in samples
    )


def _check_ability(body: Body, casting: Casting) -> Iterator[Problem]:
    character_class = casting.character_class
    ability = character_class.casting_ability
    top = spell_rules.top_spell_level(character_class, body.standing.casting_level(character_class.key))
    own, now = body.standing.scores[ability], body.scores[ability].total
    if top is not None and not spell_rules.can_cast(min(own, now), top) and not _is_as_printed(body, ability):
        message = (
            f"Level {top} {character_class.name.lower()} spells need {ABILITY_NAMES[ability]} {10 + top}"
        )
        message += f", and it is {now}." if now < 10 + top else f", and without magic it is {own}."
        yield Problem("casting-ability", message, "scores")


def check_spells(body: Body, tables: list[Casting]) -> Iterator[Problem]:
    for casting in tables:
        key = casting.character_class.key
        yield from _check_each_spell(body, casting, body.build.spells.get(key, SpellPicks()))
        yield from _check_known(body, casting)
        if casting.character_class.casting != "spontaneous":
            yield from _check_prepared(body, casting)
        if key in body.standing.class_levels:  # a creature's own casting is as its entry has it
            yield from _check_ability(body, casting)
        if "no-metal-armor" in body.modifiers.granted("flag", key) and metal_in_the_way(body.outfit):
            yield Problem("metal-armor", f"{casting.character_class.name}: {casting.blocked}.")
    casters = {casting.character_class.key for casting in tables}
    for key, picks in body.build.spells.items():
        if key not in body.book.classes:
            yield _unknown("class", key, "Spells", "known")
        elif key not in casters and (picks.known or picks.prepared):
            yield Problem(
                "spell",
                f"There are {body.book.classes[key].name.lower()} spells, but no level that casts them.",
                "known",
            )


def check_gear(body: Body, rested: Body | None = None) -> Iterator[Problem]:
    """With the character at rest, a load that only play has made too heavy is no problem."""
    catalogue = body.book.catalogue
    for gear in body.loadout.items:
        improved = gear.enhancement or gear.abilities or gear.material or gear.other_end
        if gear.secret or (catalogue.knows(gear) and not improved and not gear.spell):
            continue
        ends: list[Gear | WeaponEnd] = [gear] if gear.other_end is None else [gear, gear.other_end]
        unknown = [("item", gear.type)] * (not catalogue.knows(gear))
        unknown += [
            ("material", end.material)
            for end in ends
            if end.material and end.material not in catalogue.materials
        ]
        unknown += [
            ("item ability", key) for end in ends for key in end.abilities if key not in catalogue.abilities
        ]
        unknown += [("spell", gear.spell)] if gear.spell and gear.spell not in body.book.spells else []
        yield from (_unknown(table, key, gear.name) for table, key in unknown)
        if improved and not unknown:
            yield from (
                Problem("item", f"{gear.name}: {fault}") for fault in crafting_problems(gear, catalogue)
            )

    for index, held in weights_inside(body.loadout.items, catalogue).items():
        container = body.loadout.items[index]
        if catalogue.knows(container) and held > (room := capacity_lb(container, catalogue)):
            yield Problem("item", f"{container.name} holds {room:g} lb, and has {held:g} lb in it.")
    yield from body.outfit.problems
    untrained = [piece.gear.name for piece in body.unfamiliar]
    for gear in filter(None, (body.outfit.main_weapon, body.outfit.off_weapon)):
        two_hands = in_two_hands(gear, catalogue, body.race.size)
        if not can_wield(catalogue.type_of(gear), body.proficiencies, two_hands):
            untrained.append(gear.name)
    yield from (Problem("not-proficient", f"Not proficient with {name}.") for name in untrained)
    if body.load.category == (rested or body).load.category == "overloaded":
        weight, most = body.load.weight_lb, body.load.limits[2]
        said = f"Overloaded: carries {weight:g} lb, and a heavy load ends at {most} lb."
        coins = body.loadout.purse.count / COINS_A_POUND if body.loadout.coins_weigh else 0
        if weight - coins <= most:  # as after a split of the loot
            said += f" Coins are {coins:g} lb of that; the purse can exchange them."
        yield Problem("overloaded", said)


def _why_not_shape(body: Body) -> str:
    shape, allowed = body.shape, wild_shapes(body.modifiers).get(body.shaping.key)
    if shape is None or body.shaping.spell:
        return ""
    if allowed is None:
        return "this character has no power to take it"
    if shape.size not in allowed.sizes:
        return f"this character cannot take a {shape.size.capitalize()} shape"
    most = allowed.hit_dice + body.modifiers.negative_levels  # a shape that was taken before them stays
    return f"it has {shape.hit_dice} Hit Dice, and the most is {most}" if shape.hit_dice > most else ""


def check_play(body: Body) -> Iterator[Problem]:
    for key in sorted(body.play.active.keys() - body.book.conditions.keys()):
        yield _unknown("condition", key, "Switches", "switches")
    if body.play.shape and not body.shape:
        yield _unknown("creature", body.play.shape, "Wild shape", "switches")
    if body.shape and (reason := _why_not_shape(body)):
        yield Problem("shape", f"Wild shape, {body.shape.name.lower()}: {reason}.", "switches")
    for key in body.situation.suspended:
        condition = body.book.conditions[key]
        if reason := why_unfit(condition, body):
            message = f"{condition.name} {reason}, and this character's is {body.creature_type}."
            yield Problem("switch", message, "switches")


def check_personal(body: Body, build: Build) -> Iterator[Problem]:
    """Such as an effect on a skill that only the site where the rule was made has."""
    found = [(rule.name, faults_in(body.book).get(rule.key, [])) for rule in build.personal]
    own = {rule.text for rule in build.personal}
    found += [
        (gear.name, carried_effects(body.book, gear)[1])
        for gear in body.loadout.items
        if gear.rule and gear.rule not in own
    ]
    for name, faults in found:
        for fault in faults:
            yield Problem("unknown-key", f"{name}: {fault} That part of it does nothing.", "personal")

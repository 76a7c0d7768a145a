"""Levelling up a character that exists, with the picks made for its player."""

from collections.abc import Collection
from copy import deepcopy
from random import Random

from characters.generator.aim import aim_for
from characters.generator.concept import concept_of
from characters.generator.levels import Trainer
from characters.generator.shopping.basics import first_spellbook
from characters.generator.spells import learn_spells, learn_with_items, prepare_spells
from characters.generator.way_in import route_to_goal
from characters.rules.book.rulebook import Rulebook
from characters.rules.book.words import MAX_HIT_DICE, MAX_LEVEL
from characters.rules.build import CharacterData
from characters.rules.levels.replay import standing_after
from characters.rules.numbers.body import Body
from characters.rules.numbers.casting import casting_lines
from characters.rules.numbers.settling import resting_body


def add_level(
    book: Rulebook, data: CharacterData, class_key: str, rng: Random, copied: Collection[str] = ()
) -> CharacterData:
    """A copy with one more level. A class that the rules bar is still taken, and the checker says so."""
    if class_key not in book.classes:
        raise ValueError(f"There is no class “{class_key}”.")
    data = deepcopy(data)
    build, is_racial = data.build, book.classes[class_key].kind == "racial"
    concept, has = concept_of(book, data, class_key), standing_after(book, build)
    if is_racial and has.racial_hit_dice >= MAX_HIT_DICE:
        raise ValueError(f"{MAX_HIT_DICE} Hit Dice are the most.")
    if not is_racial and has.class_level >= MAX_LEVEL:
        raise ValueError(f"Level {MAX_LEVEL} is the highest.")
    if not is_racial and has.level == has.racial_hit_dice == 1:
        build.levels.clear()  # a single Hit Die gives way to the first class level
        has = standing_after(book, build)
    if concept.aim and build.goal not in (class_key, *has.class_levels):
        # The levels ahead decide which skills and feats can wait.
        ahead = route_to_goal(book, build)
        taken = [level.character_class for level in build.levels]
        concept.aim = aim_for(
            book, [*taken, *(ahead if ahead[:1] == (class_key,) else [class_key])], build.goal
        )
    if class_key not in has.class_levels and (spellbook := first_spellbook(concept, data.loadout.items)):
        data.loadout.items.append(spellbook)
    build.levels.append(Trainer(concept, has, has.level + 1, rng).next_level(growing=True))
    return fill_in_spells(book, data, rng, copied)


def top_up_spells(
    book: Rulebook, data: CharacterData, rng: Random, copied: Collection[str] = ()
) -> CharacterData:
    """A copy with every spell still to learn learned, and every empty slot prepared. Nothing is dropped."""
    return fill_in_spells(book, deepcopy(data), rng, copied)


def fill_in_spells(
    book: Rulebook, data: CharacterData, rng: Random, copied: Collection[str] = ()
) -> CharacterData:
    """As `top_up_spells`, but in place."""
    body = resting_body(Body(book, data, standing_after(book, data.build)))
    for casting in casting_lines(body):
        concept = concept_of(book, data, casting.character_class.key)
        learn_spells(concept, body.standing, data.build, rng, copied)
        learn_with_items(concept, body.standing, data, rng)
        prepare_spells(concept, body.standing, data.build, casting, rng)
    return data

"""What the creatures and templates of a sentence's group come to: stat blocks, or races with class levels."""

from dataclasses import replace

from characters.generator.creatures import creature_called, why_no_levels
from characters.generator.request import whole_number
from characters.npcs.drawing import Brief
from characters.npcs.occupations import combined
from characters.npcs.phrases import Phrase
from characters.rules.book import creature_notation as notation
from characters.rules.book.bestiary import Creature
from characters.rules.book.creature_races import race_key
from characters.rules.book.growth import most_hit_dice
from characters.rules.book.rulebook import Rulebook
from characters.rules.book.words import MAX_HIT_DICE

_OF_A_CLASS = ("race", "class", "plan", "domain", "school", "anyone", "level", "rating")


def _wants_a_class(book: Rulebook, phrase: Phrase, brief: Brief, before: Brief | None) -> bool:
    """In "6 orcs and their ogre leader", being an ogre is enough to lead."""
    said = combined(book, brief.occupations)
    others = before and before.monsters and set(before.monsters).isdisjoint(phrase.values("creature"))
    only_leads = said.leads and not (said.character_class or said.plans)
    return phrase.has(*_OF_A_CLASS) or bool(brief.occupations and not (others and only_leads))


def with_monsters(book: Rulebook, phrase: Phrase, brief: Brief, before: Brief | None) -> Brief:
    """`before` is the group that it follows. Raises ValueError, with a message to show."""
    rows = [book.creatures[key] for key in sorted(set(phrase.values("creature")))]
    templates, dice = list(dict.fromkeys(phrase.values("template"))), phrase.value("hit-dice")
    classed = _wants_a_class(book, phrase, brief, before)
    # Alone, "skeleton" and "werewolf" are the bestiary's samples.
    for name in () if rows or classed else reversed(templates):
        if sample := creature_called(book, name):
            rows = [sample]
            templates.remove(name)
            break
    if rows and not classed:
        if isinstance(brief.wealth, str) and phrase.has("wealth"):
            raise ValueError(
                "A monster without a class has its entry's treasure, or an amount such as 50 gp."
            )
        return Brief(
            count=brief.count,
            gender=brief.gender,
            wealth=brief.wealth or Brief().wealth,
            alignment=brief.alignment,
            monsters=tuple(row.key for row in rows),
            templates=tuple(templates),
            hit_dice=whole_number(dice, "Hit Dice", 1, MAX_HIT_DICE) if dice else 0,
        )
    if dice:
        raise ValueError("Give Hit Dice only for a monster without a class, as in “a 12 HD owlbear”.")
    return with_creatures(book, replace(brief, templates=tuple(templates)), rows)


def with_creatures(book: Rulebook, brief: Brief, rows: list[Creature]) -> Brief:
    """As its races. Where no class is named, they follow their entries' own or their favored ones."""
    for row in rows:
        if reason := why_no_levels(book, row):
            most = most_hit_dice(row)
            advice = f" For a mightier one, write “a {most} HD {row.name.lower()}”."
            raise ValueError(reason + advice * (most > row.hit_dice and not row.templates))
    said = combined(book, brief.occupations)
    is_open = not (brief.races or brief.classes or brief.plan or brief.domains or brief.school)
    own = {key for row in rows for key in notation.amounts(row.class_levels) or [row.favored_class]}
    if is_open and not (said.character_class or said.plans) and own <= book.classes.keys():
        brief = replace(brief, classes=tuple(sorted(own)))
    return replace(brief, races=tuple(sorted({*brief.races, *(race_key(book, row) for row in rows)})))

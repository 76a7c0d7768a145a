"""What play has taken from a character, in sentences. None of it is a fault of the build."""

from collections.abc import Iterator

from characters.rules.book.words import ABILITY_NAMES
from characters.rules.effects.gather import why_fallen
from characters.rules.numbers.body import Body
from characters.rules.sheet import Casting, Power


def _spell_setbacks(body: Body, casting: Casting, rested: Casting) -> Iterator[str]:
    name, ability = casting.character_class.name.lower(), casting.character_class.casting_ability
    usual = {tier.level for tier in rested.tiers if tier.castable}
    if too_high := [tier.level for tier in casting.tiers if not tier.castable and tier.level in usual]:
        score = f"{ABILITY_NAMES[ability]} {body.scores[ability].total}"
        yield f"{score} is too low for {name} spells of level {min(too_high)} or higher."
    if len(casting.without_slot) > len(rested.without_slot):
        spells = ", ".join(line.spell.name for line in casting.without_slot)
        yield f"Prepared, but without a {name} slot for now: {spells}."


def setbacks(
    body: Body, rested: Body, casting: list[Casting], rested_casting: list[Casting], feats: list[Power]
) -> Iterator[str]:
    for key in body.standing.class_levels:
        if fallen := why_fallen(body.standing, key):
            yield f"The class's spells and features are {fallen}."
    for key, reason in body.situation.suspended.items():
        yield f"{body.book.conditions[key].name} does nothing: {reason}."
    named = {body.book.conditions[key].name for key in body.situation.suspended}
    for feat in feats:
        if feat.inactive and feat.name not in named:
            yield f"{feat.title} does nothing: {feat.inactive}."
    if rested is body:
        return
    if body.load.category == "overloaded" != rested.load.category:
        yield f"Too weak for the load: {body.load.weight_lb:g} lb, and the limit is {body.load.limits[2]} lb."
    for now, usual in zip(casting, rested_casting, strict=True):
        yield from _spell_setbacks(body, now, usual)

"""A spell's numbers in words."""

from dataclasses import replace

from characters.rules.book.spell_numbers import ROLL_KINDS, SAVES, SpellCondition, SpellRoll
from characters.rules.book.tables import Spell
from characters.rules.book.words import ABILITY_NAMES

# The usual short forms of a time for each level.
_SHORT = {"1 minute": "1 min.", "2 minutes": "2 min.", "10 minutes": "10 min.", "1 day": "One day"}


def _span(amount: str, unit: str) -> str:
    if unit == "ten-minutes":
        return f"{amount} × 10 minutes"
    return f"{amount} {unit}{'' if amount == '1' else 's'}"


def _per(levels: int) -> str:
    return "/level" if levels == 1 else f" per {levels} levels"


def _at_most(most: object) -> str:
    return f" (at most {most})" if most else ""


def time_in_words(row: Spell | SpellCondition, every: int = 1) -> str:
    parts = [_span(row.time, row.time_unit)] if row.time else []
    if row.time_per_level:
        span = _span(str(row.time_per_level), row.time_unit)
        parts.append(_SHORT.get(span, span) + _per(every))
    return " + ".join(parts) + _at_most(row.time_most and _span(str(row.time_most), row.time_unit))


def duration_in_words(spell: Spell) -> str:
    time = time_in_words(spell, spell.time_every)
    words = {
        "timed": time,
        "concentration": f"Concentration, up to {time}" if time else "Concentration",
        "concentration-plus": f"Concentration + {time}",
    }.get(spell.lasts, spell.lasts.capitalize())
    return f"{words} (D)" if words and spell.dismissible else words


def _harmless(spell: Spell) -> str:
    return " (harmless)" if spell.harmless else ""


def _save_in_words(spell: Spell) -> str:
    if spell.save_kind in ("", "none"):
        return SAVES.get(spell.save_kind, "")
    effect = "disbelief (if interacted with)" if spell.save_effect == "disbelief" else spell.save_effect
    return f"{SAVES[spell.save_kind]} {effect}{_harmless(spell)}"


def worded(spell: Spell) -> Spell:
    """Writes from the numbers each line that has no wording of its own."""
    resistance = {"yes": f"Yes{_harmless(spell)}", "no": "No"}.get(spell.resistible, "")
    return replace(
        spell,
        duration=spell.duration or duration_in_words(spell),
        saving_throw=spell.saving_throw or _save_in_words(spell),
        spell_resistance=spell.spell_resistance or resistance,
    )


def roll_name(roll: SpellRoll) -> str:
    """Such as "Damage (fire)"."""
    types = " and ".join(ABILITY_NAMES.get(word, word) for word in roll.types)
    if ABILITY_NAMES.keys() == set(roll.types):
        types = "every ability"
    return f"{ROLL_KINDS[roll.kind]} ({types})" if types else ROLL_KINDS[roll.kind]


def roll_in_words(roll: SpellRoll) -> str:
    """Such as "1d8 + 1/level (at most 5)"."""
    parts = []
    if roll.dice:
        growth = _per(roll.dice_every) + _at_most(roll.dice_most and f"{roll.dice_most} dice")
        parts.append(roll.dice + growth if roll.dice_every else roll.dice)
    if roll.bonus:
        parts.append(f"{roll.bonus}{_per(roll.bonus_every)}{_at_most(roll.bonus_most)}")
    notes = [" + ".join(parts)]
    if roll.total_most:
        notes.append(f"at most {roll.total_most} in all")
    if roll.count_every:
        after = f" after level {roll.count_after}" if roll.count_after else ""
        more = f"1 more{_per(roll.count_every)}{after}{_at_most(roll.count_most)}"
        notes.append(f"rolled {_span(str(roll.count), 'time')} and {more}")
    elif roll.count > 1:
        notes.append(f"rolled {roll.count} times")
    notes += ["for the caster"] * roll.on_caster + ["rolled anew each time"] * roll.repeats
    return ", ".join(notes) + (f": {roll.case}" if roll.case else "")

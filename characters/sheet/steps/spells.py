"""Casting a spell, and taking that back."""

from dataclasses import replace

from characters.rules.playing import identifying, spellwork, spending
from characters.rules.playing.play import PlayRefused
from characters.rules.playing.spellwork import Cast
from characters.rules.sheet import Sheet
from characters.sheet.steps.attempt import Attempt, Step
from characters.storage.fights import could_fight

NOW_IDENTIFY = "Now tap Identify beside an item in the pack."


def do_spell(attempt: Attempt, cast: Cast) -> list[str]:
    cast = replace(cast, among_allies=could_fight(attempt.character))
    outcome = spellwork.work(attempt.book, attempt.sheet, cast, attempt.roller)
    attempt.dice += outcome.dice
    attempt.offer = outcome.offer
    if cast.spell.identifies and cast.among_allies and not outcome.failed:
        identifying.note_casting(attempt.sheet.play, cast.spell, cast.caster_level)
        if any(gear.secret for gear in attempt.loadout.items):
            outcome.said.append(NOW_IDENTIFY)
    return outcome.said


def check_can_cast(attempt: Attempt, class_key: str) -> None:
    sheet = attempt.sheet
    blocked = next((each.blocked for each in sheet.casting if each.character_class.key == class_key), "")
    attempt.check("cast", sheet.forbidden.get("cast") or blocked)


def unhindered(sheet: Sheet) -> Sheet:
    """For once `check_can_cast` has passed, or the table has overruled it."""
    return replace(sheet, forbidden={}, casting=[replace(each, blocked="") for each in sheet.casting])


def _spells(attempt: Attempt) -> str:
    """A button's value is its verb, the class, a number (an index or a spell level) and the spell."""
    book, sheet, sent = attempt.book, attempt.sheet, attempt.sent
    match attempt.key().split(" "):
        case [verb, class_key, digits, spell] if digits.isdecimal():
            number = int(digits)
        case _:
            raise PlayRefused(spending.CHANGED)
    if verb == "slot":
        return spending.restore_slot(sheet, class_key, number)
    if verb not in ("known", "cast", "instead"):
        return spending.restore_prepared(sheet, class_key, number, spell)
    check_can_cast(attempt, class_key)
    able = unhindered(sheet)
    if verb == "known":
        spent, cast = spending.spend_slot(book, able, class_key, spell, sent.getlist("metamagic"))
    elif verb == "cast":
        spent, cast = spending.spend_prepared(able, class_key, number, spell)
    else:
        match sent.get(f"lose-{class_key}", "").split(" "):
            case [index, lost] if index.isdecimal() and len(index) < 5:
                spent, cast = spending.spend_instead(able, class_key, int(index), lost, spell)
            case _:
                raise PlayRefused("Choose the prepared spell to give up for it.")
    return " ".join([spent, *do_spell(attempt, cast)])


STEPS = (Step("spells", _spells, "spells"),)

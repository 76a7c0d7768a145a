"""Whether a special ability's row can be run. The admin, spreadsheets and the shipped rules share it."""

import re
from collections.abc import Callable, Iterable, Mapping

from characters.rules.book.rulebook import Rulebook
from characters.rules.book.special_terms import read_harm, read_spells, read_summons, read_time
from characters.rules.book.specials import MECHANISMS, NO_RECHARGE, SpecialAbility, filled
from characters.rules.book.spell_numbers import SpellCondition, SpellRoll
from inventory.goods.catalogue import Row
from inventory.goods.lookup import Index

MOST_TERMS = 10
# The columns that only one mechanism reads.
_ONLY_FOR = {"spells": "spell-like", "summons": "summon", "overcome_by": "regeneration"}


def _check_key(noun: str, table: Mapping[str, Row], key: str) -> None:
    if key not in table:
        meant = Index(noun, ((row.key, row.name) for row in table.values())).find(key)
        raise ValueError(f"Give the {noun} “{key}” by its key, {meant}.")


def _fault(texts: Iterable[str], check: Callable[[str], object]) -> str:
    texts = list(filter(None, texts))
    if len(texts) > MOST_TERMS:
        return f"Give at most {MOST_TERMS}."
    try:
        for text in texts:
            check(text)
    except ValueError as error:
        return str(error)
    return ""


def special_faults(book: Rulebook, row: SpecialAbility) -> dict[str, str]:
    """By field. A summoned creature is not looked up, since it may be the one that is being saved."""

    def check_harm(text: str) -> None:
        if isinstance(harm := read_harm(text), SpellCondition):
            _check_key("condition", book.conditions, harm.condition)

    def check_spells(text: str) -> None:
        for entry in read_spells(text):
            _check_key("spell", book.spells, entry.spell)

    mechanism = MECHANISMS[row.kind]
    faults = {
        "inflicts": _fault(row.inflicts, check_harm),
        "later": _fault(row.later, check_harm),
        "delay": _fault([row.delay], read_time),
        "recharge": "" if row.recharge.lower() == NO_RECHARGE else _fault([row.recharge], read_time),
        "spells": _fault([row.spells], check_spells),
        "summons": _fault(row.summons, read_summons),
    }
    if row.overcome_by and not re.fullmatch(r"[A-Za-z]+([ -][A-Za-z]+)*", row.overcome_by):
        faults["overcome_by"] = "Join its words with “or” and “and”: fire or acid."
    for name, kind in _ONLY_FOR.items():
        if getattr(row, name) and row.kind != kind:
            faults[name] = f"Only a row of the kind {kind} uses this."
    for name in mechanism.needs:
        if not getattr(row, name):
            faults[name] = f"{mechanism.name} needs this."
    whole = filled(row)
    if whole.strength_percent and not faults["inflicts"]:
        first = read_harm(row.inflicts[0]) if row.inflicts else None
        if not isinstance(first, SpellRoll) or first.kind != "damage":
            faults["inflicts"] = "Begin with the dice of the damage that Strength adds to."
    if row.later and not whole.delay:
        faults["delay"] = "Say how much later."
    if row.kind in ("poison", "gaze", "breath-weapon") and not (row.inflicts or row.later or row.text):
        faults["inflicts"] = "Say what it does, here or in the text."
    if not (whole.dc_ability or row.fixed_dc) and (row.dc_bonus or row.save_effect):
        faults["save_kind"] = "Choose the save that the other columns describe."
    return {name: fault for name, fault in faults.items() if fault}

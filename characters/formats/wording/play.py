"""What play has done to a character."""

from characters.rules.book.names import name_in
from characters.rules.book.rulebook import Rulebook
from characters.rules.book.shaping import shaping_of
from characters.rules.sheet import (
    Sheet,
)

_INCLUDED_ACTIONS = {
    "act": ("attack", "full-attack", "cast", "move", "run", "charge"),
    "attack": ("full-attack", "charge"),
    "move": ("run", "charge"),
}


def wounds(sheet: Sheet) -> list[str]:
    health = sheet.health
    phrases = [
        f"{health.current} now" if health.current != sheet.hp.total else "",
        f"{health.temporary} temporary" if health.temporary else "",
        f"{health.nonlethal} nonlethal" if health.nonlethal else "",
        *sheet.states,
    ]
    return [phrase for phrase in phrases if phrase]


def _switch(book: Rulebook, key: str, amount: int, suspended: str) -> str:
    """Such as "Barkskin (caster level 6)" or "Haste (cancelled by Slow)"."""
    label = book.conditions[key].amount_label if key in book.conditions else ""
    remark = suspended or (f"{label.lower()} {amount}" if label and amount else "")
    return name_in(book.conditions, key) + (f" ({remark})" if remark else "")


def restrictions(sheet: Sheet) -> list[str]:
    """What is forbidden and why, leaving out what goes without saying."""
    reasons = dict(sheet.forbidden)
    for action, included in _INCLUDED_ACTIONS.items():
        if action in reasons:
            reasons = {each: reason for each, reason in reasons.items() if each not in included}
    return list(reasons.values())


def play_rows(book: Rulebook, sheet: Sheet) -> list[tuple[str, str]]:
    """Labelled lines that say why the numbers are not the usual ones. None for a character at rest."""
    rows = [
        ("State", ", ".join(sheet.states).capitalize()),
        ("In effect", ", ".join(in_effect(book, sheet))),
        ("Forbidden", "; ".join(restrictions(sheet))),
        ("Setbacks", " ".join(sheet.setbacks)),
    ]
    return [row for row in rows if row[1]]


def in_effect(book: Rulebook, sheet: Sheet) -> list[str]:
    """What the numbers include just now, and will not always."""
    play = sheet.play
    return [
        *(_switch(book, key, amount, sheet.suspended.get(key, "")) for key, amount in play.active.items()),
        *(own.name for own in play.modifiers),
        *(f"{points} {key.title()} damage" for key, points in play.ability_damage.items() if points),
        *(
            [f"{shaping_of(book, play.shape_by).name}: {name_in(book.creatures, play.shape).lower()}"]
            if play.shape
            else []
        ),
    ]

"""What an item's EQMOD says: modifiers joined by ".", each with any arguments after "|"."""

import re
from dataclasses import dataclass, field
from typing import Any

from characters.formats.pcgen.aliases import alias, key_by_pattern, stem
from characters.formats.written.names import Names, names_of
from characters.rules.book.rulebook import Rulebook, per_rulebook
from characters.rules.book.words import ABILITIES

MOST_MODIFIERS = 20


@dataclass(slots=True)
class Modifiers:
    make: dict[str, Any] = field(default_factory=dict)  # as an item in a character file has it
    spell: str = ""  # its name
    numbers: dict[str, int] = field(default_factory=dict)  # more fields of an item
    effects: list[dict[str, Any]] = field(default_factory=list)
    bonuses: list[str] = field(default_factory=list)  # the effects, as written
    unknown: list[str] = field(default_factory=list)


@per_rulebook
def _quality_names(book: Rulebook, table: str) -> Names:
    return Names({key: row.name for key, row in getattr(book.catalogue, table).items() if not row.retired})


def _quality(book: Rulebook, table: str, key: str, argument: str) -> str:
    """Some files name a modifier, as in "Flaming (Weapon/Ranged)"."""
    names = _quality_names(book, table)
    plain = re.sub(r"^.* ~ |\((Weapon|Armor|Shield|Ammunition|Item)\b.*", "", key)
    name = key_by_pattern(table, key) or plain
    return next(filter(None, map(names.exact, (f"{name} {argument}", name, stem(name)))), "")


def _effect(book: Rulebook, key: str, argument: str) -> dict[str, Any] | None:
    target, bonus_type = alias("bonuses", key)
    subject, _, amount = argument.rpartition("=")
    named = subject.lower() if subject.lower() in ABILITIES else names_of(book, "skills").exact(subject)
    if not re.fullmatch(r"[-+]?[0-9]{1,2}", amount) or ("{}" in target and not named):
        return None
    return {"target": target.format(named), "amount": int(amount), "bonus_type": bonus_type}


def _read_one(book: Rulebook, found: Modifiers, written: str) -> None:
    key, _, argument = written.partition("|")
    kind, said = (
        key_by_pattern("modifiers", key),
        dict(re.findall(r"(?<![A-Z])([A-Z]+)\[([^\]]*)\]", argument)),
    )
    if kind in ("spell", "charges"):
        found.spell = said.get("SPELLNAME", found.spell)
        columns = (
            ("CHARGES", "charges", 10_000),
            ("CASTERLEVEL", "caster_level", 100),
            ("SPELLLEVEL", "spell_level", 9),
        )
        for tag, column, most in columns:
            if re.fullmatch("[0-9]{1,5}", said.get(tag, "")):
                found.numbers[column] = min(most, int(said[tag]))
    elif kind == "masterwork":
        found.make["masterwork"] = True
    elif kind == "enhancement":
        found.make |= {"masterwork": True, "enhancement": int(re.sub(r"\D", "", key))}
    elif kind == "strength" and re.fullmatch(r"\+?[0-9]{0,2}", argument):
        found.numbers["strength_rating"] = int(argument.lstrip("+") or 0)
    elif alias("bonuses", key) and all(effects := [_effect(book, key, each) for each in argument.split("|")]):
        found.effects += filter(None, effects)
        found.bonuses.append(written)
    elif kind == "plain":
        return
    elif material := _quality(book, "materials", key, ""):
        found.make["material"] = material
    elif ability := _quality(book, "abilities", key, argument):
        found.make.setdefault("abilities", []).append(ability)
    else:
        found.unknown.append(f"casts {said['SPELLNAME']}" if "SPELLNAME" in said else written[:200])


def read_modifiers(book: Rulebook, text: str) -> Modifiers:
    found = Modifiers()
    written = [each.strip() for each in re.findall(r"(?:\[[^\[\]]*\]|[^.])+", text) if each.strip()]
    for each in written[:MOST_MODIFIERS]:
        _read_one(book, found, each[:500])
    found.unknown += [each[:200] for each in written[MOST_MODIFIERS:]]
    return found

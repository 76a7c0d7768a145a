"""A class's level table in a cell. It holds only what the progressions do not already say."""

from typing import Any

from characters.admin.spreadsheets.notation import Notation
from characters.models import CharacterClass
from inventory.ruletables.shipped.rows import Values


def _regular(rule: Values, level: int) -> Values:
    progressions = {name: value for name, value in rule.items() if name.endswith("_progression")}
    return {"level": level, **CharacterClass(**progressions).regular_level(level)}


class ClassLevels(Notation):
    """`1: slots 3 1; 2: will 4, slots 4 2`. So a changed progression changes every level."""

    repeated = "Level {} is given twice."

    def complete(self, child: Values) -> Values:
        return child

    def goes_unsaid(self, name: str, value: Any) -> bool:
        return False

    def to_cell(self, children: list[Values], rule: Values) -> list[Values]:
        irregular = []
        for child in sorted(children, key=lambda child: child["level"]):
            usual = self.defaults | _regular(rule, child["level"])
            if differences := {name: value for name, value in child.items() if value != usual[name]}:
                irregular.append({"level": child["level"], **differences})
        return irregular

    def from_cell(self, children: list[Values], rule: Values) -> list[Values]:
        given = {child["level"]: child for child in children}
        levels = sorted({*range(1, rule["last_level"] + 1), *given})
        return [self.defaults | _regular(rule, level) | given.get(level, {}) for level in levels]

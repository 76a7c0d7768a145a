"""An actor being written: its fields, its items, and the changes that the items carry."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from characters.formats.foundry.text import label, note, paragraphs
from characters.rules.book.vocabulary import STACKING_TYPES
from characters.rules.numbers.body import Body
from characters.rules.sheet import Part, Sheet, Stat

Json = dict[str, Any]
Target = tuple[str, str]  # D35E's group and its member, such as ("savingThrows", "will")

ADJUSTMENTS = "Adjustments"
_WHY_ADJUSTED = "What keeps the totals equal to those on rpgsite, where D35E counts differently."
_SAME_TYPES = (
    "alchemical", "circumstance", "competence", "deflection", "inherent", "insight",
    "luck", "morale", "profane", "racial", "sacred", "size",
)  # fmt: skip
_TYPES = {name: name for name in _SAME_TYPES} | {"enhancement": "enh", "resistance": "resist"}
_ADDING_UP = ("untyped", "dodge")
# D35E has its own sums for these, and what they leave over is an adjustment.
_NEVER_SENT = ("base", "ability", "load")


def counted(stat: Stat) -> list[Part]:
    """The parts that can become changes."""
    return [part for part in stat.parts if part.applies and part.value and part.origin not in _NEVER_SENT]


def shared(lists: list[list[Part]]) -> list[Part]:
    """The parts that every one of the lists has."""
    return [part for part in lists[0] if all(part in other for other in lists[1:])] if lists else []


def _owner_key(origin: str, name: str) -> tuple[str, str]:
    """Rage is both a feature and a condition, and only the condition can be switched off."""
    return origin if origin in ("condition", "item") else "", name


class Writer:
    def __init__(self, body: Body, sheet: Sheet) -> None:
        self.body, self.sheet, self.book = body, sheet, body.book
        self.system: Json = {}
        self.items: list[Json] = []
        self._owners: dict[tuple[str, str], Json] = {}
        self._bonuses: dict[Target, list[tuple[str, int]]] = defaultdict(list)  # type and value
        self._expected: dict[Target, list[tuple[str, int]]] = defaultdict(list)

    def put(self, path: str, value: object) -> None:
        """Sets a field under `system` by its dotted path."""
        *folders, last = path.split(".")
        fields = self.system
        for folder in folders:
            fields = fields.setdefault(folder, {})
        fields[last] = value

    def modifier(self, ability: str) -> int:
        return self.sheet.scores[ability].modifier

    def add_item(self, kind: str, name: str, fields: Json, *description: str) -> Json:
        system = {"description": {"value": paragraphs(*description)}, **fields}
        place = len(self.items) + 1
        item = {
            "_id": f"rpgsite{place:09}",
            "name": label(name),
            "type": kind,
            "sort": place,
            "system": system,
        }
        self.items.append(item)
        return item

    def own(self, item: Json, origin: str, *sources: str) -> None:
        """The parts of these sources become changes of this item."""
        for source in sources:
            self._owners.setdefault(_owner_key(origin, source), item)

    def _owner(self, origin: str, source: str) -> Json:
        key = _owner_key(origin, source)
        if key not in self._owners:
            # An item's ability is named like "Shadow (+1 leather armor)".
            holder = self._owners.get(("item", source.partition(" (")[2][:-1])) if origin == "item" else None
            if origin == "condition":
                # Under its bare name, D35E would add rules of its own to some.
                holder = self.add_item("buff", f"{source} (in effect)", {"buffType": "temp", "active": True})
            self._owners[key] = holder or self.add_item("feat", source, {"featType": "misc"})
        return self._owners[key]

    def _adjustments(self) -> Json:
        key = ("adjustments", "")
        if key not in self._owners:
            self._owners[key] = self.add_item("feat", ADJUSTMENTS, {"featType": "misc"}, _WHY_ADJUSTED)
        return self._owners[key]

    def _change(self, item: Json, target: Target, kind: str, value: int) -> None:
        item["system"].setdefault("changes", []).append([str(value), *target, kind])
        self._bonuses[target].append((kind, value))

    def expect(self, target: Target, kind: str, value: int) -> None:
        """Notes a change that D35E makes by itself, so that our part for the same thing is not sent too."""
        if value:
            self._expected[target].append((kind, value))
            self._bonuses[target].append((kind, value))

    def send(self, target: Target, parts: Iterable[Part], kind: str = "") -> None:
        """Each part becomes a change of the item that it comes from. `kind` is D35E's type for them all."""
        for part in parts:
            as_type = kind or _TYPES.get(part.type, "untyped")
            if (as_type, part.value) in self._expected[target]:
                self._expected[target].remove((as_type, part.value))
                continue
            if part.type in STACKING_TYPES and any(as_type == had for had, _ in self._bonuses[target]):
                as_type = as_type if as_type in _ADDING_UP else "untyped"
            self._change(self._owner(part.origin, part.source), target, as_type, part.value)

    def sent(self, target: Target, without: str = "") -> int:
        """What D35E makes of the changes so far: of most types, the best bonus and the worst penalty."""
        by_type = defaultdict(list)
        for kind, value in self._bonuses[target]:
            if kind != without:
                by_type[kind].append(value)
        return sum(
            sum(values) if kind in _ADDING_UP else max(0, *values) + min(0, *values)
            for kind, values in by_type.items()
        )

    def adjust(self, target: Target, value: int, kind: str = "untyped") -> None:
        if value:
            self._change(self._adjustments(), target, kind, value)

    def settle(self, target: Target, parts: Iterable[Part], total: int, *, native: int) -> None:
        """Sends the parts, and whatever they and D35E's `native` share leave short of our total."""
        self.send(target, parts)
        self.adjust(target, total - native - self.sent(target))

    def flag(self, *flags: str) -> None:
        self._adjustments()["system"].setdefault("changeFlags", {}).update(dict.fromkeys(flags, True))

    def remind(self, target: Target, notes: Iterable[str]) -> None:
        """Situational bonuses, which D35E shows beside a roll."""
        for text in notes:
            self._adjustments()["system"].setdefault("contextNotes", []).append([note(text), *target])

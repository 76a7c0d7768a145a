"""The step for gear: bought from a budget, by searching or by typing a list."""

from dataclasses import dataclass, replace
from typing import Any

from django import forms

from characters.editing.builder.draft import Draft, count_money, keep_items, money_left_cp, usual_budget_cp
from characters.editing.builder.forms.calling import DraftEditor
from characters.formats.written.gear import MOST_PIECES, Reading, gear_entries, item_names, read_item
from characters.formats.written.wearing import HANDS, add_readings, free_slot
from characters.generator.request import clean_gold
from characters.rules.levels.replay import standing_after
from characters.rules.sheet import Sheet
from inventory.goods.gear import Gear
from inventory.goods.hands import slots_for
from inventory.goods.money import format_cp
from inventory.goods.naming import has_words
from inventory.goods.pricing import price_cp
from inventory.goods.settling import settle
from inventory.goods.stacks import alike, label

MOST_ITEMS = 300
MOST_FOUND = 10


@dataclass(frozen=True, slots=True)
class Offer:
    typed: str  # what adds it
    name: str
    price: str
    summary: str
    change: str


class GearForm(DraftEditor):
    title, page = "Gear", "gear"

    money = forms.CharField(required=False)

    def clean_money(self) -> int | None:
        try:
            return clean_gold(self.cleaned_data["money"]) if self.cleaned_data["money"] else None
        except ValueError as refusal:
            raise forms.ValidationError(str(refusal)) from refusal

    def _read(self, text: str) -> list[Reading]:
        size = standing_after(self.book, self.draft.build, 0).race.size
        return [read_item(self.book, entry.text, size) for entry in gear_entries(self.book, text)]

    def clean(self) -> None:
        # What is in the search box is added on leaving too, but not while the player is still at work.
        busy = self.sent.keys() & {"check", "equip", "unequip", "remove"}
        typed = self.sent.get("add") or ("" if busy else self.sent.get("wanted", ""))
        try:
            self.readings = self._read(typed)
        except ValueError as refusal:
            raise forms.ValidationError(str(refusal)) from refusal
        if coins := next((each for each in self.readings if not each.gear), None):
            raise forms.ValidationError(f"“{coins.typed}” is money. Count it in “Money to spend”.")
        if len(self.readings) + len(self.draft.loadout.items) > MOST_ITEMS:
            raise forms.ValidationError(f"A draft can hold {MOST_ITEMS} items.")

    def _add(self, draft: Draft, readings: list[Reading]) -> None:
        has, new = standing_after(self.book, draft.build), []
        packed = [gear for gear in draft.loadout.items if not gear.slot and not gear.generated]
        for reading in readings:
            gear = reading.gear
            stack = gear and next((each for each in packed if alike(each, gear, self.book.catalogue)), None)
            if gear and stack and not reading.place:
                stack.quantity = min(stack.quantity + gear.quantity, MOST_PIECES)
            else:
                new.append(reading)
        draft.loadout = add_readings(self.book, draft.loadout, new, has.race.size, has.proficiencies)

    def _equip(self, draft: Draft, gear: Gear) -> None:
        """Whatever is in the way goes to the pack."""
        book, items = self.book, draft.loadout.items
        size, slots = standing_after(book, draft.build, 0).race.size, slots_for(gear, book.catalogue)
        rivals = [
            each for each in items if each.slot in slots or (each.slot in HANDS and set(slots) & set(HANDS))
        ]
        for rival in sorted(rivals, key=lambda each: each.slot not in slots):
            if not free_slot(book, gear, items, size):
                rival.slot = None
        gear.slot, gear.inside = free_slot(book, gear, items, size) or None, None
        if gear.slot and gear.quantity > 1:
            items.append(replace(gear, slot=None, quantity=gear.quantity - 1))
            gear.quantity = 1
            draft.loadout = settle(draft.loadout)[0]

    def change(self, draft: Draft) -> None:
        if "money" in self.sent and self.cleaned_data["money"] is None:
            draft.undecided.add("money")
        elif "money" in self.sent:
            draft.build.budget_cp = self.cleaned_data["money"]
            draft.undecided.discard("money")
        for gear in list(draft.loadout.items):
            if gear.name == self.sent.get("unequip"):
                gear.slot = None
            elif gear.name == self.sent.get("equip") and not gear.slot:
                self._equip(draft, gear)
        removed = self.sent.get("remove")
        keep_items(draft, [at for at, gear in enumerate(draft.loadout.items) if gear.name != removed])
        self._add(draft, self.readings)

    def remark(self) -> str:
        """On what was added."""
        unknown = ", ".join(f"“{each.typed}”" for each in self.readings if not each.found)
        added = ", ".join(label(each.gear) for each in self.readings if each.gear)
        warning = f" The rules have nothing called {unknown}, so it is a plain item with no price."
        return f"Added {added}.{warning if unknown else ''}" if added else ""

    def search(self, wanted: str, sheet: Sheet) -> list[Offer]:
        """What the last entry says, and then the items with its words in their names."""
        draft, catalogue = self.draft, self.book.catalogue
        try:
            *earlier, last = self._read(wanted)
        except ValueError:  # nothing yet, or too much
            return []
        names = [name for name in item_names(self.book).names.values() if has_words(name, last.typed)]
        size = sheet.race.size
        readings = [last] * last.found + [read_item(self.book, name, size) for name in names[:MOST_FOUND]]

        def offer(reading: Reading, gear: Gear) -> Offer:
            def add(tried: Draft) -> None:
                self._add(tried, [reading])
                count_money(self.book, tried)

            spell = self.book.spells.get(gear.spell or "")
            return Offer(
                typed="\n".join(each.typed for each in (*earlier, reading)),
                name=", ".join(label(each.gear) for each in (*earlier, reading) if each.gear),
                price=format_cp(
                    sum(price_cp(each.gear, catalogue) for each in (*earlier, reading) if each.gear)
                ),
                summary=(spell or catalogue.type_of(gear)).summary,
                change=self.preview(draft, sheet, add),
            )

        distinct = {each.gear.name: (each, each.gear) for each in reversed(readings) if each.gear}
        in_order = dict.fromkeys(each.gear.name for each in readings if each.gear)
        return [offer(*distinct[name]) for name in in_order]

    def shows(self, draft: Draft, sheet: Sheet) -> dict[str, Any]:
        catalogue, left = self.book.catalogue, money_left_cp(self.book, draft)
        return {
            "money": self.sent.get(
                "money", "" if "money" in draft.undecided else format_cp(draft.build.budget_cp)
            ),
            "usual_money": format_cp(usual_budget_cp(self.book, draft)),
            "money_left": format_cp(abs(left)),
            "overspent": left < 0,
            "items": [
                (gear, label(gear), format_cp(price_cp(gear, catalogue)), bool(slots_for(gear, catalogue)))
                for gear in draft.loadout.items
            ],
        }

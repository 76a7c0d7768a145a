"""Lets the inventory app, which knows no spells, make potions, scrolls and wands."""

from collections.abc import Iterable

from characters.rules.book.names import name_in
from characters.rules.spell_items import HIGHEST_SPELL_LEVEL, spell_item, spells_that_fit
from characters.storage.rulebook import current_rulebook
from inventory.goods.gear import Gear
from inventory.services.keepers import SpellSource


class RulebookSpells(SpellSource):
    def __init__(self) -> None:
        self.book = current_rulebook()

    def spells(self, kind: str) -> list[tuple[str, str]]:
        return list(spells_that_fit(self.book, kind)) if kind in HIGHEST_SPELL_LEVEL else []

    def summary(self, spell_key: str) -> str:
        spell = self.book.spells.get(spell_key)
        return spell.summary if spell else ""

    def names(self, spell_keys: Iterable[str]) -> list[str]:
        return sorted(name_in(self.book.spells, key) for key in spell_keys)

    def item(self, kind: str, spell_key: str, caster_level: int | None = None) -> Gear:
        return spell_item(self.book, kind, spell_key, caster_level)

"""Companions and summoned creatures, as their master's sheet shows them."""

from typing import NamedTuple

from django import template

from characters.models import Character
from characters.rules.book.rulebook import Rulebook
from characters.rules.compute import companion_at_rest
from characters.rules.playing.attacking import attack_key
from characters.rules.serving.blocks import block_of, bond_in_words
from characters.rules.sheet import CompanionBlock, Sheet
from characters.storage import minions
from characters.storage.recent_sheets import sheet_of
from inventory.services.whole import loadouts_of

register = template.Library()


class Minion(NamedTuple):
    block: CompanionBlock
    character: Character | None = None  # None for a companion whose sheet has never been opened
    sheet: Sheet | None = None

    @property
    def rolls(self) -> list[tuple[str, str]]:
        """One key for each full attack, and its name."""
        lines = [line for line in self.sheet.attacks if line.wielded] if self.sheet else []
        first = {line.group or line.item: line for line in reversed(lines)}
        return [(attack_key(line), line.item) for line in lines if first[line.group or line.item] is line]


@register.simple_tag(takes_context=True)
def minions_shown(context: template.Context) -> list[Minion]:
    """Companions first."""
    character, book, sheet = context["character"], context["book"], context["sheet"]
    found = dict.fromkeys(sheet.bonds) | {each.post: each for each in minions.present(character)}
    rows = [each for each in found.values() if each]
    loadouts = loadouts_of([each.inventory for each in rows]) if rows else []
    sheets = {each.post: sheet_of(book, each, loadout) for each, loadout in zip(rows, loadouts, strict=True)}
    return [
        Minion(block_of(book, sheets[post]), row, sheets[post])
        if row
        else Minion(companion_at_rest(book, sheet.bonds[post]))
        for post, row in found.items()
    ]


@register.simple_tag(takes_context=True)
def companions_shown(context: template.Context) -> list[CompanionBlock]:
    return [each.block for each in minions_shown(context) if each.block.kind in context["sheet"].bonds]


@register.simple_tag
def bond_of(book: Rulebook, sheet: Sheet) -> str:
    return ", ".join(bond_in_words(book, sheet))

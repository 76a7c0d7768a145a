"""What a player has pinned to the Fight tab."""

from typing import Any

from django import template

from characters.sheet.entries import ITEM, Entry, entries, pinned
from characters.sheet.keeper import CharacterKeeper
from inventory.display.item_rows import make_rows
from inventory.services.pack import Pack

register = template.Library()


@register.simple_tag(takes_context=True)
def pinned_entries(context: dict[str, Any]) -> list[Entry]:
    """Reads the pack only if an item is pinned, since every action draws this panel."""
    sheet, rows = context["sheet"], {}
    if not sheet.play.pins:
        return []
    if any(key.startswith(ITEM) for key in sheet.play.pins):
        inventory = context["character"].inventory
        pack = Pack(inventory, CharacterKeeper(inventory))
        rows = make_rows(pack, inventory.get_absolute_url(), context["can_edit"])
    return pinned(entries(context["book"], sheet, context["sheet_url"], rows.values()), sheet.play.pins)

"""The `items` of a character file."""

import json
from contextlib import suppress
from dataclasses import replace
from operator import attrgetter

from characters.formats.build_json import Json
from characters.formats.shapes import FileRefused, quote
from characters.rules.book.names import plain
from characters.rules.book.rulebook import Rulebook, per_rulebook
from characters.rules.spell_items import CP_AN_XP, spell_item, usual_pages
from inventory.goods import words
from inventory.goods.catalogue import Catalogue, ItemType, personal_type
from inventory.goods.crafting import new_gear, takes_ability
from inventory.goods.gear import Gear, WeaponEnd
from inventory.goods.personal import as_text
from inventory.goods.phrases import uncapitalized
from inventory.goods.qualities import hp_left, max_hp
from inventory.goods.unidentified import placeholder

MAX_NESTING = 50
FROM_THE_SPELL = ("name", "spell_level", "caster_level", "component_cost_cp")
OWN_VALUES = ("inside", "damage", "price_cp", "weight_lb", "max_hp")
_own_values, _NONE_OF_ITS_OWN = attrgetter(*OWN_VALUES), (None,) * len(OWN_VALUES)


def _make(end: Gear | WeaponEnd) -> Json:
    return {
        "masterwork": end.masterwork,
        "enhancement": end.enhancement,
        "material": end.material,
        "abilities": list(end.abilities),
    }


def _full_hp_is_known(gear: Gear, catalogue: Catalogue) -> bool:
    """If not, the file's hit points are kept as they are, for a site that has the type and material."""
    return catalogue.knows(gear) and (not gear.material or gear.material in catalogue.materials)


def item_to_json(gear: Gear, catalogue: Catalogue, owner_size: str) -> Json:
    gear = placeholder(gear)
    item = catalogue.type_of(gear)
    as_read = gear.hp is not None and not _full_hp_is_known(gear, catalogue)
    written = {
        "type": gear.type,
        "name": gear.name,
        "quantity": gear.quantity,
        "slot": gear.slot,
        **_make(gear),
        "hp": gear.hp if as_read else hp_left(gear, catalogue),
    }
    if gear.rule:
        written["rule"] = json.loads(gear.rule)
    if gear.size != owner_size or item.kind in words.ARMS or item.lighter_when_small:
        written["size"] = gear.size
    if gear.two_handed or (item.is_weapon and item.effort == "one-handed"):
        written["two_handed"] = gear.two_handed
    if gear.one_handed:
        written["one_handed"] = True
    if gear.strength_rating or item.rating_price_cp or item.strength_rating:
        written["strength_rating"] = gear.strength_rating
    if gear.other_end:
        written["other_end"] = _make(gear.other_end)
    if gear.spell or item.kind in words.SPELL_ITEMS:
        written |= {
            "spell": gear.spell,
            "spell_level": gear.spell_level,
            "caster_level": gear.caster_level,
            "component_cost_cp": gear.component_cost_cp,
        }
    if gear.charges is not None or item.charges:
        written["charges"] = item.charges if gear.charges is None else gear.charges
    if gear.spells or gear.pages:
        written |= {"spells": list(gear.spells), "pages": gear.pages}
    created = gear.type in words.CREATED_TYPES
    if gear.attack or (created and item.is_weapon):
        written["attack"] = gear.attack
    if gear.defense or (created and item.kind in ("armor", "helmet")):
        written["defense"] = gear.defense
    if (own := _own_values(gear)) != _NONE_OF_ITS_OWN:
        written |= {name: value for name, value in zip(OWN_VALUES, own, strict=True) if value is not None}
    if gear.notes:
        written["notes"] = gear.notes
    if gear.generated:
        written["generated"] = True
    return written


def _spell_defaults(book: Rulebook, kind: str, entry: Json) -> Json:
    """What a potion, scroll or wand takes from the spell table when the file leaves it out."""
    spell = book.spells.get(entry["spell"])
    defaults: Json = {
        "name": f"{kind.capitalize()} of {uncapitalized(spell.name) if spell else plain(entry['spell'])}"
    }
    if spell is None:
        return defaults
    for caster_level in (entry.get("caster_level"), None):
        with suppress(ValueError):
            made = spell_item(book, kind, spell.key, caster_level)
            return {name: getattr(made, name) for name in FROM_THE_SPELL}
    # The rules allow no such item, as with a wand of a 5th-level spell. It is priced as if they did.
    level = min([*spell.levels.values()] or [*spell.domains.values()] or [1])
    return defaults | {
        "spell_level": level,
        "caster_level": max(1, 2 * level - 1),
        "component_cost_cp": spell.material_cost_cp + spell.xp_cost * CP_AN_XP,
    }


@per_rulebook
def _types_by_other_key(book: Rulebook) -> dict[str, ItemType]:
    types = book.catalogue.types
    return {other: row for row in types.values() for other in row.other_keys if other not in types}


def _ability_key(catalogue: Catalogue, item: ItemType, key: str) -> str:
    """A weapon's ability and an armor's can share a name, and so the key that a file gives."""
    if key in catalogue.abilities and takes_ability(item, catalogue.abilities[key]):
        return key
    rows = catalogue.abilities.values()
    return next((row.key for row in rows if key in row.other_keys and takes_ability(item, row)), key)


def _item_from_json(book: Rulebook, entry: Json, owner_size: str) -> Gear:
    catalogue = book.catalogue
    fields = {"size": owner_size, **entry}
    type_key = fields.pop("type")
    if rule := fields.pop("rule", None):
        if rule["key"] != type_key:
            raise FileRefused(f"An item of the type {quote(type_key)} has the rule {quote(rule['key'])}.")
        catalogue = replace(catalogue, types={type_key: personal_type(as_text(rule))})
    item = _types_by_other_key(book).get(type_key) or catalogue.type_of(type_key)
    fields["abilities"] = [_ability_key(catalogue, item, key) for key in fields.get("abilities", ())]
    if spells := tuple(dict.fromkeys(fields.pop("spells", ()))):
        fields["spells"] = spells
        fields.setdefault("pages", sum(usual_pages(book, key) for key in spells))
    if not fields.get("name", "").strip():
        fields.pop("name", None)
    if end := fields.pop("other_end", None):
        fields["other_end"] = replace(WeaponEnd(**end), abilities=tuple(end.get("abilities", ())))
    if item.kind in words.SPELL_ITEMS and "spell" in fields:
        fields = _spell_defaults(book, item.kind, fields) | fields
    gear = new_gear(catalogue, item.key, **fields)
    # Undamaged and fully charged are both None, so that the item stacks with a new one.
    full = max_hp(gear, catalogue)
    if gear.hp is not None and (gear.hp == full or (gear.hp > full and _full_hp_is_known(gear, catalogue))):
        gear.hp = None
    if item.charges and gear.charges == item.charges:
        gear.charges = None
    return gear


def _check_containers(items: list[Gear]) -> None:
    for index, gear in enumerate(items):
        if gear.inside is not None and gear.inside >= len(items):
            raise FileRefused(
                f"items[{index}].inside is {gear.inside}, but the items' indexes end at {len(items) - 1}."
            )
    for index, gear in enumerate(items):
        passed, outer = {index}, gear.inside
        while outer is not None:
            if outer in passed:
                raise FileRefused(f"items[{outer}].inside makes a loop: the item would be inside itself.")
            if len(passed) > MAX_NESTING:
                raise FileRefused(f"items[{index}] is nested too deeply, in over {MAX_NESTING} containers.")
            passed.add(outer)
            outer = items[outer].inside


def items_from_json(book: Rulebook, entries: list[Json], owner_size: str) -> list[Gear]:
    """`entries` have been through `file_format.ITEM`, so they hold only the fields of Gear."""
    items = [_item_from_json(book, entry, owner_size) for entry in entries]
    _check_containers(items)
    return items

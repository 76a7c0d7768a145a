"""A spellbook for each class that casts, and its spells."""

from collections.abc import Sequence

from characters.formats import wording
from characters.formats.foundry.gear import Carried
from characters.formats.foundry.levels import class_tag
from characters.formats.foundry.text import label
from characters.formats.foundry.writer import Json, Writer
from characters.rules.levels.spell_rules import SPELL_LEVELS
from characters.rules.sheet import Casting, SpellLine

BOOKS = ("primary", "secondary", "tertiary", "spelllike")
_SCHOOLS = {"transmutation": "trs"}  # the others are their first three letters


def _row(level: int, counts: Sequence[int | None]) -> list[int]:
    filled = [*counts, *[None] * len(SPELL_LEVELS)][: len(SPELL_LEVELS)]
    return [level, *(-1 if count is None else count for count in filled)]


def _class_fields(casting: Casting) -> Json:
    row = casting.character_class
    return {
        "spellcastingType": row.magic,
        "spellcastingAbility": row.casting_ability,
        "spellcastingSpontaneus": row.casting == "spontaneous",  # as D35E spells it
        "hasSpecialSlot": bool(casting.extra_label),
        "halfCasterLevel": row.half_caster_level,
        "spellsPerLevel": [_row(each.level, each.slots) for each in row.levels],
        "spellsKnownPerLevel": [_row(each.level, each.known) for each in row.levels],
    }


def _slots_by_table(writer: Writer, casting: Casting, level: int) -> list[int]:
    row = casting.character_class
    modifier = writer.modifier(row.casting_ability)
    return [
        0 if base < 0 else base + (max(0, (modifier - at) // 4 + 1) if at else 0)
        for at, base in enumerate(_row(level, row.at(level).slots)[1:])
    ]


def _spellbook(writer: Writer, casting: Casting, fields: Json | None) -> Json:
    """Slots follow the class's table where that gives ours. Otherwise they are typed in."""
    row, left = casting.character_class, {tier.level: tier.left for tier in casting.tiers}
    own = fields["levels"] if fields else 0
    level = writer.body.standing.casting_level(row.key)
    added = level - own if fields else 0
    by_table = fields is not None and _slots_by_table(writer, casting, level) == casting.slots
    native = (own // 2 if row.half_caster_level else own) + added
    return {
        "name": label(row.name),
        "class": class_tag(row) if fields else "",
        "ability": row.casting_ability,
        "spellcastingType": row.magic,
        "spontaneous": row.casting == "spontaneous",
        "arcaneSpellFailure": row.magic == "arcane",
        "hasSpecialSlot": bool(casting.extra_label),
        "autoSetup": by_table,
        "autoSpellLevels": by_table,
        "bonusPrestigeCl": added,
        "cl": {"formula": str(casting.caster_level.total - native), "total": casting.caster_level.total},
        "spells": {
            f"spell{at}": {"base": slots or None, "max": slots, "value": min(slots, left.get(at, 0))}
            for at, slots in enumerate(casting.slots)
        },
    }


def _add_spell(writer: Writer, casting: Casting, book: str, level: int, line: SpellLine) -> None:
    spell, has_save = line.spell, wording.allows_a_save(line.spell)
    native_dc = 10 + level + writer.modifier(casting.character_class.casting_ability)
    fields = {
        "level": level,
        "spellbook": book,
        "school": _SCHOOLS.get(spell.school, spell.school[:3]),
        "preparation": {"preparedAmount": line.left, "maxAmount": len(line.indexes)},
        "isDomainSpell": line.extra and casting.extra_label == "domain",
        "specialPrepared": line.extra,
        "actionType": "spellsave" if has_save else "other",
        "activation": {"cost": 1, "type": "standard"},
        "save": {"dc": str(line.dc.total - native_dc), "description": label(spell.saving_throw)}
        if has_save
        else {},
        "sr": spell.spell_resistance.lower().startswith("yes"),
    }
    facts = {
        "Components": spell.components,
        "Casting time": spell.casting_time,
        "Range": spell.range,
        "Target": spell.target,
        "Duration": spell.duration,
    }
    name = f"{spell.name} ({', '.join(line.metamagic)})" if line.metamagic else spell.name
    told = (f"{fact}: {text}" for fact, text in facts.items() if text)
    item = writer.add_item("spell", name, fields, spell.summary, *told)
    item["system"]["shortDescription"] = item["system"]["description"]["value"]


def add_spells(writer: Writer, carried: Carried, classes: dict[str, Json]) -> None:
    """D35E has four books. The spells of any further class go into the last."""
    for at, casting in enumerate(writer.sheet.casting):
        book, fields = BOOKS[min(at, len(BOOKS) - 1)], classes.get(casting.character_class.key)
        if fields:
            fields |= _class_fields(casting)
        if at < len(BOOKS):
            writer.put(f"attributes.spells.spellbooks.{book}", _spellbook(writer, casting, fields))
        for tier in casting.tiers:
            ready = {line.spell.key for line in tier.prepared if not line.metamagic}
            for line in (*tier.prepared, *(line for line in tier.known if line.spell.key not in ready)):
                _add_spell(writer, casting, book, tier.level, line)
    # D35E has one chance of failure for all classes.
    if chances := [
        each.spell_failure for each in writer.sheet.casting if each.character_class.magic == "arcane"
    ]:
        difference = max(chances) - sum(piece.spell_failure for piece in carried.worn.values())
        writer.adjust(("misc", "asf"), difference)
        writer.put("attributes.arcaneSpellFailure", difference)

"""One EQUIPNAME line as an item: one of our types where we have it, and otherwise a personal one."""

import re
from dataclasses import replace
from typing import Any

from characters.formats.items_json import items_from_json
from characters.formats.pcgen.aliases import key_by_pattern, rewritten, stem
from characters.formats.pcgen.job import Job
from characters.formats.pcgen.lines import LONGEST_NAME as LONGEST_WRITTEN
from characters.formats.pcgen.lines import Field
from characters.formats.pcgen.modifiers import Modifiers, read_modifiers
from characters.formats.personal_format import MAX_CHILDREN
from characters.formats.written.gear import item_names, read_item
from characters.formats.written.names import Words, names_of, words_of
from characters.rules.book.rulebook import Rulebook, per_rulebook
from inventory.goods import words
from inventory.goods.gear import Gear
from inventory.goods.lookup import folded
from inventory.goods.naming import LONGEST_NAME
from inventory.goods.pricing import price_cp, value_cp

MOST_GP, MOST_POUNDS = 10**7, 10**6
_SIZES = {size[0].upper(): size for size in words.SIZES}
_PIECES = re.compile(r"[(/]([0-9]{1,3})\)$")
_KINDS = {"held": "weapon", "off-hand": "shield", "ring": "ring"}  # of what is worn there


def _at_price(book: Rulebook, gear: Gear, cost_cp: int) -> Gear:
    """The name of a potion, scroll or wand leaves its levels out, and its price shows them."""
    spell = book.spells[gear.spell or ""]
    levels = dict.fromkeys((gear.spell_level, *sorted(spell.levels.values()), *range(gear.spell_level, 5)))
    pairs = [(level, gear.caster_level) for level in levels]
    pairs += [(level, caster_level) for level in levels for caster_level in range(1, 21)]
    tries = (replace(gear, spell_level=level, caster_level=by) for level, by in pairs if by >= 2 * level - 1)
    return next((each for each in (gear, *tries) if price_cp(each, book.catalogue) == cost_cp), gear)


@per_rulebook
def _word_sets(book: Rulebook) -> list[frozenset[str]]:
    return [frozenset(words_of(f"{row.name} {key}")) for key, row in book.catalogue.types.items()]


def _could_be_near(book: Rulebook, written: Words) -> bool:
    """Guessing is slow. It can help only with a spell item, a bonus, or some of the words of one type."""
    return (
        not words.SPELL_ITEMS.isdisjoint(written)
        or any(word.isdecimal() or word == "masterwork" for word in written)
        or any(map(frozenset(written).issubset, _word_sets(book)))
    )


def find_item(book: Rulebook, name: str, cost_cp: int) -> tuple[Gear | None, bool]:
    """One piece, and whether it is surely that. A name that is only near ours must also have its price."""
    plain = folded(rewritten("item", name))
    if key := item_names(book).exact(name) or (plain if plain in item_names(book).names else ""):
        return items_from_json(book, [{"type": key}], "medium")[0], True
    written = words_of(rewritten("item", name))
    reading = read_item(book, rewritten("item", name), guess=cost_cp > 0 and _could_be_near(book, written))
    if not (reading.gear and reading.found):
        return None, False
    gear = replace(reading.gear, quantity=1)
    if gear.spell in book.spells:
        gear = _at_price(book, gear, cost_cp)
    priced = cost_cp > 0 and price_cp(gear, book.catalogue) == cost_cp
    is_near = set(written) <= set(words_of(f"{gear.name} {gear.type}"))
    if reading.sure or (priced and is_near):
        return gear, priced or not gear.notes
    return None, False


class ItemLine:
    def __init__(self, job: Job, line: Field) -> None:
        self.job, self.site, self.line, self.name = job, job.site, line, line.name
        custom = line.first("CUSTOMIZATION")
        pairs = [each.partition("=") for each in custom.first("DATA").value.split("$")]
        self.data = {tag: value for tag, _, value in pairs}
        self.base = custom.first("BASEITEM").name or self.name
        self.cost_cp = max(0, round(100 * line.first("COST").number(-MOST_GP, MOST_GP, 0)))
        self.weight_lb = max(0.0, line.first("WT").number(-MOST_POUNDS, MOST_POUNDS, 0))
        self.modifiers = read_modifiers(self.site, self.data.get("EQMOD", ""))
        self.pieces = 1  # in each that the file counts
        self.is_more = False  # than our rules make of it
        self.remarks = [line.first("NOTE").value, self.data.get("SPROP", "")]

    def _remark(self, what: list[str]) -> None:
        if what:
            self.is_more = True
            self.remarks.append(", ".join(what))
            self.job.note(f"{self.name}: {', '.join(what)[:LONGEST_WRITTEN]}.")

    def _known(self) -> dict[str, Any] | None:
        site, spell = self.site, self.modifiers.spell
        kind = next((each for each in words.SPELL_ITEMS if stem(self.base).lower() == each), "")
        if kind and spell:
            key = names_of(site, "spells").exact(spell)
            return {"type": kind, "spell": key} if key else None
        if (key := key_by_pattern("valuables", self.base)) in site.catalogue.types:
            return {"type": key, "name": self.name, "price_cp": self.cost_cp, "weight_lb": self.weight_lb}
        gear, sure = find_item(site, self.base, self.cost_cp)
        if not gear:
            return None
        if site.catalogue.type_of(gear).bundle > 1 and (counted := _PIECES.search(self.base)):
            self.pieces = max(1, int(counted[1]))
        fields: dict[str, Any] = {"type": gear.type} | {
            column: value
            for column in ("masterwork", "enhancement", "material", "abilities", "spell", "caster_level")
            if (value := getattr(gear, column))
        }
        if gear.spell:
            fields["spell_level"] = gear.spell_level
        if not sure and not self.modifiers.make:
            self.job.guess(f"{self.name} is read as {gear.name}.")
            fields |= {"name": self.name, "price_cp": self.cost_cp, "weight_lb": self.weight_lb}
        self.remarks += [gear.notes] if sure else []
        # A name that does not begin as its base's does was given by the player.
        if words_of(stem(self.base))[:1] != words_of(self.name)[:1] and not self.name.startswith(
            "Masterwork"
        ):
            fields["name"] = self.name
        return fields

    def _priced(self, gear: Gear) -> Gear:
        """Our price holds, except that what only the file knows about an item keeps its worth."""
        catalogue = self.site.catalogue
        lot = replace(gear, quantity=self.pieces)
        ours = value_cp(lot, catalogue)
        if not self.cost_cp or abs(self.cost_cp - ours) < 100 or gear.rule:
            return gear
        is_full = ours == price_cp(lot, catalogue)
        if self.is_more and self.cost_cp > ours and is_full:
            beyond = self.cost_cp - price_cp(replace(lot, price_cp=0), catalogue)
            kept = replace(lot, price_cp=beyond // self.pieces)
            if price_cp(kept, catalogue) == self.cost_cp:  # a material can multiply the plain price
                return replace(gear, price_cp=kept.price_cp)
        prices = f"{self.cost_cp / 100:,.2f} gp in the file, and {ours / 100:,.2f} gp here"
        self.job.guess(f"{self.name} is worth {prices.replace('.00 ', ' ')}.")
        return gear

    def _own(self, worn_at: str, holds: bool) -> dict[str, Any]:
        mods = self.modifiers
        armored = worn_at == "chestpiece" and bool(mods.make or self.weight_lb >= 10)
        kind = (
            "armor"
            if armored
            else _KINDS.get(worn_at, "wondrous" if worn_at and worn_at != "slotless" else "gear")
        )
        lacks = {"weapon": "its damage", "armor": "its armor bonus", "shield": "its shield bonus"}
        columns: dict[str, Any] = {"kind": kind, "worn_at": worn_at, "effects": mods.effects[:MAX_CHILDREN]}
        columns |= {
            "price_cp": self.cost_cp,
            "weight_lb": self.weight_lb,
            "charges": mods.numbers.get("charges"),
        }
        columns["capacity_lb"] = 1000 if holds else None
        key = self.job.own_rule("item", self.name, lacks.get(kind, "what it does, if anything"), **columns)
        self._remark([f"casts {mods.spell}"] if mods.spell else [])
        if not key:
            return {
                "type": "custom",
                "name": self.name,
                "price_cp": self.cost_cp,
                "weight_lb": self.weight_lb,
            }
        rule = next(rule for rule in self.job.build.personal if rule.key == key)
        return {"type": key, "rule": rule.values, "name": rule.name}

    def _improve(self, fields: dict[str, Any], mods: Modifiers) -> None:
        """Only weapons and armor are made so. A masterwork tool is a type of its own."""
        item = self.job.book.catalogue.type_of(fields["type"])
        if item.kind in words.ARMS or item.is_weapon:
            make = dict(mods.make)
            stuff = self.site.catalogue.materials.get(make.get("material", ""))
            fields |= make | ({"masterwork": True} if stuff and stuff.masterwork else {})
            other = read_modifiers(self.site, self.data.get("ALTEQMOD", ""))
            fields |= {"other_end": other.make} if other.make else {}
            self._remark([*other.unknown, *other.bonuses])
        elif mods.make.keys() == {"masterwork"} and (finer := self._finer(item.key, item.name)):
            fields["type"] = finer
        elif mods.make:
            named = [*mods.make.get("abilities", ()), mods.make.get("material", "")]
            plus = f"+{mods.make['enhancement']}" if "enhancement" in mods.make else ""
            self._remark([each.replace("-", " ") for each in (plus, *named) if each] or ["masterwork"])
        spelled = item.kind in words.SPELL_ITEMS
        allowed = {"charges": item.charges, "strength_rating": item.rating_price_cp}
        fields |= {name: value for name, value in mods.numbers.items() if allowed.get(name, spelled)}

    def _finer(self, key: str, name: str) -> str:
        plain = key.removesuffix("-common")
        return item_names(self.site).exact(f"{plain} masterwork") or item_names(self.site).exact(
            f"masterwork {name}"
        )

    def gear(self, owner_size: str, worn_at: str, holds: bool) -> Gear:
        """`worn_at` and `holds` are what its place in the file shows, for an item that we lack."""
        if fields := self._known():
            self.job.match("Gear", self.name)
            casts = (
                [f"casts {self.modifiers.spell}"] if self.modifiers.spell and "spell" not in fields else []
            )
            self._remark([*self.modifiers.bonuses, *casts])
        else:
            fields = self._own(worn_at, holds)
        self._improve(fields, self.modifiers)
        self._remark(self.modifiers.unknown)
        item = self.site.catalogue.type_of(fields["type"])
        # PCGen's items are Medium unless they say otherwise, whoever owns them.
        sized = item.kind in words.ARMS or item.lighter_when_small
        fields["size"] = _SIZES.get(self.data.get("SIZE", ""), "medium") if sized else owner_size
        fields["notes"] = "\n".join(filter(None, self.remarks))[:10_000]
        (gear,) = items_from_json(self.site, [fields], owner_size)
        return self._priced(replace(gear, name=gear.name[:LONGEST_NAME].strip()))

"""What a search of the sheet can find and a player can pin, each with the button that uses it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from django.template.defaultfilters import pluralize

from characters.rules.book.rulebook import Rulebook
from characters.rules.sheet import Casting, Sheet, SpellLine
from inventory.display.item_rows import Row
from inventory.goods.naming import fold, has_words

ITEM = "item:"


@dataclass(frozen=True, slots=True)
class Button:
    """It sends what the button in the entry's own panel sends."""

    words: str
    url: str
    value: str = ""
    field: str = "key"
    amount_label: str = ""  # of a number to send with it


@dataclass(frozen=True, slots=True)
class Entry:
    key: str  # its kind, a colon, and a rule's key or an item's name. A pin stores it
    name: str
    detail: str
    place: str = ""  # the id of where it stands on the sheet
    button: Button | None = None


def entries(book: Rulebook, sheet: Sheet, url: str, items: Iterable[Row] = ()) -> dict[str, Entry]:
    """By key. `url` is the sheet's. Of a spell in several lists, this is the first that can be cast."""
    found: dict[str, Entry] = {}
    for entry in (
        *(each for casting in sheet.casting for each in _spells(casting, url)),
        *_skills(sheet, url),
        *_powers(sheet),
        *map(_item, items),
        *_switches(book, sheet, url),
    ):
        if entry.key not in found or (entry.button and not found[entry.key].button):
            found[entry.key] = entry
    return found


def matching(found: Iterable[Entry], query: str) -> list[Entry]:
    """Names that start with the query come first."""
    hits = [entry for entry in found if has_words(entry.name, query)]
    return sorted(hits, key=lambda entry: not fold(entry.name).startswith(fold(query)))


def pinned(found: dict[str, Entry], pins: Iterable[str]) -> list[Entry]:
    """A pin outlasts what it names, so that the next potion of that name is pinned too."""
    return [found.get(key) or Entry(key, _bare_name(key), "Not on the sheet just now") for key in pins]


def _bare_name(key: str) -> str:
    name = key.partition(":")[2] or key
    return name if key.startswith(ITEM) else name.replace("-", " ").capitalize()


def _spells(casting: Casting, url: str) -> Iterator[Entry]:
    caster = casting.character_class

    def entry(line: SpellLine, state: str, cast: str = "") -> Entry:
        spell = line.spell
        return Entry(
            " ".join([f"spell:{spell.key}", *line.metamagic]),
            f"{spell.name} ({', '.join(line.metamagic)})" if line.metamagic else spell.name,
            f"{caster.name} spell, level {line.level} · {state}",
            f"line-{caster.key}-{line.indexes[0] if line.indexes else 'known'}-{spell.key}",
            Button("Cast", f"{url}play/spells/", f"{cast} {spell.key}") if cast else None,
        )

    for tier in casting.tiers:
        for line in tier.prepared:
            yield entry(
                line, f"{line.left} left", f"cast {caster.key} {line.indexes[0]}" if line.left else ""
            )
    for line in casting.without_slot:
        yield entry(line, "without a slot")
    for tier in casting.tiers:
        for line in tier.known:
            if caster.casting == "spontaneous":
                slots = f"{tier.left} slot{pluralize(tier.left)} left"
                yield entry(line, slots, f"known {caster.key} {line.level}")
            else:
                yield entry(line, "not prepared")
    for spell in casting.spontaneous:
        detail = f"{caster.name} spell, in place of a prepared one"
        yield Entry(f"spell:{spell.key}", spell.name, detail, f"instead-{caster.key}")


def _skills(sheet: Sheet, url: str) -> Iterator[Entry]:
    for key, line in sheet.skills.items():
        if line.ranks or line.usable:
            roll = Button("Roll", f"{url}roll/", f"skill:{key}", "roll") if line.skill.ability else None
            yield Entry(f"skill:{key}", line.skill.name, f"Skill, {line.stat.total:+d}", f"skill-{key}", roll)


def _powers(sheet: Sheet) -> Iterator[Entry]:
    for kind, label, powers in (("feat", "Feat", sheet.feats), ("feature", "Ability", sheet.features)):
        for power in powers:
            key = f"{kind}:{power.key} {power.choice or ''}".strip()
            if power.uses:
                yield Entry(key, power.title, f"{label} · {power.uses_left} left", "powers")
            elif power.special and (power.special.usable or power.detail):
                yield Entry(key, power.title, f"{label} · {power.summary}", "powers")
            else:
                yield Entry(key, power.title, f"{label} · {power.summary}", f"{kind}-{power.key}")


def _item(row: Row) -> Entry:
    button = None
    if row.use_url:
        button = Button("Use", row.use_url, row.id)
    elif row.can_use:
        button = Button("Use", f"{row.url}use/")
    detail = " · ".join(filter(None, [f"Item {row.count}".strip(), row.rating, row.facts]))
    return Entry(f"{ITEM}{row.name}", row.name, detail, f"name-{row.id}", button)


def _switches(book: Rulebook, sheet: Sheet, url: str) -> Iterator[Entry]:
    for key in dict.fromkeys([*sheet.play.active, *sheet.switches]):
        if not (row := book.conditions.get(key)):
            continue
        if key in sheet.play.active:
            detail, place, button = "In effect", "effects", Button("End", f"{url}play/switch-off/", key)
        else:
            detail, place = f"Switch · {row.summary}", "switches"
            button = Button("Switch on", f"{url}play/switch-on/", key, amount_label=row.amount_label)
        yield Entry(f"switch:{key}", row.name, detail, place, button)

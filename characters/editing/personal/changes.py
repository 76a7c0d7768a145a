"""What can be done with a character's personal rules. Each function changes the data that it is given."""

import json
from collections.abc import Iterator
from hashlib import blake2b

from characters.formats.build_json import build_from_json, build_to_json, play_from_json, play_to_json
from characters.formats.personal_rules import add_rule, changed_rule
from characters.rules.book.rulebook import Rulebook
from characters.rules.build import Build, CharacterData, PersonalRule
from characters.rules.personal.overlay import book_for, table_of
from inventory.goods.catalogue import Catalogue, ItemType
from inventory.goods.gear import Gear
from inventory.goods.naming import fold
from inventory.goods.qualities import max_hp
from inventory.services.refusals import Refusal, Stale


def digest(text: str) -> str:
    """A form carries it, so that it acts only on the version of a rule that it showed."""
    return blake2b(text.encode(), digest_size=8).hexdigest()


def own_rule(build: Build, key: str) -> PersonalRule:
    for rule in build.personal:
        if rule.key == key:
            return rule
    raise Stale(f"{build.name} no longer has that personal rule.")


def check_name_is_free(build: Build, rule: PersonalRule) -> None:
    for other in build.personal:
        if other.key != rule.key and (other.table, fold(other.name)) == (rule.table, fold(rule.name)):
            raise Refusal(f"{build.name} already has a personal {rule.table} called {other.name}.")


def _shape(row: ItemType) -> tuple[object, ...]:
    return row.kind, row.worn_at, row.effort, row.armor_category, row.traits


def _retype(data: CharacterData, catalogue: Catalogue, gear: Gear, new: ItemType) -> Iterator[str]:
    """Yields what else that does to it."""
    old = catalogue.type_of(gear)
    gear.type, gear.rule = new.key, new.rule
    if gear.name == old.name:
        gear.name = new.name
    if gear.slot and _shape(old) != _shape(new):
        gear.slot, gear.two_handed, gear.one_handed = None, False, False
        yield f"{gear.name} went to the pack, since it is now used differently."
    if gear.hp is not None and gear.hp >= max_hp(gear, catalogue):
        gear.hp = None
    if gear.charges is not None and gear.charges >= new.charges:
        gear.charges = None
    items = data.loadout.items
    for held in items if not new.capacity_lb else ():
        if held.inside is not None and items[held.inside] is gear:
            held.inside = None
            yield f"{held.name} was taken out of {gear.name}."


def _retype_all(book: Rulebook, data: CharacterData, old_text: str, key: str) -> list[str]:
    """Only the items of that very version: one that someone else has changed stays as it is."""
    catalogue = book_for(book, data).catalogue
    alike = [gear for gear in data.loadout.items if gear.rule == old_text]
    return [said for gear in alike for said in _retype(data, catalogue, gear, catalogue.types[key])]


def _switch_off(data: CharacterData, key: str) -> list[str]:
    data.play.timers.pop(f"spell:{key}", None)
    data.play.timers.pop(key, None)
    return [] if data.play.active.pop(key, None) is None else ["Its effect was switched off."]


def put(book: Rulebook, data: CharacterData, rule: PersonalRule) -> list[str]:
    """Adds it, or a new version of it. Returns sentences on what else that changed."""
    old = next((each for each in data.build.personal if each.key == rule.key), None)
    if old is None or old.name != rule.name:
        check_name_is_free(data.build, rule)
    add_rule(data.build, rule)
    if old and rule.table == "item":
        return _retype_all(book, data, old.text, rule.key)
    return _switch_off(data, rule.key) if rule.table == "spell" and "effects" not in rule.values else []


def carried_only(data: CharacterData) -> dict[str, Gear]:
    """One item for each rule that is in the pack but not among the character's own, by its digest."""
    own = {rule.text for rule in data.build.personal}
    return {digest(gear.rule): gear for gear in data.loadout.items if gear.rule and gear.rule not in own}


def adopt(book: Rulebook, data: CharacterData, gear: Gear) -> PersonalRule:
    """Another version of one of its own becomes a rule apart, so neither is lost."""
    text = gear.rule
    rule = PersonalRule.of(json.loads(text))
    if any(each.key == rule.key for each in data.build.personal):
        rule = changed_rule(rule, key="", name=gear.name[:100])
    put(book, data, rule)
    _retype_all(book, data, text, rule.key)
    return rule


def with_those_named(build: Build, rule: PersonalRule) -> list[PersonalRule]:
    """The rule, and the personal rules that it cannot do without."""
    found = [rule]
    for each in found:
        found += [other for other in build.personal if other.key in each.text and other not in found]
    return found


def uses(data: CharacterData, rule: PersonalRule) -> list[str]:
    """Where removing it would leave a hole. A key's random end makes it safe to look for as text."""
    build = data.build
    places: dict[str, object] = {"its race": build.race, "its goal": build.goal}
    places |= {f"level {number}": level for number, level in enumerate(build.levels, 1)}
    places["its spells"] = {
        key: picks for key, picks in build.spells.items() if picks.known or picks.prepared
    }
    places |= {f"the saved list {name}": each for name, each in data.play.prepared_lists.items()}
    places |= {f"the set of buffs {name}": each for name, each in data.play.buff_sets.items()}
    places |= {f"the {each.table} {each.name}": each.text for each in build.personal if each != rule}
    places |= {f"the item {gear.name}": (gear.spell, gear.spells) for gear in data.loadout.items}
    return [name for name, held in places.items() if rule.key in repr(held)]


def remove(data: CharacterData, rule: PersonalRule) -> list[str]:
    if places := uses(data, rule):
        raise Refusal(f"{rule.name} cannot be removed while it is used by: {', '.join(places)}.")
    build, play = data.build, data.play
    build.personal = tuple(each for each in build.personal if each != rule)
    for by_key in (build.spells, play.prepared_cast, play.slots_spent, play.uses_spent):
        by_key.pop(rule.key, None)
    play.pins = [pin for pin in play.pins if rule.key not in pin]
    kept = [f"{gear.name} keeps its rule." for gear in data.loadout.items if gear.type == rule.key]
    return _switch_off(data, rule.key) + kept


def use_instead(book: Rulebook, data: CharacterData, rule: PersonalRule, key: str) -> list[str]:
    """Puts another rule of its table wherever the character uses this one, which stays on the list."""
    name = table_of(book_for(book, data), rule.table)[key].name
    if rule.table == "class" and key in {*data.build.class_levels(), *data.build.spells}:
        raise Refusal(f"{data.build.name} already has levels or spells as {name}.")
    said = _switch_off(data, rule.key)
    others = [each for each in data.build.personal if each != rule and rule.key in each.text]
    own, data.build.personal = data.build.personal, ()
    data.build = build_from_json(json.loads(json.dumps(build_to_json(data.build)).replace(rule.key, key)))
    data.build.personal = own
    data.play = play_from_json(json.loads(json.dumps(play_to_json(data.play)).replace(rule.key, key)))
    for other in others:
        said += put(book, data, PersonalRule.of(json.loads(other.text.replace(rule.key, key))))
    for gear in data.loadout.items:
        if gear.spell == rule.key:
            gear.spell = key
        gear.spells = tuple(key if each == rule.key else each for each in gear.spells)
    return said + _retype_all(book, data, rule.text, key)

"""The columns of a personal rule. They have the names, words and limits of its table's own columns."""

from typing import Any

from characters.formats.shapes import (
    Check,
    FileRefused,
    Shape,
    flag,
    list_of,
    mapping,
    number,
    one_of,
    record,
    text,
    whole,
    wrong,
)
from characters.rules.book import spell_numbers, vocabulary, words
from characters.rules.book.progressions import ATTACK_QUARTERS
from characters.rules.book.tables import Effect
from characters.rules.personal.rows import CHILDREN, DEFAULTS, Values
from inventory.goods import words as goods
from inventory.goods.dice import parse_dice, split_dice
from inventory.goods.personal import PERSONAL_KEY, is_personal

MAX_RULES = 100  # of one character
MAX_CHILDREN = 20  # effects, prerequisites or features of one rule
MAX_SUMMARY = 2000
HIT_DICE = (4, 6, 8, 10, 12)
ITEM_KINDS = tuple(kind for kind in goods.KINDS if kind not in (*goods.SPELL_ITEMS, "custom"))
WEAPON_TRAITS = tuple(trait for trait in goods.WEAPON_TRAITS if trait not in ("built-in", "unarmed"))
ROLL_KINDS = ("damage", "healing", "temporary-hp", "other")
# Each point of these is a line or a box on a page.
COUNTING_TARGETS = (
    "extra-attack", "off-hand-attacks", "flurry-attacks", "natural-attack", "secondary-attack", "slots",
)  # fmt: skip
MOST_COUNTED = 10

KEY = text(80, blank=False)
KEY_OR_BLANK = text(80)
KEYS = list_of(KEY, 100)
SMALL = whole(0, 1000)
LEVEL = whole(1, words.MAX_LEVEL)
ABILITY = one_of(words.ABILITIES, blank=True)


def _dice(value: Any, where: str) -> str:
    written: str = text(12)(value, where).replace(" ", "").lower()
    try:
        parse_dice(written or "0")
    except ValueError as error:
        raise wrong(where, "dice such as 1d8", value) from error
    return written


def _hit_die(value: Any, where: str) -> int:
    if value not in HIT_DICE:
        raise wrong(where, f"one of {', '.join(map(str, HIT_DICE))}", value)
    return int(value)


def _own_key(value: Any, where: str) -> str:
    if not is_personal(KEY(value, where)):
        raise wrong(where, "a personal key such as “moonblade_3fa9c1d27b”", value)
    return str(value)


def _words(allowed: Any) -> Shape:
    return list_of(one_of(allowed), len(allowed))


DICE = Shape(_dice, text(12).schema)
EFFECT = record(
    {
        "target": text(120, blank=False),
        "operation": one_of(vocabulary.OPERATIONS),
        "amount": whole(-1000, 1000),
        "bonus_type": one_of(vocabulary.BONUS_TYPES),
        "ability": ABILITY,
        "positive_only": flag,
        "capped": flag,
        "per": one_of(vocabulary.STEPS, blank=True),
        "start": SMALL,
        "every": SMALL,
        "maximum": whole(1, 1000),
        "when": list_of(text(100, blank=False), 5),
        "text": text(200),
    },
    required=("target",),
)
PREREQUISITE = record(
    {"kind": one_of(words.PREREQUISITES), "subject": text(120), "minimum": SMALL, "count": whole(1, 50)},
    required=("kind",),
)
ROLL = record(
    {
        "kind": one_of(ROLL_KINDS),
        "types": list_of(text(40, blank=False), 2),
        "dice": DICE,
        "dice_every": whole(0, 20),
        "dice_most": whole(0, 100),
        "bonus": whole(0, 100),
        "bonus_most": SMALL,
    }
)
PREREQUISITES = list_of(PREREQUISITE, MAX_CHILDREN)

COMMON: dict[str, Check] = {
    "table": one_of(DEFAULTS),
    "key": Shape(_own_key, {"type": "string", "maxLength": 80, "pattern": f"^{PERSONAL_KEY.pattern}$"}),
    "name": text(100, blank=False),
    "summary": text(MAX_SUMMARY),
    "effects": list_of(EFFECT, MAX_CHILDREN),
}
COLUMNS: dict[str, dict[str, Check]] = {
    "feat": {
        "categories": _words(words.FEAT_CATEGORIES),
        "choice": one_of(words.FEAT_CHOICES, blank=True),
        "stacks": flag,
        "slot_increase": whole(0, 9),
        "prerequisites": PREREQUISITES,
    },
    "spell": {
        "levels": mapping(KEY, whole(0, 9), MAX_CHILDREN),
        "domains": mapping(KEY, whole(0, 9), MAX_CHILDREN),
        "school": one_of((*words.SCHOOLS, "universal")),
        "descriptors": list_of(text(40, blank=False), 10),
        "components": text(80),
        "casting_time": text(120, blank=False),
        "range": text(160),
        "target": text(400),
        "duration": text(200),
        "time_per_level": whole(0, 100),
        "time_unit": one_of(spell_numbers.ROUNDS_IN),
        "attack": one_of(spell_numbers.ATTACKS, blank=True),
        "save_kind": one_of(spell_numbers.SAVES, blank=True),
        "save_effect": one_of(spell_numbers.SAVE_EFFECTS),
        "resistible": one_of(("yes", "no"), blank=True),
        "affects": one_of(spell_numbers.AFFECTS, blank=True),
        "rolls": list_of(ROLL, 3),
    },
    "item": {
        "kind": one_of(ITEM_KINDS),
        "price_cp": whole(0, 2 * 10**9),
        "weight_lb": number(0, 10**6),
        "worn_at": one_of(goods.WORN_AT, blank=True),
        "magic": flag,
        "charges": whole(0, 10_000),
        "consumable": flag,
        "capacity_lb": number(0, 10**6),
        "hp": whole(1, 10_000),
        "hardness": SMALL,
        "made_of": one_of(goods.SUBSTANCES),
        "counts_as": KEY_OR_BLANK,
        "weapon_group": one_of(goods.WEAPON_GROUPS, blank=True),
        "effort": one_of(goods.EFFORTS, blank=True),
        "traits": _words(WEAPON_TRAITS),
        "damage": DICE,
        "threat": whole(2, 20),
        "multiplier": whole(1, 10),
        "damage_type": text(40),
        "range_ft": whole(0, 10_000),
        "ammunition": KEY_OR_BLANK,
        "armor_category": one_of(goods.ARMOR_CATEGORIES + goods.SHIELD_CATEGORIES, blank=True),
        "armor_bonus": SMALL,
        "max_dex": SMALL,
        "check_penalty": whole(-100, 0),
        "spell_failure": whole(0, 100),
    },
    "race": {
        "size": one_of(goods.SIZES),
        "speed": SMALL,
        **{f"{ability}_adjustment": whole(-20, 20) for ability in words.ABILITIES},
        "bonus_feats": whole(0, 10),
        "bonus_skill_points": whole(0, 10),
        "favored_class": KEY_OR_BLANK,
        "languages": KEYS,
        "any_bonus_language": flag,
    },
    "class": {
        "kind": one_of(("base", "npc", "prestige")),
        "last_level": LEVEL,
        "hit_die": Shape(_hit_die, {"enum": list(HIT_DICE)}),
        "skill_points": whole(0, 20),
        "attack_progression": one_of(ATTACK_QUARTERS),
        **{f"{save}_progression": one_of(("good", "poor")) for save in words.SAVES},
        "class_skills": KEYS,
        "proficiencies": _words(words.PROFICIENCIES),
        "weapons": KEYS,
        "alignments": _words(words.ALIGNMENTS),
        "spell_slots": KEY_OR_BLANK,
        "spell_list": KEY_OR_BLANK,
        "casting": one_of(("prepared", "spellbook", "spontaneous"), blank=True),
        "magic": one_of(("arcane", "divine"), blank=True),
        "casting_ability": ABILITY,
        "advances": one_of(words.ADVANCES, blank=True),
        "advances_except": _words([str(level) for level in range(1, words.MAX_LEVEL + 1)]),
        "features": list_of(record({"level": LEVEL, "feature": KEY}, ("level", "feature")), MAX_CHILDREN),
        "prerequisites": PREREQUISITES,
    },
}
_RECORDS = {table: record(COMMON | own, ("table", "key", "name")) for table, own in COLUMNS.items()}


def _item(values: Values) -> Values:
    """Where it is worn follows from its kind, so a name and a kind are enough."""
    kind = values.get("kind", "gear")
    if kind == "weapon":
        values = {"effort": "one-handed", "weapon_group": "simple"} | values | {"worn_at": "held"}
    elif kind in goods.WORN_BY_KIND:
        values = values | {"worn_at": goods.WORN_BY_KIND[kind]}
    elif values.get("effects") or values.get("effort"):
        values = {"worn_at": "held" if values.get("effort") else goods.SLOTLESS} | values
    if allowed := goods.CATEGORIES_BY_KIND.get(kind):
        values = {"armor_category": "light" if kind == "armor" else "shield"} | values
        if values["armor_category"] not in allowed:
            raise FileRefused(f"{values['name']}: choose one of these categories: {', '.join(allowed)}.")
    return values


def _fault(values: Values) -> str:
    """What no one column shows."""
    way = [bool(values.get(name)) for name in ("casting", "magic", "casting_ability")]
    if any(way) and not all(way) and not (values.get("spell_slots") or values.get("spell_list")):
        return "say whose spells a day it has, or leave out how it casts"
    for roll in values.get("rolls", ()):
        if not (roll.get("dice") or roll.get("bonus")):
            return "give its roll dice, a bonus, or both"
        if roll.get("dice_every") and "d" not in split_dice(roll.get("dice", ""))[0]:
            return "only dice grow with caster level; for a plain number, use the bonus"
    for each in values.get("effects", ()):
        effect = Effect(**each)
        many = abs(effect.amount) > MOST_COUNTED or effect.ability or (effect.per and effect.every)
        if many and effect.target.startswith(COUNTING_TARGETS):
            return f"“{effect.target}” takes a fixed number of at most {MOST_COUNTED}"
        if effect.operation == "multiply" and (effect.ability or effect.per):
            return "a percentage is a fixed number, with no ability or steps"
    return ""


def _filled(values: Values) -> Values:
    return {name: value for name, value in values.items() if value is not False and value not in ("", [], {})}


def _rule(value: Any, where: str) -> Values:
    """Without empty columns, so that two ways to say the same give the same."""
    table = record({"table": COMMON["table"]}, ("table",))(value, where)["table"]
    values = _filled(_RECORDS[table](value, where))
    values |= {name: [_filled(each) for each in values[name]] for name in CHILDREN if name in values}
    if fault := _fault(values):
        raise FileRefused(f"{values['name']}: {fault}.")
    return _item(values) if table == "item" else values


def _item_rule(value: Any, where: str) -> Values:
    values = _rule(value, where)
    if values["table"] != "item":
        raise wrong(f"{where}.table", "item", values["table"])
    return values


def _schema(table: str) -> dict[str, Any]:
    schema = _RECORDS[table].schema
    return schema | {"properties": schema["properties"] | {"table": {"const": table}}}


RULE = Shape(_rule, {"anyOf": [_schema(table) for table in COLUMNS]})
ITEM_RULE = Shape(_item_rule, {"type": "object", "description": "An item's rule, as in `personal`."})

"""The fields of a character file, and their limits. `docs/character-file.md` explains each.

The limits are far wider than the game's rules, which are the checker's business. They only keep out what
the database could not store or the sheet could not compute.

To add a field:

1. Give it a line in its record here, and one in `ADDED_IN`.
2. Read and write it in `build_json` or `items_json`. Write it only when it holds something.
3. Explain it in the manual, and run `python -m characters.formats.schema > docs/character-file.schema.json`.
"""

from collections.abc import Iterable
from typing import Any

from characters.formats.parsing import MAX_BYTES
from characters.formats.personal_format import ITEM_RULE, MAX_RULES, RULE
from characters.formats.shapes import (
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
from characters.rules.book import variants
from characters.rules.book.people import MAX_PERSONALITY
from characters.rules.book.tables import CharacterClass, Race
from characters.rules.book.templates import MOST_TEMPLATES
from characters.rules.book.words import (
    ABILITIES,
    ALIGNMENTS,
    COMPANION_KINDS,
    GENDERS,
    MAX_HIT_DICE,
    MAX_LEVEL,
    SAVES,
)
from characters.rules.playing.clock import MOST_ROUNDS
from characters.rules.playing.summons import MOST_SUMMONED
from inventory.goods.dice import parse_dice
from inventory.goods.words import SIZES, SLOTLESS, SLOTS

FORMAT = "rpgsite-character"
# The version that brought each later field, by its path: `{"play.timers": 2, "items.curse": 2}`.
ADDED_IN: dict[str, int] = {
    "play.always_accepts": 2,
    "play.buff_sets": 2,
    "play.pins": 2,
    "play.prepared_lists": 2,
    "play.timers": 2,
    "portrait": 2,
    "personal": 2,
    "items.rule": 2,
    "personality": 2,
    "play.stable": 2,
    "items.one_handed": 2,
    "items.spells": 2,
    "items.pages": 2,
    "spells.*.copied": 2,
    "play.failed_copies": 2,
    "play.xp_wanted": 2,
    "goal": 2,
    "variants": 2,
    "templates": 2,
    "entry": 2,
    "training": 2,
    "bond": 2,
    "minions": 2,
    "play.shape_by": 2,
    "play.summoned": 2,
}
_BEYOND_BASE_CLASSES = 2  # the version that brought NPC and prestige classes, and advancing casting
_BESTIARY = 2  # the version that brought creatures as races, and all nine sizes
_FIRST_SIZES = ("small", "medium", "large")
VERSION = max([_BEYOND_BASE_CLASSES, *ADDED_IN.values()])  # the newest that this site reads
MAX_ITEMS = 2000  # four times what a pack holds

KEY = text(80, blank=False)
KEYS = list_of(KEY, 100)
NAME = text(100, blank=False)
COUNT = whole(0, 1000)
BONUS = whole(-1000, 1000)
POINTS = whole(0, 10**6)
MONEY = whole(0, 10**12)


def _dice(value: Any, where: str) -> str | None:
    written: str = text(20)(value, where)
    if not written:
        return None
    try:
        parse_dice(written)
    except ValueError as error:
        raise wrong(where, "dice such as 1d8", value) from error
    return written


def _key_or_blank(value: Any, where: str) -> str | None:
    return text(80)(value, where) or None


def _uses(file: dict[str, Any], path: list[str]) -> bool:
    found = file.get(path[0])
    if not found or len(path) == 1:
        return bool(found)
    entries = found if isinstance(found, list) else [found]
    return any(_uses(entry, path[1:]) for entry in entries if entry and path[1] in entry)


def version_needed(
    file: dict[str, Any], classes: Iterable[CharacterClass] = (), race: Race | None = None
) -> int:
    """The oldest that has every field and class in use, so older sites refuse only what they misread."""
    versions = [version for path, version in ADDED_IN.items() if _uses(file, path.split("."))]
    versions += [_BEYOND_BASE_CLASSES for row in classes if row.kind != "base" or row.advances]
    sizes = {item.get("size", "medium") for item in file.get("items", ())} | {race.size if race else "medium"}
    if (race and race.nature.creature) or not sizes.issubset(_FIRST_SIZES):
        versions.append(_BESTIARY)
    return max(versions, default=1)


DICE = Shape(_dice, text(20).schema)
KEY_OR_BLANK = Shape(_key_or_blank, text(80).schema)

FEAT = record(
    {"feat": KEY, "choice": KEY_OR_BLANK, "slot": one_of(("level", "race", "class"))}, required=("feat",)
)
LEVEL = record(
    {
        "class": KEY,
        "hit_die": COUNT,
        "ability_increase": one_of(ABILITIES, blank=True),
        "skill_points": mapping(KEY, COUNT, 500),
        "feats": list_of(FEAT, 200),
        "choices": mapping(KEY, KEYS, 100),
    },
    required=("class", "hit_die"),
)
METAMAGIC = record({"index": COUNT, "feats": KEYS}, required=("index", "feats"))
SPELLS = record(
    {
        "known": list_of(KEY, 5000),
        "prepared": list_of(KEY, 1000),
        "metamagic": list_of(METAMAGIC, 1000),
        "copied": list_of(KEY, 5000),
    }
)
APPEARANCE = record(
    {"age": POINTS, "height_in": POINTS, "weight_lb": POINTS, "eyes": text(100), "hair": text(100)}
)
VARIANTS = record(
    {
        "point_buy": whole(0, variants.MOST_POINTS),
        "hit_points": one_of(variants.HIT_POINTS),
        "fractional": flag,
        "xp_penalty": one_of(variants.XP_PENALTY),
        "extra_feats": whole(0, variants.MOST_EXTRA_FEATS),
    }
)

TEMPLATE = record(
    {
        "template": KEY,
        "animal": text(80),
        "abilities": KEYS,
        "after": COUNT,
        "former_alignment": one_of(ALIGNMENTS),
    },
    required=("template",),
)

MAKE = {"masterwork": flag, "enhancement": whole(0, 100), "material": KEY_OR_BLANK, "abilities": KEYS}
ITEM = record(
    {
        "type": KEY,
        "name": text(200),
        "quantity": whole(1, 10**6),
        "slot": one_of((*SLOTS, SLOTLESS), blank=True),
        **MAKE,
        "hp": POINTS,
        "size": one_of(SIZES),
        "rule": ITEM_RULE,
        "two_handed": flag,
        "one_handed": flag,
        "strength_rating": whole(0, 100),
        "other_end": record(MAKE),
        "inside": whole(0, MAX_ITEMS),
        "spell": KEY_OR_BLANK,
        "spell_level": whole(0, 9),
        "caster_level": COUNT,
        "component_cost_cp": MONEY,
        "charges": whole(0, 10_000),
        "spells": list_of(KEY, 5000),
        "pages": POINTS,
        "attack": BONUS,
        "defense": BONUS,
        "damage": DICE,
        "price_cp": MONEY,
        "weight_lb": number(0, 10**6),
        "max_hp": whole(1, 10**6),
        "notes": text(10_000),
        "generated": flag,
    },
    required=("type",),
)

MODIFIER = record(
    {"name": text(100), "target": text(120, blank=False), "type": KEY, "value": BONUS},
    required=("name", "target", "value"),
)
TIMER = record(
    {
        "source": text(400),
        "caster_level": COUNT,
        "rounds": whole(1, MOST_ROUNDS),
        "temporary_hp": POINTS,
        "for_the_fight": flag,
    }
)
SUMMONED = record(
    {"creature": KEY, "count": whole(1, MOST_SUMMONED), "switches": KEYS}, required=("creature",)
)
TRAINING = record(
    {
        "creature": text(80),
        "name": text(100),
        "feats": list_of(text(160, blank=False), 100),
        "increases": list_of(one_of(ABILITIES), 100),
        "skill_points": mapping(KEY, COUNT, 500),
        "tricks": KEYS,
    }
)
BOND = record(
    {
        "kind": one_of((*COMPANION_KINDS, "summoned")),
        "creature": text(80),
        "level": COUNT,
        "alignment": one_of(ALIGNMENTS),
        "bases": mapping(one_of(("base_attack", *SAVES)), BONUS, 4),
        "hit_dice": COUNT,
        "hp": POINTS,
        "ranks": mapping(KEY, COUNT, 500),
        "older_skills": mapping(KEY, BONUS, 500),
        "training": TRAINING,
    },
    required=("kind",),
)
PLAY = record(
    {
        "damage": POINTS,
        "temporary_hp": POINTS,
        "nonlethal": POINTS,
        "xp": whole(0, 10**12),
        "active": mapping(KEY, COUNT, 500),
        "ability_damage": mapping(one_of(ABILITIES), COUNT, len(ABILITIES)),
        "modifiers": list_of(MODIFIER, 200),
        "uses_spent": mapping(KEY, POINTS, 500),
        "prepared_cast": mapping(KEY, list_of(COUNT, 1000), 100),
        "slots_spent": mapping(KEY, list_of(COUNT, 10), 100),
        "shape": text(80),
        "timers": mapping(text(90, blank=False), TIMER, 2000),
        "always_accepts": flag,
        "pins": list_of(text(400, blank=False), 100),
        "buff_sets": mapping(NAME, list_of(text(200, blank=False), 100), 100),
        "prepared_lists": mapping(NAME, mapping(KEY, list_of(text(2000, blank=False), 1000), 100), 100),
        "stable": flag,
        "failed_copies": mapping(KEY, COUNT, 5000),
        "xp_wanted": whole(0, 10**12),
        "shape_by": text(80),
        "summoned": mapping(text(90, blank=False), SUMMONED, MOST_SUMMONED),
    }
)

_ONE_CREATURE = {
    "seed": whole(-(2**63), 2**63 - 1),
    "name": NAME,
    "gender": one_of(GENDERS),
    "race": KEY,
    "entry": text(80),
    "templates": list_of(TEMPLATE, MOST_TEMPLATES),
    "alignment": one_of(ALIGNMENTS, blank=True),
    "appearance": APPEARANCE,
    "description": text(20_000),
    "personality": text(MAX_PERSONALITY),
    "notes": text(20_000),
    "plan": text(80),
    "goal": text(80),
    "variants": VARIANTS,
    "base_scores": record(dict.fromkeys(ABILITIES, whole(0, 200)), required=ABILITIES),
    "levels": list_of(LEVEL, MAX_HIT_DICE + MAX_LEVEL),
    "spells": mapping(KEY, SPELLS, 100),
    "personal": list_of(RULE, MAX_RULES),
    "budget_cp": MONEY,
    "purse": record(dict.fromkeys(("pp", "gp", "sp", "cp"), MONEY)),
    "coins_weigh": flag,
    "items": list_of(ITEM, MAX_ITEMS),
    "play": PLAY,
    "portrait": text(MAX_BYTES),
    "training": mapping(one_of(COMPANION_KINDS), TRAINING, len(COMPANION_KINDS)),
    "bond": BOND,
}
_REQUIRED = ("name", "gender", "race", "base_scores", "levels")
_MINION = record(
    {name: shape for name, shape in _ONE_CREATURE.items() if name != "personal"},
    required=(*_REQUIRED, "bond"),
)
MINION = Shape(_MINION.check, {"type": "object", "description": "A character's own fields, with `bond`."})
CHARACTER = record(
    {**_ONE_CREATURE, "minions": mapping(NAME, MINION, MOST_SUMMONED + len(COMPANION_KINDS))},
    required=_REQUIRED,
)

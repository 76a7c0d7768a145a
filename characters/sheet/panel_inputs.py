"""What each panel is drawn from. A digest of that tells whether a page's panel holds, without drawing it."""

from collections.abc import Callable
from dataclasses import fields
from functools import cache
from itertools import groupby
from operator import attrgetter
from typing import Any

from characters.rules.book.rulebook import Rulebook
from characters.rules.sheet import Casting, Sheet, SkillLine, SpellLine, SpellTier
from characters.sheet.arms import arms_of
from inventory.goods.gear import Loadout
from inventory.web.digests import digest_of_values

Reader = Callable[[Any], object]

ARMS = "arms"  # the one input that is no field of the sheet
_IN_EFFECT = "play.active play.timers play.summoned play.shape play.shape_by"
_KIND = "race size creature_type challenge_rating space_ft reach_ft"
# The sheet's fields that each panel reads. These panels get no log, and of the character only its `Basics`.
# They must ask nothing of the database or the request. Any other panel is drawn to learn whether it differs.
READS = {
    "identity": f"{_KIND} level racial_hit_dice own_classes "
    "build.name build.gender build.alignment build.templates",
    "bar": f"{_IN_EFFECT} play.modifiers health hp.total states hampering_load "
    "ac.total fort.total ref.total will.total",
    "problems": "states forbidden setbacks problems level xp next_level_xp",
    "health": "health hp states play.stable protections.immunities protections.resistance "
    "protections.percent_taken protections.reduction protections.regeneration",
    "attacks": f"{_KIND} {ARMS} attacks base_attack grapple flags forbidden switches play.active",
    "minions": "bonds",
    "powers": "feats features switches wild_shapes play.active",
    "armor": "ac touch_ac flat_footed_ac",
    "saves": "fort ref will",
    "pace": "initiative speed run modes movement",
    "switches": f"{_IN_EFFECT} play.modifiers play.ability_damage base_attack.total switches wild_shapes",
    "actions": "",
    "defenses": "total_defense check_penalty spell_failure load "
    "damage_reduction resistances immunities protections.vulnerabilities senses",
    "spells": "casting feats forbidden play.buff_sets",
    "abilities": "scores",
    "skills": "skills",
    "feats": "feats",
    "features": "features",
    "about": f"{_KIND} level hit_dice effective_level xp next_level_xp xp_penalty languages features "
    "build.appearance build.variants build.seed build.personality build.description build.notes",
    "companions": "bonds",
    "portrait": "",
    "personal": "build.personal",
}


def _fields_of(kind: Any, *but: str) -> Reader:
    return attrgetter(*(field.name for field in fields(kind) if field.name not in but))


_OF_SKILL = _fields_of(SkillLine, "skill")
_OF_CASTING = _fields_of(Casting, "character_class", "tiers")
_OF_TIER = _fields_of(SpellTier, "prepared", "known")
_OF_SPELL = _fields_of(SpellLine, "spell", "dc")


def _skills(sheet: Sheet) -> object:
    return {key: _OF_SKILL(line) for key, line in sheet.skills.items()}


def _spells(lines: list[SpellLine]) -> object:
    """Most of a list's spells have the same DC, so it is given once for each run of them."""
    runs = groupby(lines, attrgetter("dc"))
    return [(dc, [(line.spell.key, _OF_SPELL(line)) for line in run]) for dc, run in runs]


def _casting(sheet: Sheet) -> object:
    return [
        (
            each.character_class.key,
            _OF_CASTING(each),
            [(_OF_TIER(tier), _spells(tier.prepared), _spells(tier.known)) for tier in each.tiers],
        )
        for each in sheet.casting
    ]


# The long lists name their rules by key. Every digest covers the version of the rules.
_IN_SHORT: dict[str, Reader] = {"skills": _skills, "casting": _casting}
# Each has a digest of its own, since several panels read the same.
_DIGESTED_APART = {*_IN_SHORT, ARMS, "race", "feats", "features", "switches"}
_reader = cache(attrgetter)


class Inputs:
    """Of one sheet."""

    def __init__(self, book: Rulebook, sheet: Sheet, loadout: Loadout) -> None:
        self.sheet, self.arms = sheet, arms_of(book, sheet, loadout.items)
        self._digests: dict[str, str] = {}  # by path

    def values(self, name: str) -> list[object]:
        return [self._value(path) for path in READS[name].split()]

    def digest(self, name: str, reader: str) -> str:
        return digest_of_values(name, reader, [self._digest(path) for path in READS[name].split()])

    def _value(self, path: str) -> object:
        return self.arms if path == ARMS else _reader(path)(self.sheet)

    def _digest(self, path: str) -> object:
        if path not in _DIGESTED_APART:
            return self._value(path)
        if path not in self._digests:
            short = _IN_SHORT.get(path)
            self._digests[path] = digest_of_values(short(self.sheet) if short else self._value(path))
        return self._digests[path]

    def given_to(self, name: str, unlisted: list[str]) -> dict[str, object]:
        """What the panel's template gets of them."""
        tree = _tree(READS[name])
        return {"sheet": Listed(self.sheet, tree, unlisted), ARMS: self.arms if ARMS in tree else None}


@cache
def _tree(paths: str) -> dict[str, Any]:
    """By field, what is listed of it. That is empty where the whole of it is."""
    inner: dict[str, list[str]] = {}
    for path in paths.split():
        name, _, rest = path.partition(".")
        inner.setdefault(name, []).append(rest)
    return {name: {} if "" in rests else _tree(" ".join(rests)) for name, rests in inner.items()}


class Listed:
    """Stands in for a sheet while a panel is drawn. It notes in `unlisted` what is read beyond `tree`."""

    def __init__(self, whole: object, tree: dict[str, Any], unlisted: list[str]) -> None:
        self._whole, self._tree, self._unlisted = whole, tree, unlisted

    def __getattr__(self, name: str) -> Any:
        value, inner = getattr(self._whole, name), self._tree.get(name)
        if inner is None:
            self._unlisted.append(name)
        elif inner:
            value = Listed(value, inner, self._unlisted)
        setattr(self, name, value)
        return value

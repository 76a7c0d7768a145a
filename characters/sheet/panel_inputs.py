"""What each panel is drawn from. A digest of that tells whether a page's panel holds, without drawing it."""

from collections.abc import Callable
from dataclasses import fields
from functools import cache
from itertools import groupby
from operator import attrgetter
from typing import Any

from characters.rules.sheet import Casting, Sheet, SkillLine, SpellLine, SpellTier
from inventory.web.digests import digest_of_values

Reader = Callable[[Any], object]

_IN_EFFECT = "play.active play.timers play.summoned play.shape play.shape_by"
_KIND = "race size creature_type challenge_rating space_ft reach_ft"
# The sheet's fields that each panel reads. These panels get no log, and of the character only its `Basics`.
# They must ask nothing of the database or the request. Any other panel is drawn to learn whether it differs.
READS = {
    "identity": f"{_KIND} level racial_hit_dice own_classes "
    "build.name build.gender build.alignment build.templates",
    "bar": f"{_IN_EFFECT} play.modifiers health hp.total states ac.total fort.total ref.total will.total",
    "problems": "states forbidden setbacks problems",
    "health": "health hp states forbidden protections play.stable",
    "attacks": f"{_KIND} attacks base_attack grapple flags forbidden switches play.active",
    "minions": "bonds",
    "powers": "feats features switches wild_shapes play.active",
    "armor": "ac touch_ac flat_footed_ac",
    "saves": "fort ref will",
    "pace": "initiative speed run modes movement",
    "switches": f"{_IN_EFFECT} play.modifiers play.ability_damage base_attack.total switches wild_shapes",
    "actions": "",
    "defenses": "total_defense check_penalty spell_failure load "
    "damage_reduction resistances immunities protections senses",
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


def inputs_digest(name: str, sheet: Sheet, *others: object) -> str:
    return digest_of_values(name, others, [read(sheet) for read in _readers(READS[name])])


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


@cache
def _readers(paths: str) -> list[Reader]:
    """The long lists name their rules by key. Every digest covers the version of the rules."""
    short: dict[str, Reader] = {"skills": _skills, "casting": _casting}
    return [short.get(path) or attrgetter(path) for path in paths.split()]


class Listed:
    """Stands in for a sheet while a panel is drawn. It notes in `unlisted` what is read beyond `paths`."""

    def __init__(self, whole: object, paths: list[str], unlisted: list[str]) -> None:
        self._whole, self._unlisted = whole, unlisted
        inner: dict[str, list[str]] = {}
        for path in paths:
            name, _, rest = path.partition(".")
            inner.setdefault(name, []).append(rest)
        for name, rests in inner.items():
            value = getattr(whole, name)
            setattr(self, name, value if "" in rests else Listed(value, rests, unlisted))

    def __getattr__(self, name: str) -> Any:
        self._unlisted.append(name)
        return getattr(self._whole, name)

"""What makes a character a person, as immutable values. Each field is explained on its model."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from inventory.goods.catalogue import Row

QUIRK_KINDS = ("look", "manner", "want")
MAX_PERSONALITY = 400  # characters; three quirks always fit


@dataclass(frozen=True, slots=True, kw_only=True)
class Occupation(Row):
    words: tuple[str, ...] = ()
    female_words: tuple[str, ...] = ()
    male_words: tuple[str, ...] = ()
    character_class: str = ""
    plans: tuple[str, ...] = ()
    level: int = 1
    leads: bool = False
    alignment: str = ""
    school: str = ""
    wealth_percent: int = 100


@dataclass(frozen=True, slots=True, kw_only=True)
class Quirk(Row):
    kind: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Tactic(Row):
    needs: tuple[str, ...] = ()
    styles: tuple[str, ...] = ()
    rank: int = 50


@dataclass(frozen=True, slots=True, kw_only=True)
class People:
    occupations: Mapping[str, Occupation] = field(default_factory=dict)
    quirks: Mapping[str, Quirk] = field(default_factory=dict)
    tactics: Mapping[str, Tactic] = field(default_factory=dict)

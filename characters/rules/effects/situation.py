"""What a character's own numbers do back to its sources. `numbers.settling` works it out."""

from collections.abc import Mapping
from dataclasses import dataclass, field

FeatKey = tuple[str, str | None]  # a feat and its choice


@dataclass(frozen=True, slots=True)
class Situation:
    states: tuple[str, ...] = ()  # keys of `vocabulary.STATES`
    lost_feats: Mapping[FeatKey, str] = field(default_factory=dict)  # each with its reason
    suspended: Mapping[str, str] = field(default_factory=dict)  # conditions that do nothing, and why


ORDINARY = Situation()

"""The generator's tables as immutable values. Each field is explained on its model."""

from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True, slots=True, kw_only=True)
class WealthLevel:
    level: int
    pc_gp: int | None = None
    npc_gp: int | None = None
    retired: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class Preferences:
    wealth: Mapping[int, WealthLevel]

"""The values that every sheet makes by the hundred are msgspec Structs, which are several times quicker to
make, copy and compare than dataclasses. One with `gc=False` must never lead back to itself, or it would leak.
"""

from dataclasses import dataclass
from typing import TypeVar

from msgspec import Struct

StructT = TypeVar("StructT", bound=Struct)


def as_dataclass(struct: type[StructT]) -> type[StructT]:
    """Lets `dataclasses.replace`, `asdict` and `fields` take it, as they do every other value."""
    return dataclass(init=False, repr=False, eq=False, match_args=False)(struct)

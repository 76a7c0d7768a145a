"""Why an action changed nothing, in words for the player."""

from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Remedy:
    """A button that sends the refused request again with these fields added."""

    label: str
    fields: Mapping[str, str]


class Refusal(Exception):
    def __init__(self, message: str, remedy: Remedy | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.remedy = remedy


class BadInput(Refusal):
    """What was typed makes no sense, whatever the inventory holds."""


class Stale(Refusal):
    """The page showed something that is no longer so."""


class NotAllowed(Refusal):
    pass


class NameTaken(Refusal):
    pass


class OverLimit(Refusal):
    pass


class OnTheTable(Refusal):
    pass


class TooPoor(Refusal):
    pass

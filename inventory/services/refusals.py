"""Why an action changed nothing, in words for the player."""

from dataclasses import dataclass

RENAME = "rename"
CASH_GEMS = "cash-gems"
SURE = "sure"


@dataclass(frozen=True, slots=True)
class Remedy:
    """A button that sends the refused request again. Its key then shows in `Pack.accepted`."""

    label: str
    key: str


class Refusal(Exception):
    def __init__(self, message: str, remedy: Remedy | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.remedy = remedy


class BadInput(Refusal):
    """What was typed makes no sense, whatever the inventory holds."""


class Stale(Refusal):
    """The page showed something that is no longer so."""


class Question(Refusal):
    """The action waits for a yes, which is its remedy."""


class NotAllowed(Refusal):
    """The user can see the inventory, but may not do this."""


class NotFound(Refusal):
    """An inventory is gone or is a stranger's; the two read alike."""


class NameTaken(Refusal):
    pass


class OverLimit(Refusal):
    pass


class OnTheTable(Refusal):
    pass


class TooPoor(Refusal):
    pass

"""What a character may not do just now, and why."""

from characters.rules.book.vocabulary import ACTIONS
from characters.rules.numbers.body import Body


def forbidden(body: Body, state: str) -> dict[str, str]:
    """The reason by action, worded to follow "Cannot cast: "."""
    reasons = {}
    for action, (flag, what) in ACTIONS.items():
        cause = state if state in ("dead", "dying", "unconscious") else body.modifiers.flag_source(flag)
        if cause:
            reasons[action] = f"no {what} while {cause.lower()}"
    return reasons

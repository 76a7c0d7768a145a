"""What a character may not do just now, and why."""

from characters.rules.book.vocabulary import ACTIONS
from characters.rules.numbers.body import Body


def why_forbidden(body: Body, action: str) -> str:
    """Such as "no spells while stunned", or "" if it is allowed."""
    flag, what = ACTIONS[action]
    cause = body.modifiers.causes.get(flag)
    if not cause and flag == "no-run" and body.load.category == "overloaded":
        cause = "overloaded"
    return f"no {what} while {cause}" if cause else ""


def forbidden(body: Body) -> dict[str, str]:
    return {action: reason for action in ACTIONS if (reason := why_forbidden(body, action))}

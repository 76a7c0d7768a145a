"""What a character may not do just now, and why."""

from characters.rules.book.vocabulary import ACTIONS
from characters.rules.numbers.body import Body


def _why_no_charge(body: Body) -> str:
    """Whoever has only one action a turn cannot run, but can still charge as far as one move goes."""
    modifiers = body.modifiers
    flags = modifiers.grants["flag"]
    hurried = {source for flag, source in flags if flag == "no-full-round"}
    if not hurried:
        return modifiers.causes["no-run"]
    stopped = (source.name.lower() for flag, source in flags if flag == "no-run" and source not in hurried)
    return modifiers.causes.get("no-moving") or modifiers.causes.get("no-standard") or next(stopped, "")


def why_forbidden(body: Body, action: str) -> str:
    """Such as "no spells while stunned", or "" if it is allowed."""
    flag, what = ACTIONS[action]
    cause = body.modifiers.causes.get(flag)
    if action == "charge" and cause:
        cause = _why_no_charge(body)
    if not cause and flag == "no-run" and body.load.category == "overloaded":
        cause = "overloaded"
    return f"no {what} while {cause}" if cause else ""


def forbidden(body: Body) -> dict[str, str]:
    return {action: reason for action in ACTIONS if (reason := why_forbidden(body, action))}

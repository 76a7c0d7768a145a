"""Counts, lists and measures as a sentence has them."""

from collections.abc import Iterable


def decimal(number: float) -> str:
    """4 and 4.5, never 4.0."""
    return f"{number:,.2f}".rstrip("0").rstrip(".")


def counted(count: float, thing: str) -> str:
    """Such as "1 charge" or "12 charges"."""
    return f"{decimal(count)} {thing}{'' if count == 1 else 's'}"


def listed(names: Iterable[str], last: str = "and") -> str:
    """Such as "Ann, Bo and Cyd"."""
    *most, final = list(names) or [""]
    return f"{', '.join(most)} {last} {final}" if most else final


def feet_and_inches(inches: int) -> str:
    return f"{inches // 12} ft {inches % 12} in"


def uncapitalized(name: str) -> str:
    """A name in the middle of a sentence. "Summon monster IV" keeps its numeral."""
    return name[:1].lower() + name[1:]

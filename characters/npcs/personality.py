"""A line for the game master to play an NPC by: a look, a manner and a want."""

from collections.abc import Iterator
from random import Random

from characters.formats.wording import one_line
from characters.generator.chance import dealt
from characters.rules.book.people import MAX_PERSONALITY, QUIRK_KINDS
from characters.rules.book.rulebook import Rulebook


def personalities(book: Rulebook, rng: Random) -> Iterator[str]:
    """Without end. No quirk comes twice until all of its kind have come."""
    quirks = [row for row in book.people.quirks.values() if not row.retired]
    by_kind = ([row.name.rstrip(".") for row in quirks if row.kind == kind] for kind in QUIRK_KINDS)
    decks = [dealt(phrases, rng) for phrases in by_kind if phrases]
    while True:
        yield " ".join(f"{next(deck)}." for deck in decks)


def clean_personality(text: str) -> str:
    line = one_line(text)
    if len(line) > MAX_PERSONALITY:
        raise ValueError(
            f"A personality can have at most {MAX_PERSONALITY} characters; this one has {len(line)}."
        )
    return line

"""The creature types that a spell is limited to, read from the words for its target."""

import re

from characters.rules.book.names import plain
from characters.rules.book.rulebook import Rulebook, per_rulebook
from characters.rules.book.tables import Spell


@per_rulebook
def _types_by_name(book: Rulebook) -> dict[str, str]:
    """Without the subtypes. The longest come first, so a monstrous humanoid is not read as a humanoid."""
    keys = (key for key, row in book.creature_types.items() if row.racial_class)
    return {plain(key): key for key in sorted(keys, key=len, reverse=True)}


def types_targeted(book: Rulebook, spell: Spell) -> tuple[str, ...]:
    """Empty for any. "Plants in a 40-ft. spread" are where a spell works, and not whom it works on."""
    types = _types_by_name(book)
    if not (types and spell.school):
        return ()
    named = re.findall(rf"\b({'|'.join(map(re.escape, types))})s?\b(?! in a)", spell.target.lower())
    return tuple(dict.fromkeys(types[name] for name in named))

"""Phrases that the text sheet, the stat block and the printed sheet share."""

from characters.formats.wording.basics import (
    NOTHING,
    SOURCE_OF_NOTE,
    bonuses,
    notes,
    one_line,
    ordinal,
    parts,
    pounds,
    score,
)
from characters.formats.wording.fighting import (
    armor_burden,
    armor_class,
    attack_cells,
    attack_name,
    attack_notes,
    grapple,
    protections,
    saves,
    to_hit,
)
from characters.formats.wording.gear import coins, item_line, item_place, load
from characters.formats.wording.play import in_effect, play_rows, restrictions, wounds
from characters.formats.wording.powers import (
    allows_a_save,
    casting_facts,
    known_label,
    power_line,
    power_numbers,
    skill_line,
    slots,
    spell_line,
    usable_skills,
)
from characters.formats.wording.who import (
    COMPANION_KINDS,
    alignment,
    challenge_rating,
    companion_title,
    entry_rows,
    identity,
    looks,
    personal_rows,
    size_and_type,
    space_and_reach,
)

__all__ = [
    "COMPANION_KINDS", "NOTHING", "SOURCE_OF_NOTE", "alignment", "allows_a_save", "armor_burden",
    "armor_class", "attack_cells", "attack_name", "attack_notes", "bonuses", "casting_facts",
    "challenge_rating", "coins", "companion_title", "entry_rows", "grapple", "identity", "in_effect",
    "item_line", "item_place", "known_label", "load", "looks", "notes", "one_line", "ordinal", "parts",
    "personal_rows", "play_rows", "pounds", "power_line", "power_numbers", "protections", "restrictions",
    "saves", "score", "size_and_type", "skill_line", "slots", "space_and_reach", "spell_line", "to_hit",
    "usable_skills", "wounds",
]  # fmt: skip

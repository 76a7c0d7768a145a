"""The spells that every spellbook starts with."""

from characters.rules.book.creature_races import casting_keys
from characters.rules.book.rulebook import Rulebook, spell_list
from characters.rules.build import Build
from characters.rules.levels import spell_rules
from characters.rules.levels.replay import standing_after


def free_cantrips(book: Rulebook, build: Build) -> dict[str, list[str]]:
    """By class, the 0-level spells that come with a spellbook: all that are not barred."""
    free = {}
    for key in casting_keys(book, build.race, build.class_levels()):
        if book.classes[key].casting == "spellbook":
            has = standing_after(book, build)
            barred = has.granted_to(key, "prohibited"), spell_rules.barred_descriptors(has, key)
            offered = [spell for spell in spell_list(book, key)[0] if not spell.retired]
            free[key] = [spell.key for spell in offered if not spell_rules.why_barred(spell, *barred)]
    return free

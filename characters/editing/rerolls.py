"""The generator's rerolls, made safe for a character that has been played."""

from copy import deepcopy
from dataclasses import replace
from random import Random

from characters.editing.spell_lists import set_prepared
from characters.generator.concept import concept_of
from characters.generator.reroll import REROLLS
from characters.rules.book.rulebook import Rulebook
from characters.rules.build import CharacterData
from inventory.goods.gear import Loadout
from inventory.goods.money import pay
from inventory.goods.pricing import wealth_cp
from inventory.goods.settling import settle


def reroll(book: Rulebook, data: CharacterData, part: str, seed: int) -> CharacterData:
    """A copy. The same seed gives the same one, so what was previewed can be applied."""
    rolled = REROLLS[part](book, data, Random(seed))
    if part == "gear":
        rolled.loadout = settle(_nothing_free(book, data, rolled.loadout))[0]
    if part != "spells":
        return rolled
    after = deepcopy(data)
    for key, picks in rolled.build.spells.items():
        set_prepared(after, key, picks.prepared)
        if key in after.build.spells:
            own = after.build.spells[key]
            # What was copied in has been paid for, so it stays.
            own.copied = [spell for spell in own.copied if spell not in picks.known]
            own.known = picks.known + own.copied
        else:
            after.build.spells[key] = picks
    return after


def _nothing_free(book: Rulebook, before: CharacterData, loadout: Loadout) -> Loadout:
    """An outfit and a spellbook were free once. One that was sold is paid for, or done without."""
    excess = wealth_cp(loadout, book.catalogue) - wealth_cp(before.loadout, book.catalogue)
    if excess <= 0:
        return loadout
    if excess <= loadout.purse.total_cp:
        return replace(loadout, purse=pay(loadout.purse, excess))
    taste = concept_of(book, before).taste
    free = {*taste.free_items, *taste.spellbooks}
    staying = [at for at, gear in enumerate(loadout.items) if gear.id or gear.type not in free]
    places: dict[int | None, int] = {old: new for new, old in enumerate(staying)}
    items = [replace(loadout.items[at], inside=places.get(loadout.items[at].inside)) for at in staying]
    return replace(loadout, items=items)

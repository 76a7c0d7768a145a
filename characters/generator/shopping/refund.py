"""Taking back what the generator bought, so that it can shop again."""

from dataclasses import replace

from characters.generator.concept import Concept
from characters.rules.build import CharacterData
from inventory.goods.gear import Loadout
from inventory.goods.money import pay
from inventory.goods.pricing import value_cp


def take_back(concept: Concept, data: CharacterData) -> tuple[Loadout, int]:
    """What stays, and the money to shop with: the trade-in, and coins up to the character's budget."""
    catalogue, loadout = concept.book.catalogue, data.loadout
    # A spellbook holds its owner's spells, an outfit was free, and notes are the player's own.
    staying = [
        at
        for at, gear in enumerate(loadout.items)
        if not gear.generated
        or gear.notes
        or gear.type in concept.taste.spellbooks
        or catalogue.type_of(gear).kind == "clothing"
    ]
    for at in staying:  # grows as it goes: a container stays with whatever it holds
        if (outer := loadout.items[at].inside) is not None and outer not in staying:
            staying.append(outer)
    staying.sort()
    places: dict[int | None, int] = {old: new for new, old in enumerate(staying)}
    kept = [replace(loadout.items[at], inside=places.get(loadout.items[at].inside)) for at in staying]
    trade_in = sum(value_cp(gear, catalogue) for at, gear in enumerate(loadout.items) if at not in places)
    coins = loadout.purse.total_cp
    if data.build.budget_cp:
        # What was bought from the budget and stays is not paid for a second time.
        spent = sum(value_cp(gear, catalogue) for gear in kept if gear.generated)
        coins = min(coins, max(0, data.build.budget_cp - spent - trade_in))
    return Loadout(kept, pay(loadout.purse, coins), loadout.coins_weigh), trade_in + coins

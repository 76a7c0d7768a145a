"""A monster's treasure: rolled by its entry, and put to use where that does it good."""

from collections.abc import Iterator
from copy import deepcopy
from dataclasses import replace
from math import ceil
from random import Random

from characters.generator.hoards import HoardRoller
from characters.rules.book.layering import treasure_of
from characters.rules.book.rulebook import Rulebook
from characters.rules.book.treasure import HIGHEST_ENCOUNTER
from characters.rules.build import CharacterData
from characters.rules.compute import compute_sheet
from characters.rules.levels.attainments import LEAST_INTELLIGENCE
from characters.rules.sheet import Sheet
from inventory.goods import money
from inventory.goods.dice import parse_dice
from inventory.goods.gear import Coins, Gear
from inventory.goods.hands import in_two_hands, slots_for
from inventory.goods.naming import fold, free_name
from inventory.goods.pricing import value_cp
from inventory.goods.qualities import carried_weight, weight_lb
from inventory.goods.stacks import size_matters
from inventory.goods.words import SLOTLESS


def _percents(sheet: Sheet) -> dict[str, int]:
    has = treasure_of(sheet.race.nature)
    return {"coins": has.coins, "goods": has.goods, "items": has.items} if has else {}


def _roll(roller: HoardRoller, sheet: Sheet) -> tuple[list[Gear], Coins]:
    """Double is two rolls. Half is half the coins, but an even chance of goods or items.

    The tables are for whole encounters, so a rating of 1/2 has an even chance of any.
    """
    percents, rating, rng = _percents(sheet), sheet.challenge_rating, roller.dice
    items: list[Gear] = []
    coins = Coins()
    for table in roller.tables_for(min(ceil(rating), HIGHEST_ENCOUNTER)) if rng.random() < rating else ():
        for left in range(percents.get(table.share, 0), 0, -100):
            if table.share == "coins" or rng.randrange(100) < left:
                roller.coins = Coins()
                items += roller.roll_on(table.key)
                kept = min(left, 100) if table.share == "coins" else 100
                some = {coin: getattr(roller.coins, coin) * kept // 100 for coin in money.COIN_NAMES}
                coins = money.add(coins, Coins(**some))
    return roller.stacked(items), coins


def _merits(sheet: Sheet) -> list[float]:
    """What no new item may lower."""
    armed = [each for each in sheet.attacks if each.wielded and not (each.mode or each.natural)]
    blows = armed or [each for each in sheet.attacks if each.index is None and not each.mode]
    stats = (sheet.ac, sheet.fort, sheet.ref, sheet.will, sheet.hp, sheet.speed, *sheet.scores.values())
    return [
        *(stat.total for stat in stats),
        max((each.attack.total for each in blows), default=0),
        sum(parse_dice(each.dice or "0").average + each.damage_bonus.total for each in blows),
        -sum(casting.spell_failure for casting in sheet.casting),
        -len(sheet.problems),
    ]


def _places(book: Rulebook, data: CharacterData, sheet: Sheet, gear: Gear) -> Iterator[str]:
    """A weapon takes only the place of one that is used in the same way."""
    nature, catalogue = sheet.race.nature, book.catalogue
    item, worn = catalogue.type_of(gear), {each.slot: each for each in data.loadout.items}
    held = worn.get("main-hand")
    if item.is_weapon:
        if held and ("ranged" in item.traits) == ("ranged" in catalogue.type_of(held).traits):
            yield "main-hand"
    elif item.kind == "shield":
        if held and not in_two_hands(held, catalogue, sheet.size):
            yield "off-hand"
    elif item.worn_at != "held" and (nature.humanoid_shape or item.kind != "armor"):
        yield from sorted(slots_for(gear, catalogue), key=worn.__contains__)


def _put_to_use(book: Rulebook, data: CharacterData, sheet: Sheet, at: int) -> tuple[CharacterData, Sheet]:
    """What it can use is of its own size, since that is why it kept the thing."""
    found = data.loadout.items[at]
    for slot in _places(book, data, sheet, found) if found.quantity == 1 else ():
        items = [replace(each) for each in data.loadout.items]
        trial, gear = replace(data, loadout=replace(data.loadout, items=items)), items[at]
        ousted = [each for each in items if each.slot == slot != SLOTLESS]
        for each in ousted:
            each.slot = None
        gear.slot, gear.size = slot, sheet.size if size_matters(gear, book.catalogue) else gear.size
        item = book.catalogue.type_of(gear)
        if item.ammunition and all(each.type != item.ammunition for each in items):
            continue
        after = compute_sheet(book, trial)
        gains = [new - old for new, old in zip(_merits(after), _merits(sheet), strict=True)]
        if min(gains) >= 0 and (max(gains) > 0 or (item.magic and not ousted)):
            return trial, after
    return data, sheet


def with_treasure(book: Rulebook, data: CharacterData, rng: Random) -> CharacterData:
    """A copy. Treasure never slows it: its coins weigh nothing, and what is too heavy comes as gold."""
    sheet, catalogue = compute_sheet(book, data), book.catalogue
    found, coins = _roll(HoardRoller(book, rng), sheet)
    if not (found or coins.count):
        return data
    loadout = replace(deepcopy(data.loadout), purse=money.add(data.loadout.purse, coins), coins_weigh=False)
    had, weight = len(loadout.items), carried_weight(loadout, catalogue)
    room = next((limit for limit in sheet.load.limits if limit >= weight), weight) - weight
    for gear in found:
        if (pounds := weight_lb(gear, catalogue)) > room:
            loadout.purse = money.add(loadout.purse, Coins(gp=value_cp(gear, catalogue) // 100))
        else:
            room -= pounds
            name = free_name(gear.name, {fold(each.name) for each in loadout.items})
            loadout.items.append(replace(gear, name=name))
    data, wits = replace(data, loadout=loadout), sheet.scores["int"]
    if not wits.absent and wits.total >= LEAST_INTELLIGENCE and "incorporeal" not in sheet.flags:
        for at in range(had, len(loadout.items)):
            data, sheet = _put_to_use(book, data, sheet, at)
    return data

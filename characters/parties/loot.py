"""Sharing out treasure. These are steps within an action that has locked the stash."""

from collections.abc import Sequence
from dataclasses import asdict
from random import Random

from characters.models import Character, Hoard, Party
from characters.parties.treasure import roll_hoard
from characters.rules.build import CharacterData
from characters.rules.compute import compute_sheet
from characters.rules.playing import play
from characters.storage import database
from characters.storage.rulebook import current_rulebook
from inventory.goods.gear import Coins, Gear, Loadout
from inventory.goods.money import format_coins, format_cp
from inventory.goods.owned import read_details, write_details
from inventory.goods.phrases import listed
from inventory.goods.stacks import label
from inventory.services import moving, purse
from inventory.services.pack import Pack
from inventory.services.refusals import Refusal, Stale


def _names(named: Sequence[Pack | Character]) -> str:
    return listed(each.name for each in named)


def _each(named: Sequence[object]) -> str:
    return " each" if len(named) > 1 else ""


def put_item(stash: Pack, giver: Pack, item_id: int, quantity: int | None) -> None:
    moved = moving.move(giver, stash, giver.item(item_id), quantity)
    stash.said.insert(0, f"{giver.name} put in {moved}.")
    giver.say(f"Put {moved} in {stash.name}.")


def put_coins(stash: Pack, giver: Pack, coins: Coins) -> str:
    purse.hand_coins(giver, coins, stash)
    stash.say(f"{giver.name} put in {format_coins(coins)}.")
    message = " ".join([*giver.said, *stash.said])  # with any gems that were cashed for it
    giver.say(f"Put {format_coins(coins)} in {stash.name}.")
    return message


def take_coins(stash: Pack, taker: Pack, coins: Coins) -> None:
    purse.hand_coins(stash, coins, taker)
    stash.say(f"{taker.name} took {format_coins(coins)}.")
    taker.say(f"Took {format_coins(coins)} from {stash.name}.")


def split_coins(stash: Pack, sharers: Sequence[Pack]) -> None:
    """By value, and paid in few coins, so that a heap of copper weighs nobody down."""
    if not sharers:
        raise Refusal("There is nobody in the party to split the coins between.")
    share = stash.purse.total_cp // len(sharers)
    if not share:
        raise Refusal(f"{stash.name} has {format_cp(stash.purse.total_cp)}: too little to split.")
    for sharer in sharers:
        purse.pay(stash, share, sharer)
        sharer.say(f"Got {format_cp(share)}, a share of {stash.name}.")
    left = f" {format_cp(stash.purse.total_cp)} stays in the stash." if stash.purse.total_cp else ""
    stash.say(f"Split the coins: {format_cp(share)}{_each(sharers)} to {_names(sharers)}.{left}")


def award_coins(stash: Pack, winners: Sequence[Pack], coins: Coins) -> None:
    """New money: it does not come out of the stash, whose ledger only tells the table about it."""
    for winner in winners:
        purse.receive_coins(winner, coins)
        winner.say(f"Was awarded {format_coins(coins)}.")
    stash.say(f"Awarded {format_coins(coins)}{_each(winners)} to {_names(winners)}.")


def award_xp(stash: Pack, winners: Sequence[Character], xp: int) -> None:
    """A negative amount takes back a mistake."""
    book = current_rulebook()

    def add(data: CharacterData) -> bool:
        sheet = compute_sheet(book, data)
        try:
            play.add_xp(sheet, xp)
        except play.PlayRefused as refusal:
            raise Refusal(f"{data.build.name}: {refusal}") from refusal
        return sheet.xp < sheet.next_level_xp <= sheet.xp + xp

    ready = [winner for winner in winners if database.change(winner, add)]
    amount = f"{abs(xp):,} XP{_each(winners)}"
    stash.say(
        f"Awarded {amount} to {_names(winners)}." if xp > 0 else f"Took {amount} from {_names(winners)}."
    )
    if ready:
        stash.say(f"{_names(ready)} can level up.")


def new_hoard(party: Party, level: int, dice: Random) -> Hoard:
    """In place of any that the game master was looking over."""
    rolled = roll_hoard(level, dice)
    items = [
        {"type": gear.type, "name": gear.name, "quantity": gear.quantity, **write_details(gear)}
        for gear in rolled.items
    ]
    Hoard.objects.filter(party=party).delete()
    return Hoard.objects.create(party=party, level=level, coins=asdict(rolled.purse), items=items)


def contents_of(hoard: Hoard) -> Loadout:
    return Loadout([Gear(**read_details(item)) for item in hoard.items], Coins(**hoard.coins))


def claim_hoard(party: Party, hoard_id: int) -> Loadout:
    """Takes away the hoard that a page showed, and no other."""
    hoard = Hoard.objects.filter(party=party, pk=hoard_id).first()
    if hoard is None:
        raise Stale("That hoard has been dropped, discarded or rolled again since.")
    hoard.delete()
    return contents_of(hoard)


def drop_hoard(stash: Pack, treasure: Loadout) -> None:
    coins = [format_coins(treasure.purse)] if treasure.purse.count else []
    stash.say(f"The party found {', '.join([*coins, *map(label, treasure.items)]) or 'nothing'}.")
    purse.receive_coins(stash, treasure.purse)
    for gear in treasure.items:
        moving.add(stash, gear, rename=True)

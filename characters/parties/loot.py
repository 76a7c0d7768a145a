"""Sharing out treasure. These are steps within an action that has locked the stash."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from random import Random
from typing import Any

from django.http import QueryDict

from characters.formats.build_json import build_from_json
from characters.models import Character, Hoard, Party, PlayLine
from characters.parties.treasure import roll_hoard
from characters.rules.levels.replay import standing_after
from characters.rules.playing import play
from characters.sheet.play_log import take_steps
from characters.sheet.steps import STEPS
from characters.storage.rulebook import current_rulebook
from inventory.goods import money
from inventory.goods.gear import Coins, Gear, Loadout
from inventory.goods.money import format_coins, format_cp
from inventory.goods.naming import fold
from inventory.goods.owned import Owned, read_details, write_details
from inventory.goods.phrases import listed
from inventory.goods.qualities import carried_weight
from inventory.goods.stacks import label
from inventory.goods.unidentified import conceal
from inventory.services import many, moving, purse
from inventory.services.keepers import Visitor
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
    """The coins as they are. Only a heap that someone could not lift is changed for larger coins first."""
    if not sharers:
        raise Refusal("There is nobody in the party to split the coins between.")
    share, left = money.divide(stash.purse, len(sharers))
    if not share.count:
        raise Refusal(f"{stash.name} has {format_cp(stash.purse.total_cp)}: too little to split.")
    notes = [f"{format_coins(left)} stays in the stash."] if left.count else []
    if weak := [sharer for sharer in sharers if not _can_carry(sharer, share)]:
        notes.append(f"{_names(weak)} could not carry {format_coins(share)}, so the coins were changed up.")
        share = money.coins_for(share.total_cp, platinum=True)
    stash.purse = left
    for sharer in sharers:
        purse.receive_coins(sharer, share)
        sharer.say(f"Got {format_coins(share)}, a share of {stash.name}.")
    stash.said += [f"Split the coins: {format_coins(share)}{_each(sharers)} to {_names(sharers)}.", *notes]


def sell_and_split(
    stash: Pack, sharers: Sequence[Pack], items: Sequence[Owned], merchant: Pack | None, *, with_coins: bool
) -> str:
    """Shares out what the items fetch, and `with_coins` what the stash held before too."""
    if not sharers:
        raise Refusal("There is nobody in the party to split the coins between.")
    kept = Coins() if with_coins else stash.purse
    coins = f", with the stash’s {format_coins(stash.purse)}," if with_coins and stash.purse.count else ""
    stash.purse = stash.purse if with_coins else Coins()
    sold = many.sell(stash, items, merchant, f" and split that{coins} between {_names(sharers)}")
    told = len(stash.said)
    if money.divide(stash.purse, len(sharers))[0].count:
        split_coins(stash, sharers)
    else:
        stash.say("That is too little to split, and stays in the stash.")
    stash.purse = money.add(stash.purse, kept)
    return " ".join([sold, *stash.said[told:]])


def _can_carry(pack: Pack, coins: Coins) -> bool:
    if pack.has_room_for(money.add(pack.purse, coins)):
        return True
    capacity, loadout = pack.bearer.capacity_lb, pack.loadout()
    loadout.purse = money.add(loadout.purse, coins)
    return capacity is None or not pack.coins_weigh or carried_weight(loadout, pack.catalogue) <= capacity


def award_coins(stash: Pack, winners: Sequence[Pack], coins: Coins) -> None:
    """New money: it does not come out of the stash, whose ledger only tells the table about it."""
    for winner in winners:
        purse.receive_coins(winner, coins)
        winner.say(f"Was awarded {format_coins(coins)}.")
    stash.say(f"Awarded {format_coins(coins)}{_each(winners)} to {_names(winners)}.")


def award_xp(stash: Pack, winners: Sequence[Character], xp: int) -> None:
    """A negative amount takes back a mistake."""
    gains = [_after_penalty(winner, xp) for winner in winners]
    lines = _add_xp(stash.inventory.owner, dict(zip(winners, gains, strict=True)))
    cut = [(winner, gain) for winner, gain in zip(winners, gains, strict=True) if gain != xp]
    ready = [winner for winner, line in zip(winners, lines, strict=True) if play.LEVEL_REACHED in line.text]
    stash.memo["xp"] = {
        "each": xp,
        "to": [str(winner.pk) for winner in winners],
        "lines": [line.pk for line in lines],
        "cut_to": {str(winner.pk): gain for winner, gain in cut},
    }
    amount = f"{abs(xp):,} XP{_each(winners)}"
    stash.say(
        f"Awarded {amount} to {_names(winners)}." if xp > 0 else f"Took {amount} from {_names(winners)}."
    )
    for winner, gain in cut:
        stash.say(f"The multiclass penalty leaves {winner.name} {gain:,}.")
    if ready:
        stash.say(f"{_names(ready)} can level up.")


def _after_penalty(winner: Character, xp: int) -> int:
    if xp < 0 or winner.build.get("variants", {}).get("xp_penalty") != "applied":
        return xp
    build = build_from_json(winner.build)
    if len(build.class_levels()) < 2:
        return xp
    return xp * max(0, 100 - standing_after(current_rulebook(), build).xp_penalty()) // 100


def take_back_xp(party: Party, award: Mapping[str, Any]) -> str:
    """Undoes `award_xp`, from its memo."""
    players = Character.objects.filter(membership__in=party.members.players())
    winners = list(players.filter(pk__in=award["to"]).only("name").order_by("membership"))
    if len(winners) < len(award["to"]):
        raise Stale("That can no longer be undone: someone who got the XP has left the party.")
    undone = PlayLine.objects.filter(pk__in=award.get("lines", ()), undone=True)  # by the players themselves
    returned = set(undone.values_list("character", flat=True))
    cut_to, owing = award.get("cut_to", {}), [each for each in winners if each.pk not in returned]
    _add_xp(party.game_master, {each: -cut_to.get(str(each.pk), award["each"]) for each in owing})
    return ""


def _add_xp(game_master: Visitor, gains: Mapping[Character, int]) -> list[PlayLine]:
    def refuse(winner: Character, refusal: play.PlayRefused) -> None:
        raise Refusal(f"{winner.name}: {refusal}") from refusal

    forms = {xp: QueryDict(f"amount={xp}") for xp in set(gains.values())}
    return take_steps(game_master, STEPS["xp"], {winner: forms[xp] for winner, xp in gains.items()}, refuse)


def new_hoard(party: Party, level: int, dice: Random) -> Hoard:
    """In place of any that the game master was looking over."""
    return _set_hoard(party, level, roll_hoard(level, dice))


def _set_hoard(party: Party, level: int, treasure: Loadout) -> Hoard:
    items = [
        {"type": gear.type, "name": gear.name, "quantity": gear.quantity, **write_details(gear)}
        for gear in treasure.items
    ]
    Hoard.objects.filter(party=party).delete()
    return Hoard.objects.create(party=party, level=level, coins=asdict(treasure.purse), items=items)


def contents_of(hoard: Hoard) -> Loadout:
    return Loadout([Gear(**read_details(item)) for item in hoard.items], Coins(**hoard.coins))


def claim_hoard(party: Party, hoard_id: int, stash: Pack | None = None) -> Loadout:
    """Takes away the hoard that a page showed, and no other. An undo on the `stash` brings it back."""
    hoard = Hoard.objects.filter(party=party, pk=hoard_id).first()
    if hoard is None:
        raise Stale("That hoard has been dropped, discarded or rolled again since.")
    if stash:
        stash.memo["hoard"] = {"level": hoard.level, "coins": hoard.coins, "items": hoard.items}
    hoard.delete()
    return contents_of(hoard)


def return_hoard(party: Party, claimed: Mapping[str, Any]) -> str:
    """Undoes `claim_hoard`, from its memo. A hoard that was rolled since is not lost to it."""
    treasure, also = contents_of(Hoard(**claimed)), ""
    if newer := Hoard.objects.filter(party=party).first():
        more, also = contents_of(newer), ", together with the one rolled since"
        treasure = Loadout(treasure.items + more.items, money.add(treasure.purse, more.purse))
    _set_hoard(party, claimed["level"], treasure)
    return f"The hoard is waiting again{also}."


def stash_waiting_hoard(stash: Pack, party: Party) -> None:
    """As the party closes. Ignores the limits, since the hoard has nowhere else to go."""
    if hoard := Hoard.objects.filter(party=party).first():
        drop_hoard(stash, claim_hoard(party, hoard.pk))
        stash.gained = False


def drop_hoard(stash: Pack, treasure: Loadout, *, unidentified: bool = False) -> None:
    if unidentified:
        # A hoard lists its dearest things first, which would tell what the magic is worth.
        items = [conceal(gear, stash.catalogue) for gear in treasure.items]
        items.sort(key=lambda gear: fold(gear.name) if gear.secret else "")
        treasure = Loadout(items, treasure.purse)
    coins = [format_coins(treasure.purse)] if treasure.purse.count else []
    stash.say(f"The party found {', '.join([*coins, *map(label, treasure.items)]) or 'nothing'}.")
    purse.receive_coins(stash, treasure.purse)
    for gear in treasure.items:
        moving.add(stash, gear, rename=True)

"""Starting, joining, leaving and closing. Each function is a whole action, and none of them loses anything.

They lock the packs of the characters concerned, so a trade that is under way ends first or is refused whole.
"""

from collections.abc import Iterable
from contextlib import suppress
from uuid import UUID

from django.db import IntegrityError, transaction

from characters.models import Character, Member, Party, SavedSeat
from characters.models.parties import STASH_KIND, new_invitation
from characters.parties.access import members_of
from characters.parties.loot import stash_waiting_hoard
from characters.parties.variants import give_variants
from characters.storage.fights import delete_foes, take_into_fight
from inventory.goods.gear import Loadout
from inventory.models import Inventory, Item
from inventory.services.action import Need, act
from inventory.services.identifying import reveal_all
from inventory.services.keepers import Visitor
from inventory.services.offers import withdraw_offers
from inventory.services.pack import Pack
from inventory.services.refusals import NotFound, OverLimit, Refusal, Stale
from inventory.services.whole import create_inventory

MOST_PLAYERS = 30
MOST_NPCS = 200  # the game master's page lists every one


def stash_name(party_name: str) -> str:
    return f"{party_name}’s stash" if not party_name.endswith("s") else f"{party_name}’ stash"


@transaction.atomic
def start(game_master: Visitor, name: str) -> Party:
    stash = create_inventory(stash_name(name), game_master, Loadout(coins_weigh=False), kind=STASH_KIND)
    return Party.objects.create(name=name, game_master_id=stash.owner_id, stash=stash)


def _check_room(party: Party, *, npc: bool) -> None:
    most, what = (MOST_NPCS, "NPCs") if npc else (MOST_PLAYERS, "characters")
    if party.members.kept().filter(npc=npc).count() >= most:
        raise OverLimit(f"{party.name} is full: a party has at most {most} {what}.")


def join(user: Visitor, party: Party, character: Character) -> None:
    """By the invitation that `party` was read with. The character leaves any other party."""

    def check_room() -> None:
        if not Party.objects.filter(pk=party.pk, invitation=party.invitation).exists():
            raise Stale("That invitation no longer works. Ask the game master for the new one.")
        _check_room(party, npc=False)

    def sit_down(stash: Pack, _: Pack) -> None:
        if not party.members.filter(character=character).exists():
            check_room()
            Member.objects.create(party=party, character=character)
            give_variants(party, [character])
            take_into_fight(party, character)
            stash.say(f"{character.name} joined the party.")

    if Member.objects.filter(character=character).exclude(party=party).exists():
        check_room()
        leave(user, character)
    try:
        act(user, [(party.stash_id, None), (character.inventory_id, "manage")], sit_down, undoable=False)
    except IntegrityError as error:
        raise Stale(f"{character.name} has just joined another party. Try again.") from error


def leave(user: Visitor, character: Character) -> None:
    """Takes a character out of its party, if it has one. `user` is its owner or the game master."""
    member = Member.objects.filter(character=character).select_related("party").first()
    if member is None:
        return

    def stand_up(stash: Pack, pack: Pack) -> None:
        if not Member.objects.filter(pk=member.pk).delete()[0]:
            return
        reveal_all(pack)
        stash.inventory.wishes.filter(wisher=pack.inventory).delete()
        if not member.npc:
            how = "left" if user.pk == character.owner_id else "was removed from"
            stash.say(f"{character.name} {how} the party.")

    with suppress(NotFound):  # another request took it out first
        act(user, [(member.party.stash_id, "view"), (character.inventory_id, None)], stand_up, undoable=False)
    withdraw_offers(user, character.inventory_id)


def give_up_seat(user: Visitor, character: Character) -> None:
    """Before a character is deleted. It leaves its party, and `take_seat_back` knows where it sat."""
    if member := Member.objects.filter(character=character).select_related("party").first():
        seat = {"party": member.party, "npc": member.npc, "invitation": member.party.invitation}
        SavedSeat.objects.update_or_create(character=character, defaults=seat)
        leave(user, character)


def take_seat_back(user: Visitor, character: Character) -> Party | None:
    """After a deleted character is restored. Returns its party. A Refusal says why it stays out."""
    seat = SavedSeat.objects.filter(character=character).select_related("party").first()
    if seat is None:
        return None

    def sit_down(stash: Pack, _: Pack) -> None:
        if Member.objects.filter(character=character).exists():
            return
        party = Party.objects.filter(pk=seat.party_id).first()
        if party is None:
            raise Stale(f"{seat.party.name} has been closed.")
        if party.game_master_id != user.pk and (seat.npc or party.invitation != seat.invitation):
            raise Stale(f"The invitation to {party.name} has changed. Ask the game master for the new one.")
        _check_room(party, npc=seat.npc)
        Member.objects.create(party=party, character=character, npc=seat.npc)
        if not seat.npc:  # the players read the stash's ledger
            give_variants(party, [character])
            take_into_fight(party, character)
            stash.say(f"{character.name} is back in the party.")

    try:
        act(user, [(seat.party.stash_id, None), (character.inventory_id, None)], sit_down, undoable=False)
    except Refusal:
        seat.delete()
        raise
    seat.delete()
    return seat.party


def close(user: Visitor, party: Party) -> None:
    """The stash stays behind as a container of the game master's."""
    leaving: list[UUID] = []

    def disband(stash: Pack, *packs: Pack) -> None:
        for pack in (stash, *packs):
            reveal_all(pack)
        stash.inventory.wishes.all().delete()
        leaving.extend(member.character.inventory_id for member in members_of(party))
        stash_waiting_hoard(stash, party)
        delete_foes(party)
        Party.objects.filter(pk=party.pk).delete()
        Inventory.objects.filter(pk=stash.inventory.pk).update(kind="stash")
        stash.say("The party was closed.")

    hidden = Item.objects.filter(inventory__character__membership__party=party, details__has_key="secret")
    hiding = set(hidden.values_list("inventory", flat=True))
    locked = [each for each in members_of(party) if not each.npc or each.character.inventory_id in hiding]
    act(user, [(party.stash_id, "manage"), *locks_on(locked)], disband, undoable=False)
    for inventory_id in leaving:
        withdraw_offers(user, inventory_id)


def locks_on(members: Iterable[Member]) -> list[Need]:
    return [(member.character.inventory_id, None) for member in members]


def leave_all(user: Visitor) -> None:
    """Before an account is deleted. A stash holds the players' things, so its party passes to one of them."""
    for character in Character.objects.filter(owner=user.pk, membership__npc=False):
        leave(user, character)
    for party in Party.objects.filter(game_master=user.pk):
        _hand_on(user, party)


def _hand_on(user: Visitor, party: Party) -> None:
    def hand_on(stash: Pack) -> None:
        if heir := next((member.character for member in members_of(party) if not member.npc), None):
            Party.objects.filter(pk=party.pk).update(game_master=heir.owner_id, invitation=new_invitation())
            Inventory.objects.filter(pk=party.stash_id).update(owner=heir.owner_id)
            stash.say(f"The game master has gone, so the player of {heir.name} now runs the party.")

    act(user, [(party.stash_id, "manage")], hand_on, undoable=False)

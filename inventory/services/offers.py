"""Offers between two inventories. Nothing moves until both have agreed to the same terms.

A merchant, and an inventory that the user also manages, agree at once. Every function here but
`withdraw_offers` is a step within an action that has locked both sides.
"""

from uuid import UUID

from django.db.models import Q, QuerySet

from inventory.goods import pricing
from inventory.goods.money import format_cp
from inventory.goods.terms import Terms, read_terms, write_terms
from inventory.models import Offer
from inventory.services import moving, swapping
from inventory.services.action import Need, act
from inventory.services.keepers import Keeper, Visitor
from inventory.services.pack import Pack
from inventory.services.refusals import NotFound, OverLimit, Refusal, Stale

MOST_OPEN = 20
CLOSED = "That offer is no longer open."


def offers_of(inventory_id: UUID) -> QuerySet[Offer]:
    mine = Q(proposer=inventory_id) | Q(partner=inventory_id)
    return Offer.objects.filter(mine).select_related("proposer", "partner").order_by("-pk")


def other_side(offer: Offer, inventory_id: UUID) -> UUID:
    return offer.partner_id if offer.proposer_id == inventory_id else offer.proposer_id


def terms_for(offer: Offer, inventory_id: UUID) -> Terms:
    terms = read_terms(offer.terms)
    return terms if offer.proposer_id == inventory_id else terms.turned()


def agrees_at_once(user: Visitor, keeper: Keeper) -> bool:
    """Only such a trade can be undone: any other took two people."""
    return keeper.is_merchant or keeper.may(user, "manage")


def propose(user: Visitor, mine: Pack, theirs: Pack, terms: Terms) -> str | None:
    """Whoever proposes agrees. `terms` come from `swapping.draw_up`."""
    if agrees_at_once(user, theirs.keeper):
        return _settle(user, mine, theirs, terms)
    swapping.check_coins(mine, terms.gives.coins.total_cp)
    _open(mine, theirs, terms, is_match=False)
    mine.say(f"Offered {theirs.name} {terms.gives} for {terms.gets}.")
    theirs.say(f"{mine.name} offered {terms.gives} for {terms.gets}.")
    return None


def ask_for_match(mine: Pack, theirs: Pack, pick: swapping.Pick) -> Offer:
    """The other side puts its closest match on the table, in place of any that it pulled out before."""
    for earlier in Offer.objects.filter(proposer=mine.inventory, partner=theirs.inventory, is_match=True):
        close(earlier, mine, theirs)
    gives = swapping.side_of(mine, [pick])
    offered = swapping.parcel_of(mine, mine.item(pick[0]), pick[1])
    new_cp = sum(pricing.price_cp(piece, mine.catalogue) for piece in offered)
    gets = swapping.closest_match(theirs, new_cp)
    if not gets:
        raise Refusal(
            f"{theirs.name} has nothing worth less than {format_cp(new_cp)}, the new price of {gives}."
        )
    offer = _open(mine, theirs, swapping.draw_up(theirs, gives, gets), is_match=True)
    # The whole stack waits, so that declining leaves it exactly as it was.
    moving.put_on_table(theirs, theirs.item(gets.lots[0].item_id), offer)
    mine.say(f"For {gives}, {theirs.name} pulled out {gets}.")
    theirs.say(f"Pulled out {gets} for {mine.name}, who offered {gives}.")
    return offer


def accept(user: Visitor, mine: Pack, theirs: Pack, offer_id: int) -> str | None:
    offer = between(mine, theirs, offer_id)
    terms = terms_for(offer, mine.inventory.pk)
    me, them = ("proposer", "partner") if offer.proposer == mine.inventory else ("partner", "proposer")
    if getattr(offer, f"{them}_agreed") or agrees_at_once(user, theirs.keeper):
        close(offer, mine, theirs)
        return _settle(user, mine, theirs, terms)
    if getattr(offer, f"{me}_agreed"):
        raise Refusal(f"{mine.name} has agreed already. It is up to {theirs.name} now.")
    Offer.objects.filter(pk=offer.pk).update(**{f"{me}_agreed": True})
    mine.say(f"Agreed to give {terms.gives} for {terms.gets}. It is up to {theirs.name} now.")
    theirs.say(f"{mine.name} agreed to give {terms.gives} for {terms.gets}.")
    return None


def decline(mine: Pack, theirs: Pack, offer_id: int) -> None:
    """Either side can, at any time."""
    offer = between(mine, theirs, offer_id)
    terms = terms_for(offer, mine.inventory.pk)
    back = f" {read_terms(offer.terms).gets} went back." if offer.is_match else ""
    close(offer, mine, theirs)
    mine.say(f"Called off trading {terms.gives} to {theirs.name} for {terms.gets}.{back}")
    theirs.say(f"{mine.name} called off trading {terms.gives} for {terms.gets}.{back}")


def withdraw_offers(user: Visitor, inventory_id: UUID) -> None:
    """A whole action: calls off every open offer of an inventory. The caller vouches for the user."""
    others = {other_side(offer, inventory_id) for offer in offers_of(inventory_id)}
    needs: list[Need] = [(pk, None) for pk in (inventory_id, *others)]

    def withdraw(mine: Pack, *partners: Pack) -> None:
        locked = {pack.inventory.pk: pack for pack in partners}
        for offer in offers_of(inventory_id):
            if theirs := locked.get(other_side(offer, inventory_id)):
                decline(mine, theirs, offer.pk)

    if others:
        try:
            act(user, needs, withdraw)
        except NotFound:
            # One of them was deleted meanwhile, and its offers with it.
            withdraw_offers(user, inventory_id)


def close(offer: Offer, *packs: Pack) -> Offer:
    """Deleting the offer frees the rows, so the packs are told. Undo then never brings a hold back."""
    for pack in packs:
        for item in moving.take_off_table(pack, offer):
            assert item.id is not None
            pack.stored[item.id]["hold_id"] = None
    offer.delete()
    return offer


def _open(mine: Pack, theirs: Pack, terms: Terms, *, is_match: bool) -> Offer:
    if Offer.objects.filter(proposer=mine.inventory).count() >= MOST_OPEN:
        raise OverLimit(f"{mine.name} has {MOST_OPEN} offers open. Withdraw one first.")
    return Offer.objects.create(
        url=f"{theirs.keeper.url()}#market",
        proposer=mine.inventory,
        partner=theirs.inventory,
        terms=write_terms(terms),
        is_match=is_match,
        proposer_agreed=not is_match,
    )


def between(mine: Pack, theirs: Pack, offer_id: int) -> Offer:
    """Read under the locks. Someone else's offer reads the same as one that is closed."""
    for offer in offers_of(mine.inventory.pk):
        if offer.pk == offer_id and other_side(offer, mine.inventory.pk) == theirs.inventory.pk:
            return offer
    raise Stale(CLOSED)


def _settle(user: Visitor, mine: Pack, theirs: Pack, terms: Terms) -> str:
    # A merchant, or a player who is not there to ask, takes a free name, and the ledger says which.
    theirs_too = theirs.keeper.may(user, "manage") and not theirs.keeper.is_merchant
    return swapping.swap(mine, theirs, terms, ask_for_them=theirs_too)

"""What follows by itself from a hit, such as poison. It is rolled with the attack, for a fight to apply."""

from dataclasses import dataclass, replace

from characters.rules.book.rulebook import Rulebook
from characters.rules.book.specials import MECHANISMS
from characters.rules.numbers.special_attacks import carries
from characters.rules.playing import spellwork
from characters.rules.playing.gifts import Gift, Offer, Parcel
from characters.rules.playing.roller import Roller
from characters.rules.playing.saving import ON_A_FAILED_SAVE
from characters.rules.playing.special_uses import cast_of
from characters.rules.sheet import Attack, Power, Sheet
from inventory.goods.phrases import uncapitalized

_BY_INJURY = ("poison", "disease")


@dataclass(frozen=True, slots=True)
class Rider:
    name: str
    offer: Offer | None = None  # None if it is a choice, as a grab is
    after_hits: int = 1  # with more than one, it comes once in a full attack
    by_injury: bool = False  # a hit that deals no damage does not deliver it
    if_it_takes: str = ""  # for the game master to remember


def riders_of(book: Rulebook, sheet: Sheet, attack: Attack) -> list[Rider]:
    """Their dice are thrown anew at each call."""
    powers = (each for each in sheet.features if each.special and carries(attack, each.special.row))
    return [rider for power in powers if not power.inactive and (rider := _rider(book, sheet, power))]


def _rider(book: Rulebook, sheet: Sheet, power: Power) -> Rider | None:
    assert power.special
    use, row, cast = power.special, power.special.row, cast_of(power)
    name, after_hits = uncapitalized(power.name), MECHANISMS[row.kind].after_hits
    if row.kind == "powerful-charge":
        return None
    if not (cast and after_hits) or power.uses or row.recharge:
        return Rider(name)
    offer = spellwork.work(book, sheet, replace(cast, among_allies=True), Roller()).offer
    if offer is None or not offer.parcel.gifts:  # as with a poison whose first stage does nothing
        return Rider(name)
    gifts, later = offer.parcel.gifts, ""
    if row.kind == "disease":
        gifts, later = (), f"Infected: use {name} again in {row.delay}."
    elif use.later:
        later = f"The second save comes in {row.delay}."
    if use.temporary_hp:
        case = ON_A_FAILED_SAVE if offer.save else ""
        gifts += (Gift("temporary-hp", amount=use.temporary_hp, case=case, on_caster=True),)
    offer = replace(
        offer, parcel=Parcel(power.name, offer.parcel.source, gifts, mundane=offer.parcel.mundane)
    )
    return Rider(name, offer, after_hits, row.kind in _BY_INJURY, later)

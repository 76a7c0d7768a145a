"""What the forms for giving, paying and accepting show."""

from typing import Any, NamedTuple

from django.db.models import UUIDField

from characters.formats.build_json import build_from_json
from characters.models import Character, PlayLine, SentEffect
from characters.rules.book.names import plain
from characters.rules.book.rulebook import Rulebook
from characters.rules.book.shaping import Subject, shaping_for
from characters.rules.levels.makeup import race_for
from characters.rules.playing import gifts, shapes, summons
from characters.sheet import sending
from characters.sheet.steps.creatures import CHOOSE
from characters.storage import minions
from characters.storage.rulebook import book_of
from inventory.goods.money import format_cp
from inventory.models.prepared import Given, Prepared

_WAITING = Prepared(SentEffect.objects.waiting().filter(to=Given("pk", UUIDField())))


class Incoming(NamedTuple):
    pk: int
    parcel: gifts.Parcel
    words: str


def incoming(book: Rulebook, character: Character) -> list[Incoming]:
    if getattr(character, "membership", None) is None:
        return []
    rows = _WAITING.all(pk=character.pk)
    parcels = ((each.pk, sending.parcel_from_json(each.parcel)) for each in rows)
    return [Incoming(pk, parcel, gifts.in_words(book, parcel)) for pk, parcel in parcels]


def is_worth_a_reminder(line: PlayLine) -> bool:
    """Damage is nearly always meant for a foe, so nobody is reminded to apply it."""
    if line.undone or not line.offer:
        return False
    offer = sending.offer_from_json(line.offer)
    for_foes = offer.parcel.only_harms or offer.is_only_for_a_fight
    return bool(offer.cost_cp or offer.xp or offer.spell) or not for_foes


def _others(character: Character) -> list[Character]:
    return [*(each.character for each in sending.companions(character)), *minions.present(character)]


def _creatures(character: Character, offer: gifts.Offer) -> dict[str, Any]:
    """For `characters/choose_creature.html`: what to send and what to show, under headings."""
    book, level = book_of(character), offer.parcel.caster_level
    way = shaping_for(book, offer.spell)
    if way is None:
        lists = summons.choices(book, offer.spell, level).items()
        return {"creatures": {name: [(value, words) for value, words, _ in rows] for name, rows in lists}}
    race = race_for(book, build_from_json(character.build))
    by_type: dict[str, list[tuple[str, str]]] = {}
    for form in shapes.forms(book, way, level, Subject(race.nature.creature_type, race.size, level)):
        by_type.setdefault(plain(form.creature_type).capitalize(), []).append((form.key, form.name))
    return {
        "creatures": dict(sorted(by_type.items())),
        "changes": True,
        "changes_others": offer.reach != "self",
    }


def open_offer(character: Character, line: PlayLine | None) -> dict[str, Any]:
    """For `characters/follow_up.html`. Empty if the line leaves nothing to do."""
    if line is None or line.undone or not line.offer:
        return {}
    offer = sending.offer_from_json(line.offer)
    done = set(line.followers.filter(undone=False).values_list("step", flat=True))
    parcel = offer.parcel if offer.parcel.gifts and "apply" not in done else None
    costs = [format_cp(offer.cost_cp)] * bool(offer.cost_cp) + [f"{offer.xp:,} XP"] * bool(offer.xp)
    price = "" if "pay" in done else " and ".join(costs)
    creatures = _creatures(character, offer) if offer.spell and CHOOSE not in done else {}
    if not (parcel or price or creatures):
        return {}
    has_targets = parcel and offer.reach != "self" and not all(each.on_caster for each in parcel.gifts)
    return {
        "key": line.pk,
        "name": offer.parcel.name,
        "parcel": parcel,
        "only_case": parcel and len({each.case for each in parcel.gifts}) == 1,
        "has_targets": has_targets,
        "one": offer.reach == "one",
        "others": _others(character) if has_targets else [],
        "price": price,
        **creatures,
    }

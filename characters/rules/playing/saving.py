"""What is left of a spell or power after its target's saving throw."""

import re
from collections.abc import Collection
from dataclasses import replace

from characters.rules.playing.gifts import Offer, Parcel

# A row's case may end with how the save went: "evil, on a failed save".
_BY_THE_SAVE = re.compile(r"(?:(?P<rest>.*), )?on a (?P<went>failed|successful)(?: \w+)? save")


def _split(offer: Offer, case: str) -> tuple[str, bool | None]:
    """What a person has to judge, and whether the save must have been made. None if either will do."""
    found = _BY_THE_SAVE.fullmatch(case) if offer.save else None
    return (found["rest"] or "", found["went"] == "successful") if found else (case, None)


def cases_to_judge(offer: Offer) -> list[str]:
    return list(dict.fromkeys(filter(None, (_split(offer, case)[0] for case in offer.parcel.cases))))


def cases_that_may_hold(offer: Offer, judged: Collection[str]) -> list[str]:
    """Until the save is rolled."""
    return [case for case in offer.parcel.cases if _split(offer, case)[0] in ("", *judged)]


def after_save(offer: Offer, parcel: Parcel, made: bool, evasion: int = 0) -> tuple[Parcel, list[str]]:
    """With any remarks. `evasion` is 1, or 2 if it is improved."""
    needs = [(gift, _split(offer, gift.case)[1]) for gift in parcel.gifts]
    named = tuple(gift for gift, need in needs if need is made)
    usual, said = replace(parcel, gifts=tuple(gift for gift, need in needs if need is None)), []
    evasion = evasion if (offer.save, offer.saving) == ("ref", "half") else 0
    if made and offer.saving == "partial":
        usual = replace(usual, gifts=tuple(gift for gift in usual.gifts if gift.kind == "damage"))
        said = ["A partial save: the damage is whole, so heal any that the spell spares."] * bool(usual.gifts)
    elif made and (evasion or offer.saving != "half"):
        usual, said = replace(usual, gifts=()), ["Evasion."] * bool(evasion)
    elif made:
        usual = usual.after_save()
    elif evasion > 1:
        others = (gift for gift in usual.gifts if gift.kind != "damage")
        usual, said = replace(usual, gifts=(*usual.after_save().gifts, *others)), ["Improved evasion."]
    return replace(usual, gifts=(*usual.gifts, *named)), said

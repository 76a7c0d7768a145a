"""What is left of a spell or power after its target's saving throw."""

import re
from collections.abc import Collection
from dataclasses import replace

from characters.rules.playing.gifts import Gift, Offer, Parcel
from characters.rules.playing.ticks import tickable
from characters.rules.sheet import Stat

# A row's case may end with how the save went: "evil, on a failed save".
_BY_THE_SAVE = re.compile(r"(?:(?P<rest>.*), )?on a (?P<went>failed|successful)(?: \w+)? save")
ON_A_FAILED_SAVE = "on a failed save"
# Or it may follow from the target's own numbers.
_BY_HIT_DICE = re.compile(r"(?P<up_to>up to )?(?P<count>\d+) Hit Dice(?(up_to)| or (?P<side>fewer|more))")
_UNLESS = re.compile(r"unless an? (?P<kind>[\w-]+)")


def _split(offer: Offer, case: str) -> tuple[str, bool | None]:
    """What a person has to judge, and whether the save must have been made. None if either will do."""
    found = _BY_THE_SAVE.fullmatch(case) if offer.save else None
    return (found["rest"] or "", found["went"] == "successful") if found else (case, None)


def cases_to_judge(offer: Offer) -> list[str]:
    cases = (_split(offer, case)[0] for case in offer.parcel.cases)
    return list(dict.fromkeys(case for case in cases if case and not _is_by_target(case)))


def _is_by_target(case: str) -> bool:
    return bool(_BY_HIT_DICE.fullmatch(case) or _UNLESS.fullmatch(case))


def for_target(
    offer: Offer, parcel: Parcel, hit_dice: int, kinds: Collection[str]
) -> tuple[Parcel, list[str]]:
    """Without the cases that it does not fit, and why if none is left. `kinds` are its race and types."""

    def why_not(case: str) -> str:
        if found := _BY_HIT_DICE.fullmatch(case):
            count = int(found["count"])
            fits = hit_dice >= count if found["side"] == "more" else hit_dice <= count
            if not hit_dice:
                return "This goes by Hit Dice, so give it a level or challenge rating."
            return "" if fits else f"It has {hit_dice} Hit Dice."
        found = _UNLESS.fullmatch(case)
        return f"Immune, as {case.removeprefix('unless ')}." if found and found["kind"] in kinds else ""

    reasons = [why_not(_split(offer, gift.case)[0]) for gift in parcel.gifts]
    left = tuple(gift for gift, why in zip(parcel.gifts, reasons, strict=True) if not why)
    return replace(parcel, gifts=left), [] if left else reasons[:1]


def cases_that_may_hold(offer: Offer, judged: Collection[str]) -> list[str]:
    """Until the target is known, and its save is rolled."""
    unjudged = set(cases_to_judge(offer)) - set(judged)
    return [case for case in offer.parcel.cases if _split(offer, case)[0] not in unjudged]


def hangs_on_failure(offer: Offer, gift: Gift) -> bool:
    return _split(offer, gift.case)[1] is False


def cases_against(stat: Stat, descriptors: Collection[str]) -> list[str]:
    """Of a save's notes, those such as "against poison and spells" that name one of these."""

    def names(case: str) -> set[str]:
        things = re.split(r", | and | or ", case.removeprefix("against "))
        return {re.sub(r"( effects| abilities| attacks|s)$", "", each) for each in things}

    return [note.case for note in tickable(stat.notes) if not names(note.case).isdisjoint(descriptors)]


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

"""Saving a set of usual buffs, and casting it."""

from dataclasses import replace

from characters.rules.build import CharacterData
from characters.rules.compute import compute_sheet
from characters.rules.playing import buff_sets
from characters.rules.playing.gifts import Offer, Parcel
from characters.rules.playing.play import PlayRefused
from characters.sheet.forms import NameForm
from characters.sheet.steps.attempt import Attempt, Step, valid
from characters.sheet.steps.spells import check_can_cast, do_spell, unhindered


def _save(attempt: Attempt) -> str:
    name = " ".join(valid(NameForm(attempt.sent))["name"].split())
    return buff_sets.save(attempt.book, attempt.sheet, name, attempt.sent.getlist("spell"))


def _forget(attempt: Attempt) -> str:
    name = attempt.key()
    buff_sets.entries_of(attempt.sheet, name)
    del attempt.sheet.play.buff_sets[name]
    return f"Forgot the set “{name}”."


def _cast(attempt: Attempt) -> str:
    """What cannot be cast today is passed over, and named."""
    book, name = attempt.book, attempt.key()
    data = CharacterData(attempt.sheet.build, attempt.loadout, attempt.sheet.play)
    said, missing, cost_cp, xp = [], [], 0, 0
    for entry in buff_sets.entries_of(attempt.sheet, name):
        key, _, case = entry.partition(" ")
        sheet = compute_sheet(book, data)  # each casting leaves one slot fewer
        if not (source := buff_sets.source_of(sheet, key)):
            missing.append(buff_sets.entry_name(book, entry))
            continue
        # By the state at the start, or a spell that ends casting would stop the rest of its own set.
        check_can_cast(attempt, source[0].character_class.key)
        cast = buff_sets.spend(book, unhindered(sheet), *source)
        said += do_spell(attempt, replace(cast, on_self=True, cases=[case]))
        cost_cp, xp = cost_cp + cast.spell.material_cost_cp, xp + cast.spell.xp_cost
    if not said:
        raise PlayRefused(f"No spell of “{name}” is left today.")
    attempt.offer = Offer(Parcel(name, "", ()), "self", cost_cp, xp) if cost_cp or xp else None
    passed_over = [f"Not left today: {'; '.join(missing)}."] if missing else []
    return " ".join([f"Cast “{name}”.", *said, *passed_over])


STEPS = (
    Step("save-buffs", _save, "spells"),
    Step("forget-buffs", _forget, "spells"),
    Step("cast-buffs", _cast, "spells"),
)

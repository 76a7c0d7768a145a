"""What one level's page offers, each judged as the character stood at that level."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import Any

from characters.editing.pickers import Option, Picker, encode, unknown
from characters.rules.book.names import choice_name, name_in
from characters.rules.book.options import option_row, pick_options
from characters.rules.book.rulebook import Rulebook
from characters.rules.book.tables import Feat
from characters.rules.build import Build, FeatPick
from characters.rules.levels.advancing import advancing_group
from characters.rules.levels.replay import standing_after
from characters.rules.levels.standing import FeatSlot, Standing
from inventory.goods.phrases import counted

# A file can hold hundreds of picks at one level. Beyond this many, one can only be kept or removed.
MOST_JUDGED = 15
NO_SLOT = FeatSlot("level", "Extra feat")


def standing_with(book: Rulebook, build: Build, number: int, **changes: Any) -> Standing:
    """At the end of a level, had some of its fields been otherwise."""
    levels = [*build.levels[: number - 1], replace(build.levels[number - 1], **changes)]
    return standing_after(book, replace(build, levels=levels))


def _is_retired(book: Rulebook, choice: str) -> bool:
    row = book.skills.get(choice) or book.catalogue.types.get(choice)
    return row is not None and row.retired


@dataclass(slots=True)
class FeatRow:
    slot: str
    feat: Picker
    choice: Picker | None = None


def _why_not_feat(has: Standing, feat: Feat, slot: FeatSlot) -> str:
    """A feat that takes a choice is legal if it is with any."""
    choices = list(has.choices_for(feat)) if feat.choice else []
    if any(has.can_take(feat, choice, slot) for choice in choices):
        return ""
    reasons = [has.why_not_feat(feat, choice, slot) for choice in choices]
    if not reasons:
        return has.why_not_feat(feat, None, slot)
    shortest = min(range(len(reasons)), key=lambda at: (reasons[at].count(" and "), len(reasons[at])))
    return reasons[shortest].replace(f"({choice_name(has.book, choices[shortest])})", "(the same choice)")


def _feat_row(has: Standing, slot: FeatSlot, pick: FeatPick | None, *, offer_all: bool = True) -> FeatRow:
    book, held = has.book, pick.feat if pick else ""
    options = [
        Option(encode(key), feat.name, _why_not_feat(has, feat, slot), feat.summary)
        for key, feat in book.feats.items()
        if key == held or (offer_all and not feat.retired and has.is_offered(feat))
    ]
    row = FeatRow(pick.slot if pick else slot.slot, Picker("feat", slot.label, options, encode(held)))
    if pick is None:
        return row
    feat = book.feats.get(held)
    if feat is None:
        options.append(unknown(held))
    names = has.choices_for(feat) if feat and feat.choice else {}
    choices = [
        Option(encode(key), name, has.why_not_feat(feat, key, slot))
        for key, name in names.items()
        if feat and (key == pick.choice or not _is_retired(book, key))
    ]
    if pick.choice and pick.choice not in names:
        choices.append(Option(encode(pick.choice), pick.choice, "is not one of its choices"))
    if choices:
        label = f"{name_in(book.feats, held)} with"
        row.choice = Picker("feat-choice", label, choices, encode(pick.choice or ""))
    return row


def feat_rows(book: Rulebook, build: Build, number: int) -> list[FeatRow]:
    """A row for each slot, filled or not, and then one for each feat beyond the slots."""
    picks = build.levels[number - 1].feats
    slots = standing_with(book, build, number, feats=[]).feat_slots
    holders: dict[int, int] = {}  # the index of a slot → that of its pick
    for strict in (True, False):
        for at, pick in enumerate(picks):
            feat = book.feats.get(pick.feat)
            free = (
                index
                for index, slot in enumerate(slots)
                if index not in holders and slot.slot == pick.slot
                if not strict or (feat and slot.lists(feat))
            )
            if at not in holders.values() and (found := next(free, None)) is not None:
                holders[found] = at
    places = [(slot, holders.get(index)) for index, slot in enumerate(slots)]
    places += [(NO_SLOT, at) for at in range(len(picks)) if at not in holders.values()]
    rows = []
    for position, (slot, held) in enumerate(places):
        judged = position < MOST_JUDGED
        if judged:
            others = [pick for at, pick in enumerate(picks) if at != held]
            has = standing_with(book, build, number, feats=others)
        rows.append(_feat_row(has, slot, None if held is None else picks[held], offer_all=judged))
    return rows


def extra_feat_row(has: Standing) -> FeatRow:
    return _feat_row(has, NO_SLOT, None)


def _pick_options(has: Standing, group: str, held: str) -> list[Option]:
    rows = {key: option_row(has.book, group, key) for key in pick_options(has.book, group)}
    return [
        Option(encode(key), row.name, has.why_not_pick(group, key), row.summary)
        for key, row in rows.items()
        if key == held or not row.retired
    ]


def pick_rows(book: Rulebook, build: Build, number: int, extra: Collection[str] = ()) -> list[Picker]:
    """A picker for each pick made at this level or first offered by it, and for each `extra` group."""
    choices = build.levels[number - 1].choices
    # What the race offers is picked at the first level.
    open_before = standing_after(book, build, number - 1).open_picks() if number > 1 else {}
    open_before.pop(advancing_group(book), None)  # it lapses with its level
    open_after = standing_after(book, build, number).open_picks()
    rows = []
    for group in sorted({*choices, *open_after, *extra}):
        keys = choices.get(group, [])
        blanks = max(open_after.get(group, 0) - open_before.get(group, 0), group in extra)
        names = pick_options(book, group) if group in book.groups else {}
        for at, key in enumerate(keys + [""] * min(blanks, MOST_JUDGED)):
            if names and (at < MOST_JUDGED or not key):
                others = choices | {group: keys[:at] + keys[at + 1 :]}
                options = _pick_options(standing_with(book, build, number, choices=others), group, key)
            else:
                options = [Option(encode(key), names[key])] if key in names else []
            options += [unknown(key)] if key and key not in names else []
            label = name_in(book.groups, group) + (f" {at + 1}" if len(keys) + blanks > 1 else "")
            rows.append(Picker(f"pick-{encode(group)}", label, options, encode(key)))
    return rows


def skill_note(before: Standing, key: str) -> str:
    """`before` is the character at this level, with none of the level's points spent."""
    if key not in before.book.skills:
        return "Not in this site's rules"
    if key in before.book.classes[before.current].barred_skills:
        return "Barred to this class"
    ranks = before.ranks.get(key, 0)
    parts = [f"has {counted(ranks, 'rank')}"] if ranks else []
    parts += [] if before.is_class_skill(key) else ["cross-class"]
    return ", ".join([*parts, f"room for {before.room_in(key)}"]).capitalize()

"""What the pages for spells known and spells prepared offer one casting class."""

from dataclasses import dataclass, field

from characters.editing.pickers import Option, Picker, encode, legal_first, unknown
from characters.rules.book.names import name_in
from characters.rules.book.rulebook import Rulebook, spell_list
from characters.rules.book.tables import Spell
from characters.rules.book.words import ABILITY_NAMES
from characters.rules.build import CharacterData, Prepared, SpellPicks
from characters.rules.levels import spell_rules
from characters.rules.levels.standing import Standing
from characters.rules.numbers.casting import own_slots, slot_increase
from characters.rules.sheet import Casting, SpellTier


def prepared_name(book: Rulebook, entry: Prepared) -> str:
    feats = ", ".join(name_in(book.feats, key) for key in entry.metamagic)
    return name_in(book.spells, entry.spell) + (f" ({feats})" if feats else "")


@dataclass(slots=True)
class KnownTier:
    title: str
    options: list[tuple[Option, bool]]  # each with whether it is known
    allowed: int | None = None  # None for a spellbook
    within_reach: bool = True

    @property
    def count(self) -> int:
        return sum(known for _, known in self.options)


@dataclass(slots=True)
class SlotTier:
    level: int
    slots: list[Picker] = field(default_factory=list)


class SpellOptions:
    def __init__(self, has: Standing, data: CharacterData, casting: Casting) -> None:
        self.book, self.has, self.casting = has.book, has, casting
        self.character_class = casting.character_class
        self.key = self.character_class.key
        self.picks = data.build.spells.get(self.key, SpellPicks())
        self.cast = set(data.play.prepared_cast.get(self.key, ()))
        self.known = set(self.picks.known)
        self.barred = spell_rules.barred_descriptors(has, self.key)
        # A tier without slots is there only to list a spell that is known too early.
        self.tiers = {tier.level: tier for tier in casting.tiers if tier.slots.total + tier.extra_slots}

    def _why_not(self, spell: Spell, level: int) -> str:
        if reason := spell_rules.why_barred(spell, self.casting.prohibited, self.barred):
            return reason
        if level not in self.tiers:
            return f"needs level {level} slots"
        if not self.tiers[level].castable:
            return f"needs {ABILITY_NAMES[self.character_class.casting_ability]} {10 + level}"
        return ""

    def _off_list(self, spell: Spell) -> Option:
        reason = f"is not on the {self.character_class.name.lower()} list"
        return Option(encode(spell.key), spell.name, reason, spell.summary)

    def known_tiers(self) -> list[KnownTier]:
        row, tiers = self.character_class, []
        score = self.has.scores[row.casting_ability]
        allowed = spell_rules.spells_known(row, self.has.casting_level(self.key), score)
        listed = set()
        for level, spells in enumerate(spell_list(self.book, self.key)):
            listed |= {spell.key for spell in spells}
            known = {encode(spell.key) for spell in spells if spell.key in self.known}
            options = legal_first(
                Option(encode(spell.key), spell.name, self._why_not(spell, level), spell.summary)
                for spell in spells
                if not spell.retired or spell.key in self.known
            )
            options.sort(key=lambda option: option.value not in known)
            if options:
                marked = [(option, option.value in known) for option in options]
                most = allowed[level] if row.casting == "spontaneous" else None
                tiers.append(KnownTier(f"Level {level}", marked, most, level in self.tiers))
        strays = [
            (self._off_list(self.book.spells[key]) if key in self.book.spells else unknown(key), True)
            for key in dict.fromkeys(self.picks.known)
            if key not in listed
        ]
        return tiers + ([KnownTier("From other lists", strays)] if strays else [])

    def other_known(self) -> Picker:
        options = [
            self._off_list(spell)
            for spell in self.book.spells.values()
            if self.character_class.spell_list not in spell.levels
            and not spell.retired
            and spell.key not in self.known
        ]
        return Picker(f"known-{self.key}", "Add a spell from another list", options)

    def _to_prepare(self, spell: Spell, level: int, name: str = "") -> Option:
        reason = self._why_not(spell, level)
        if self.character_class.casting == "spellbook" and not (spell.key in self.known or spell.from_memory):
            reason = reason or "is not in the spellbook"
        return Option(encode(spell.key), name or spell.name, reason, spell.summary)

    def _held(self, entry: Prepared, why_not: str = "") -> Option:
        return Option(encode(entry.spell, *entry.metamagic), prepared_name(self.book, entry), why_not)

    def _slots(self, tier: SpellTier, extra: bool, options: list[Option]) -> list[Picker]:
        held = sorted(index for line in tier.prepared if line.extra == extra for index in line.indexes)
        count = tier.extra_slots if extra else tier.slots.total
        kind = f"{self.casting.extra_label} slot" if extra else "slot"
        pickers = []
        for at in range(count):
            label = f"Level {tier.level} {kind}" + (f" {at + 1}" if count > 1 else "")
            picker = Picker(f"prepared-{self.key}", label, options)
            if at < len(held):
                option = self._held(self.picks.prepared[held[at]])
                picker.value = option.value
                picker.label += " (cast)" * (held[at] in self.cast)
                picker.options = options if picker.chosen else [*options, option]
            pickers.append(picker)
        return pickers

    def slot_tiers(self) -> list[SlotTier]:
        """A picker for each slot, with the spells of that level."""
        options: dict[tuple[int, bool], list[Option]] = {}
        for spell in self.book.spells.values():
            for slot in () if spell.retired else dict.fromkeys(own_slots(self.casting, spell)):
                options.setdefault(slot, []).append(self._to_prepare(spell, slot[0]))
        return [
            SlotTier(
                level,
                self._slots(tier, False, options.get((level, False), []))
                + self._slots(tier, True, options.get((level, True), [])),
            )
            for level, tier in self.tiers.items()
        ]

    def without_slot(self) -> list[Option]:
        placed = {index for tier in self.casting.tiers for line in tier.prepared for index in line.indexes}
        options = []
        for index, entry in enumerate(self.picks.prepared):
            if index not in placed:
                spell = self.book.spells.get(entry.spell)
                levels = [level for level, _ in own_slots(self.casting, spell)] if spell else []
                if levels:
                    reason = f"needs a free slot of level {min(levels) + slot_increase(self.book, entry)}"
                else:
                    reason = (self._off_list(spell) if spell else unknown(entry.spell)).why_not
                options.append(self._held(entry, reason))
        return options

    def other_prepared(self) -> Picker:
        options = []
        for spell in self.book.spells.values():
            if not spell.retired:
                level = min((level for level, _ in own_slots(self.casting, spell)), default=None)
                options.append(
                    self._off_list(spell)
                    if level is None
                    else self._to_prepare(spell, level, f"{spell.name} ({level})")
                )
        return Picker(f"add-{self.key}", "Spell", options)

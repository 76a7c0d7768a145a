"""Who would make a magic item: what it has by itself, and which spells its party or items supply."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

from characters.rules.book.names import name_in
from characters.rules.book.rulebook import Rulebook
from characters.rules.book.tables import Prerequisite
from characters.rules.build import Build
from characters.rules.levels.castable import casters, within_reach
from characters.rules.levels.prerequisites import alternatives, describe_prerequisite, holds
from characters.rules.levels.replay import standing_after
from characters.rules.personal.overlay import book_for
from inventory.goods import prerequisites
from inventory.goods.gear import Gear
from inventory.goods.item_spells import spells_in
from inventory.goods.phrases import counted, uncapitalized
from inventory.goods.stacks import charges_left

Need = tuple[Prerequisite, ...]  # any one of them meets it


@lru_cache(maxsize=4096)
def needs_of(written: tuple[str, ...]) -> tuple[Need, ...]:
    """From the `prerequisites` of an item or an item ability."""
    return tuple(
        tuple(Prerequisite(kind=kind, subject=subject, minimum=minimum) for kind, subject, minimum in ways)
        for ways in prerequisites.read_all(written)
    )


def creation_feat(needs: Iterable[Need]) -> str:
    """The first feat that they name. Without one, a magic item cannot be made."""
    return next((way.subject for need in needs for way in need if way.kind == "feat"), "")


@dataclass(slots=True)
class Verdict:
    missing: list[str] = field(default_factory=list)
    supplied: list[str] = field(default_factory=list)  # "fly from Mira"
    story: list[str] = field(default_factory=list)  # what only the table can tell
    expended: list[tuple[Gear, int]] = field(default_factory=list)  # with how many pieces or charges


class Caster:
    def __init__(self, book: Rulebook, build: Build) -> None:
        self.book, self.build = book_for(book, build), build
        self.has = standing_after(self.book, build)

    @cached_property
    def spells(self) -> dict[str, list[str]]:
        """What it knows or could prepare, with the classes that can cast each."""
        found: dict[str, list[str]] = {}
        spells = self.book.spells
        for row in casters(self.has):
            picks = self.build.spells.get(row.key)
            keys = list(spells if row.casting == "prepared" else picks.known if picks else ())
            if row.casting == "spellbook":
                keys += [key for key, spell in spells.items() if spell.from_memory]
            for spell, _ in within_reach(self.has, row, (spells[key] for key in keys if key in spells)):
                found.setdefault(spell.key, []).append(row.key)
        return found


class Maker(Caster):
    def __init__(
        self, book: Rulebook, build: Build, party: Sequence[Build] = (), items: Sequence[Gear] = ()
    ) -> None:
        super().__init__(book, build)
        self.items = items
        self.helpers = [Caster(book, other) for other in party]
        self.caster_level = self.has.caster_level()

    def supplier(self, spell: str) -> Caster | None:
        return next((each for each in (self, *self.helpers) if spell in each.spells), None)

    @cached_property
    def _holding(self) -> dict[str, list[Gear]]:
        """By spell, the scrolls, wands and staffs that it can cast from, in that order."""
        found: dict[str, list[Gear]] = {}
        row_of, lists = self.book.catalogue.type_of, {row.spell_list for row in casters(self.has)}
        for kind in ("scroll", "wand", "staff"):
            for gear in (each for each in self.items if row_of(each).kind == kind):
                for key in spells_in(gear, row_of(gear)):
                    if key in self.book.spells and not lists.isdisjoint(self.book.spells[key].levels):
                        found.setdefault(key, []).append(gear)
        return found

    def judge(self, needs: Iterable[Need], caster_level: int = 0, days: int = 0) -> Verdict:
        """With the `days` that the work takes, an item may supply a spell, at one casting a day."""
        verdict, needs = Verdict(), list(dict.fromkeys(needs))
        levels = [need for need in needs if len(need) == 1 and need[0].kind == "caster-level"]
        least = max([caster_level, *(need[0].minimum for need in levels)])
        for need in needs:
            if need not in levels:
                self._judge(need, verdict, days)
        if self.caster_level < least:
            verdict.missing.append(f"caster level {least}")
        return verdict

    def _judge(self, need: Need, verdict: Verdict, days: int) -> None:
        spells = [key for way in need if way.kind == "spell" for key in alternatives(way)]
        others = [way for way in need if way.kind != "spell"]
        if any(key in self.spells for key in spells) or any(holds(way, self.has) for way in others):
            verdict.story += [way.subject for way in others if way.kind == "story"]
            return
        for key in spells:
            if helper := self.supplier(key):
                verdict.supplied.append(f"{self._spell_name(key)} from {helper.build.name}")
                return
        held = [key for key in spells if days and key in self._holding]
        if any(self._expend(key, days, verdict) for key in held):
            return
        daily = f" for each of {days} days" * (days > 1)
        names = (self._spell_name(key) + daily * (key in held) for key in spells)
        ways = [*names, *(describe_prerequisite(self.book, way) for way in others)]
        verdict.missing.append(" or ".join(ways))

    def _expend(self, key: str, days: int, verdict: Verdict) -> bool:
        """False, with nothing set aside, if its items hold too few castings."""
        taken, words = [], []
        for gear in self._holding[key]:
            charges = charges_left(gear, self.book.catalogue)
            spoken_for = sum(count for each, count in verdict.expended if each is gear)
            if count := min(days, (gear.quantity if charges is None else charges) - spoken_for):
                taken.append((gear, count))
                words.append(f"{gear.name} ({counted(count, 'scroll' if charges is None else 'charge')})")
                days -= count
        if not days:
            verdict.expended += taken
            verdict.supplied.append(f"{self._spell_name(key)} from {' and '.join(words)}")
        return not days

    def _spell_name(self, key: str) -> str:
        return uncapitalized(name_in(self.book.spells, key))

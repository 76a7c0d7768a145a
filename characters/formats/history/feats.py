"""Finds a level and a slot for each feat of a list."""

from collections.abc import Iterator, Mapping, Sequence
from copy import copy
from dataclasses import dataclass
from typing import Any

from characters.rules.book.tables import CharacterClass, Feat
from characters.rules.build import FeatPick
from characters.rules.levels.attainments import Attainments
from characters.rules.levels.prerequisites import alternatives, holds, needs_of
from characters.rules.levels.standing import FeatSlot, Standing

MOST_STATES = 400  # to search, before settling for what fits in order
MET_BY_FEATS = ("feat", "feat-category", "proficiency")

Placing = dict[int, int]  # a slot's index by a feat's


def _copied(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _copied(each) for key, each in value.items()}
    return copy(value) if isinstance(value, list | set) else value


def snapshot(has: Standing) -> Standing:
    """A copy that can gain feats by itself. The rules in it are shared, which `deepcopy` would not do."""
    twin = copy(has)
    for name in (*Attainments.__slots__, *vars(has)):
        setattr(twin, name, _copied(getattr(has, name)))
    return twin


def _with(has: Standing, picks: Sequence[FeatPick]) -> Standing:
    twin = snapshot(has)
    for pick in picks:
        twin.add_feat(pick.feat, pick.choice)
    return twin


def comes_free(has: Standing, feat: Feat, choice: str | None) -> bool:
    """A sheet lists what the race and classes gave among its feats."""
    if not feat.stacks and has.has_feat(feat.key, choice):
        return True
    kinds = {effect.target.partition(":")[0] for effect in feat.effects}
    trained = (effect.target.partition(":")[2] for effect in feat.effects)
    group = feat.choice.removesuffix("-weapon")
    return kinds == {"proficiency"} and all(
        not has.proficiencies.isdisjoint((choice or "", group) if "{" in each else (each,))
        for each in trained
    )


@dataclass(frozen=True, slots=True)
class _Slot:
    at: int  # the level's index
    slot: FeatSlot


class FeatPlacer:
    """`stages` is the character at each level, with no feat picked. `entries` are the classes begun."""

    def __init__(
        self, stages: Sequence[Standing], picks: Sequence[FeatPick], entries: Mapping[int, CharacterClass]
    ) -> None:
        self.stages, self.entries, self.book = stages, entries, stages[0].book
        feats = self.book.feats
        # One that comes free later may have been picked before it did, so it can fill a spare slot.
        free = [pick for pick in picks if comes_free(stages[-1], feats[pick.feat], pick.choice)]
        self.picks = [pick for pick in picks if pick not in free]
        self.needed = len(self.picks)
        self.picks += free
        self.slots = [
            _Slot(at, slot)
            for at, has in enumerate(stages)
            for slot in sorted(has.feat_slots, key=lambda slot: slot.feature is None)
        ]
        able = {each.at: _with(stages[each.at], picks) for each in self.slots}
        self.possible = [
            [index for index, each in enumerate(self.slots) if self._suits(pick, each, able[each.at])]
            for pick in self.picks
        ]
        self.due = [self._due(feats[pick.feat]) for pick in self.picks]
        self.seen: set[tuple[int, frozenset[int], frozenset[int]]] = set()

    def _suits(self, pick: FeatPick, each: _Slot, has: Standing) -> bool:
        feat = self.book.feats[pick.feat]
        if not each.slot.lists(feat) or comes_free(self.stages[each.at], feat, pick.choice):
            return False
        needs = () if each.slot.waives_prerequisites else has.needs_of(feat, pick.choice)
        return all(holds(need, has, pick.choice) for need in needs)

    def _due(self, feat: Feat) -> tuple[int, bool]:
        """The first level that may ask for it, and whether only as one of a category."""
        asked = [
            (at, need.kind != "feat")
            for at, row in self.entries.items()
            for need in needs_of(self.book, row.key)
            if need.kind in MET_BY_FEATS
            if {each.partition(":")[0] for each in alternatives(need)} & {feat.key, *feat.categories}
        ]
        return min(asked, default=(len(self.stages), True))

    def _room(self, placing: Placing, at: int) -> tuple[int, int]:
        """How many of the needed feats, and of all, could have a slot in the end, whatever they rest on."""
        holders: dict[int, int] = {}
        taken = set(placing.values())

        def seat(feat: int, tried: set[int]) -> bool:
            for index in self.possible[feat]:
                if self.slots[index].at >= at and index not in taken and index not in tried:
                    tried.add(index)
                    if index not in holders or seat(holders[index], tried):
                        holders[index] = feat
                        return True
            return False

        seated = [feat in placing or seat(feat, set()) for feat in range(len(self.picks))]
        return sum(seated[: self.needed]), sum(seated)

    def _options(self, placing: Placing, at: int) -> Iterator[tuple[int, int]]:
        """The feats and slots that are legal now, the most pressing first."""
        free = [
            index for index, each in enumerate(self.slots) if each.at == at and index not in placing.values()
        ]
        if not free:
            return
        has = _with(self.stages[at], [self.picks[feat] for feat in placing])
        waiting = [feat for feat in range(len(self.picks)) if feat not in placing]
        waiting.sort(key=lambda feat: (feat >= self.needed, self.due[feat]))
        for index in free:
            for feat in waiting:
                if index in self.possible[feat] and self._suits(self.picks[feat], self.slots[index], has):
                    yield feat, index

    def _enters(self, placing: Placing, at: int) -> bool:
        if not at or at not in self.entries:
            return True
        needs = [need for need in self.entries[at].prerequisites if need.kind in MET_BY_FEATS]
        has, able = (
            _with(self.stages[at - 1], picks)
            for picks in ([self.picks[feat] for feat in placing], self.picks)
        )
        return all(holds(need, has) or not holds(need, able) for need in needs)

    def _search(self, placing: Placing, at: int, room: tuple[int, int]) -> Placing | None:
        state = at, frozenset(placing), frozenset(placing.values())
        if state in self.seen or len(self.seen) > MOST_STATES or self._room(placing, at) != room:
            return None
        if at == len(self.stages):
            return placing
        self.seen.add(state)
        for feat, index in self._options(placing, at):
            if (found := self._search(placing | {feat: index}, at, room)) is not None:
                return found
        return self._search(placing, at + 1, room) if self._enters(placing, at + 1) else None

    def _in_order(self) -> Placing:
        placing: Placing = {}
        for at in range(len(self.stages)):
            while found := next((each for each in self._options(placing, at) if each[0] < self.needed), None):
                placing[found[0]] = found[1]
        return placing

    def _as_taken(self, bonus_feats: Sequence[FeatPick], room: tuple[int, int]) -> Placing | None:
        """With these in a class's slots and the rest in the others, if as many feats fit that way."""
        anywhere = self.possible
        self.possible = [
            [index for index in indexes if (self.slots[index].slot.slot == "class") == (pick in bonus_feats)]
            for pick, indexes in zip(self.picks, anywhere, strict=True)
        ]
        placing = self._search({}, 0, room)
        self.possible, self.seen = anywhere, set()
        return placing

    def by_level(self, bonus_feats: Sequence[FeatPick] = ()) -> list[list[FeatPick]]:
        """A feat with no legal place takes the last empty slot, or else is an extra one at the last level."""
        room = self._room({}, 0)
        placing = self._as_taken(bonus_feats, room) if bonus_feats else None
        placing = placing or self._search({}, 0, room)
        placing = self._in_order() if placing is None else placing
        for feat in [feat for feat in range(self.needed) if feat not in placing]:
            held = {index for other, index in placing.items() if other < self.needed}
            if empty := [index for index in range(len(self.slots)) if index not in held]:
                placing = {other: index for other, index in placing.items() if index != empty[-1]}
                placing[feat] = empty[-1]
        levels: list[list[FeatPick]] = [[] for _ in self.stages]
        for feat, index in placing.items():
            pick, each = self.picks[feat], self.slots[index]
            levels[each.at].append(FeatPick(pick.feat, pick.choice, each.slot.slot))
        levels[-1] += [pick for feat, pick in enumerate(self.picks[: self.needed]) if feat not in placing]
        return levels

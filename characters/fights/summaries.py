"""The numbers that a fight shows and rolls against, without working out every sheet for every step."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from characters.rules.book.names import plain
from characters.rules.book.rulebook import Rulebook
from characters.rules.book.vocabulary import GONE
from characters.rules.book.words import OPPOSED, alignment_tags
from characters.rules.playing import clock
from characters.rules.playing.gist import Gist
from characters.rules.playing.hits import Armor, armor_of
from characters.rules.playing.looks import DOWN, health_word
from characters.rules.playing.saving import cases_against
from characters.rules.playing.ticks import tickable, total_with
from characters.rules.playing.wounds import is_dying
from characters.rules.sheet import Protections, Sheet, Stat
from characters.storage.rulebook import book_of
from characters.storage.versions import ByVersion, Worked

SAVES = ("fort", "ref", "will")


class Effect(NamedTuple):
    key: str
    name: str
    rounds: int | None

    @property
    def time_left(self) -> str:
        return clock.in_words(self.rounds) if self.rounds else ""


@dataclass(frozen=True, slots=True, kw_only=True)
class Summary:
    """A number that is None is not known, as on a bare line."""

    name: str = ""
    race: str = ""
    kind: str = ""  # such as "Half-orc Barbarian 2"
    hp: int | None = None
    damage: int = 0
    temporary: int = 0
    nonlethal: int = 0
    states: tuple[str, ...] = ()  # the worst first
    dying: bool = False  # and so has to roll to become stable
    armor: Armor = field(default_factory=Armor)
    armor_notes: tuple[str, ...] = ()
    armor_parts: tuple[Stat, ...] = ()  # its three ACs, if it has a bonus against only some attackers
    saves: dict[str, int | None] = field(default_factory=dict)
    initiative: int = 0
    protections: Protections = field(default_factory=Protections)
    evasion: int = 0  # 1, or 2 if it is improved
    effects: tuple[Effect, ...] = ()
    rating: float | None = None
    level: int | None = None  # its effective level
    hit_dice: int = 0  # 0 if they are not known
    turn_resistance: int = 0
    creature_type: str = ""  # empty if it is not known
    kinds: frozenset[str] = frozenset()  # the keys of its race, type and subtypes
    flags: frozenset[str] = frozenset()
    save_parts: dict[str, Stat] = field(default_factory=dict)  # with the bonuses against poison and the like
    counts_as: frozenset[str] = frozenset()  # as such a bonus names it: "giant", "evil creature"

    def armor_against(self, attacker: Collection[str]) -> Armor:
        """Give it what the attacker `counts_as`."""
        if not self.armor_parts:
            return self.armor
        typed = self.armor.usual, self.armor.touch, self.armor.flat_footed
        usual, touch, flat_footed = (
            None if ac is None else ac + total_with(stat, cases_against(stat, attacker)) - stat.total
            for ac, stat in zip(typed, self.armor_parts, strict=True)
        )
        return replace(self.armor, usual=usual, touch=touch, flat_footed=flat_footed)

    @property
    def current(self) -> int | None:
        return None if self.hp is None else self.hp - self.damage

    @property
    def is_gone(self) -> bool:
        return not GONE.isdisjoint(self.states)

    @property
    def is_down(self) -> bool:
        return not DOWN.isdisjoint(self.states)

    @property
    def mends(self) -> bool:
        """Fast healing or regeneration has something to do."""
        regrows = self.nonlethal and self.protections.regeneration
        return bool(regrows or (self.protections.fast_healing and self.damage + self.nonlethal))

    @property
    def health_word(self) -> str:
        """All that the players learn of it."""
        return health_word(self.states, self.damage + self.nonlethal, self.hp)


def kind_of(sheet: Sheet) -> str:
    return f"{sheet.race.name} {sheet.class_line if sheet.level else ''}".strip()


def _left_to_mind(sheet: Sheet) -> tuple[str, ...]:
    """The notes on its AC, without the miss chances that the page rolls by itself."""
    rolled = {f" {each}% " for each in (sheet.protections.miss_in_melee, sheet.protections.miss_at_range)}
    return tuple(str(note) for note in sheet.ac.notes if not any(each in note for each in rolled))


def armor_parts_of(sheet: Sheet) -> tuple[Stat, ...]:
    return (sheet.ac, sheet.touch_ac, sheet.flat_footed_ac) if tickable(sheet.ac.notes) else ()


def _counts_as(sheet: Sheet) -> frozenset[str]:
    """One with an alignment's subtype counts as of that alignment, whatever its own."""
    sides = alignment_tags(sheet.build.alignment) | (OPPOSED.keys() & sheet.race.nature.subtypes)
    return frozenset({plain(sheet.creature_type), *(f"{side} creature" for side in sides)})


def _turn_resistance(sheet: Sheet) -> int:
    held = (each for each in sheet.features if each.special and each.special.row.kind == "turn-resistance")
    return max((each.rating for each in held), default=0)


def summary_of(book: Rulebook, sheet: Sheet) -> Summary:
    play, flags = sheet.play, sheet.flags
    can_evade = "evasion" in flags and "helpless" not in sheet.states
    return Summary(
        name=sheet.build.name,
        race=sheet.race.name,
        kind=kind_of(sheet),
        hp=sheet.hp.total,
        damage=sheet.hp.total - sheet.health.current,
        temporary=sheet.health.temporary,
        nonlethal=sheet.health.nonlethal,
        states=tuple(sheet.states),
        dying=is_dying(sheet),
        armor=armor_of(sheet),
        armor_notes=_left_to_mind(sheet),
        armor_parts=armor_parts_of(sheet),
        counts_as=_counts_as(sheet),
        saves={save: getattr(sheet, save).total for save in SAVES},
        initiative=sheet.initiative.total,
        protections=sheet.protections,
        evasion=can_evade * (1 + ("improved-evasion" in flags)),
        effects=tuple(
            Effect(
                key,
                clock.name_of(book, key, sheet.play),
                play.timers[key].rounds if key in play.timers else None,
            )
            for key in clock.in_effect(play)
        ),
        rating=sheet.challenge_rating,
        level=sheet.effective_level,
        hit_dice=sheet.hit_dice,
        turn_resistance=_turn_resistance(sheet),
        creature_type=sheet.creature_type,
        kinds=frozenset({sheet.build.race, sheet.creature_type, *sheet.race.nature.subtypes}),
        flags=flags,
        save_parts={save: getattr(sheet, save) for save in SAVES},
    )


def _work_out(book: Rulebook, worked: Worked) -> Summary:
    return summary_of(book_of(worked.character, book), worked.sheet)


def _renew(summary: Summary, gist: Gist) -> Summary:
    timers = gist.play.timers
    effects = (
        each._replace(rounds=timers[each.key].rounds) if each.rounds else each for each in summary.effects
    )
    return replace(summary, effects=tuple(effects))


summaries = ByVersion(_work_out, _renew)

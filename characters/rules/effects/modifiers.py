"""Collects the effects of everything a character has, and turns them into parts by target."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import takewhile

from characters.rules.book.names import feat_name, plain
from characters.rules.book.options import suits_feat
from characters.rules.book.tables import Effect
from characters.rules.book.vocabulary import IMPLIED_FLAGS, TAGS
from characters.rules.effects.situation import FeatKey
from characters.rules.effects.specials import HeldSpecial
from characters.rules.effects.stacking import stack, switched_off
from characters.rules.levels.sources import (
    Source,
    comes_without_its_class,
    counted_class,
    failing_tag,
    limited,
    scaled,
    steps,
    targets,
)
from characters.rules.levels.standing import Standing
from characters.rules.sheet import Note, Part, Stat
from inventory.goods.dice import parse_dice

Row = tuple[Source, Effect]
LOAD_TAGS = ("encumbered", "heavy-load")
# A bonus lost to one of these is worth showing, since the player can change that.
GEAR_TAGS = ("armored", "light-armor", "medium-armor", "heavy-armor", "shield", *LOAD_TAGS)
SHOWN_TAGS = (*GEAR_TAGS, "multiclass", "melee-weapon", "thrusting")
BEFORE_LOAD, AFTER_LOAD, AFTER_FLAGS = range(3)
# A race's effects on these belong to its body, which a wild shape replaces.
BODILY = ("skill", "sense", "movement", "special-check")
_LEVEL_COUNTS = ("class-level", "tagged-level", "character-level")
_POWER_NUMBERS = ("power:", "uses:", "dc:")
_MOST_TIMES = 100  # that a row's extra dice are multiplied


def _is_bodily(effect: Effect) -> bool:
    return effect.target.startswith(BODILY) or (effect.target, effect.bonus_type) == ("ac", "natural")


def _stage(effect: Effect) -> int:
    """Load depends on Strength, and flags on load, so effects that ask about them wait their turn."""
    stage = BEFORE_LOAD
    for tag in effect.when:
        if tag.lstrip("!").startswith("flag:"):
            return AFTER_FLAGS
        if tag.lstrip("!") in LOAD_TAGS:
            stage = AFTER_LOAD
    return stage


def why_gated(tag: str) -> str:
    """For a tag that fails; "" if the player has no use for knowing."""
    if tag.lstrip("!") not in SHOWN_TAGS:
        return ""
    return f"not while {TAGS[tag[1:]]}" if tag.startswith("!") else f"only while {TAGS[tag]}"


class Modifiers:
    def __init__(self, standing: Standing, tags: set[str], shaped: bool = False) -> None:
        self.standing = standing
        self.book = standing.book
        self.tags = tags
        self.shaped = shaped
        self.ability_modifiers: dict[str, int] = {}  # filled in once the scores are known
        self.rows: dict[str, list[Row]] = defaultdict(list)
        self.grants: dict[str, list[tuple[str, Source]]] = defaultdict(list)  # by the target's name
        self.feats: dict[tuple[str, str | None], Source] = {}
        self.features: dict[str, Source] = {}
        self.specials: dict[str, HeldSpecial] = {}  # those of the features that are special abilities
        self.lost_grants: dict[Source, str] = {}  # why a source's feat or flag is withheld just now
        self.causes: dict[str, str] = {}  # by flag, a word to follow "while": "stunned"
        self.negative_levels = 0  # filled in once every source is gathered
        self._lost: dict[str, dict[str, list[Row]]] = defaultdict(dict)  # by target, then by reason
        # By a target's name, the subjects that have rows, in force or not: {"skill": {"hide"}}.
        self._subjects: dict[str, set[str]] = defaultdict(set)
        self._stage = BEFORE_LOAD
        self._later: list[Row] = []

    # Gathering

    def add(self, source: Source) -> None:
        for effect in source.effects:
            if not source.again or effect.per == "class-level":
                self._file(source, effect)

    def add_feat(self, key: str, choice: str | None) -> None:
        feat = self.book.feats.get(key)
        if feat is None:
            return
        choice = choice if feat.choice else None
        if known := self.feats.get((key, choice)):
            known.picks += feat.stacks
        else:
            choices = (choice,) if choice else ()
            name = feat_name(self.book, key, choice)
            known = self.feats[key, choice] = Source(name, "feat", feat.effects, key, choices=choices)
            self.add(known)

    def add_lost_feats(self, lost: Mapping[FeatKey, str]) -> None:
        """Call last, since a feat that something also grants keeps working."""
        for (key, choice), reason in lost.items():
            if (key, choice) not in self.feats:
                name, effects = feat_name(self.book, key, choice), self.book.feats[key].effects
                source = Source(
                    name, "feat", effects, key, choices=(choice,) if choice else (), blocked=reason
                )
                self.feats[key, choice] = source
                self.add(source)

    def add_feature(self, source: Source) -> None:
        source.again = source.key in self.features
        self.features.setdefault(source.key, source)
        self.add(source)

    def settle(self, load_tags: Iterable[str]) -> None:
        """Call once the load is known."""
        self.tags.update(load_tags)
        for self._stage in (AFTER_LOAD, AFTER_FLAGS):
            later, self._later = self._later, []
            # Flags go first, so that the order of rows never decides what another row sees.
            for source, effect in sorted(later, key=lambda row: not row[1].target.startswith("flag:")):
                self._file(source, effect)

    def _file(self, source: Source, effect: Effect) -> None:
        failing = ""
        if effect.when:
            if _stage(effect) > self._stage:
                self._later.append((source, effect))
                return
            failing = "" if comes_without_its_class(effect, source) else failing_tag(effect, self.tags)
        reason = why_gated(failing) if failing else source.blocked
        if self.shaped and not failing and source.origin == "race" and _is_bodily(effect):
            reason = self.lost_grants[source] = "not in a wild shape"
        is_grant = effect.operation == "grant"
        if (failing and not reason) or (is_grant and effect.per and not self._steps(source, effect)):
            return
        for target in targets(effect, source) if "{" in effect.target else (effect.target,):
            if is_grant:
                self._grant(source, target, reason, effect.text)
                continue
            name, _, subject = target.partition(":")
            self._subjects[name].add(subject)
            if reason:
                self._lost[target].setdefault(reason, []).append((source, effect))
            else:
                self.rows[target].append((source, effect))

    def _grant(self, source: Source, target: str, lost: str, cause: str) -> None:
        kind, _, subject = target.partition(":")
        if lost:
            self.lost_grants[source] = lost
        elif kind == "feat":
            feat, _, choice = subject.partition(":")
            if suits_feat(self.book, feat, choice):
                self.add_feat(feat, choice or None)
        elif kind == "feature":
            known = subject in self.features or subject in self.standing.features
            if (feature := self.book.features.get(subject)) and not known:
                self.add_feature(
                    Source(feature.name, source.origin, feature.effects, subject, source.class_key)
                )
        else:
            self.grants[kind].append((subject, source))
            if kind == "flag":
                self.tags.add(target)
                self.causes.setdefault(subject, cause or source.name.lower())
                for implied in IMPLIED_FLAGS.get(subject, ()):
                    self._grant(source, f"flag:{implied}", "", cause)

    # Reading

    def flag(self, flag: str) -> bool:
        return f"flag:{flag}" in self.tags

    def touches(self, target: str) -> bool:
        """Whether any effect is filed under it, in force or not."""
        return target in self.rows or target in self._lost

    def flag_source(self, flag: str) -> str:
        for subject, source in self.grants["flag"]:
            if subject == flag:
                return source.name
        return ""

    def granted(self, kind: str, class_key: str | None = None) -> list[str]:
        """In the order gained. With a class, only what that class or no class granted."""
        rows = self.grants.get(kind)
        if not rows:
            return []
        if class_key is None:
            return list(dict(rows))
        return list({subject: None for subject, source in rows if source.class_key in ("", class_key)})

    def qualifiers(self, name: str) -> list[str]:
        """Such as the energies that "resistance" has rows for."""
        filed = self._subjects.get(name)
        return sorted([subject for subject in filed if f"{name}:{subject}" in self.rows]) if filed else []

    def subjects(self, *names: str) -> set[str]:
        """As `qualifiers`, but also of the rows that are not in force."""
        return {subject for name in names for subject in self._subjects.get(name, ())}

    def targets_among(self, name: str, subjects: Iterable[str]) -> list[str]:
        """The bare name and the name with each subject, less those that are known to have no rows."""
        filed = self._subjects.get(name)
        return [name, *[f"{name}:{subject}" for subject in subjects if subject in filed]] if filed else []

    def _steps(self, source: Source, effect: Effect) -> int:
        if not effect.per:
            return 1
        if effect.per == "power":
            rows = [row for row in self.rows.get(f"power:{source.key}", ()) if row[1].per != "power"]
            return steps(effect, stack(self._parts(rows)).total)
        count = self.standing.counted(effect, source)
        return steps(effect, count - self._levels_lost(source, effect) if self.is_drained(effect) else count)

    def _levels_lost(self, source: Source, effect: Effect) -> int:
        """A power that adds up the levels of several classes loses each once, from the highest class down."""
        if not effect.target.startswith(_POWER_NUMBERS) or effect.per == "character-level":
            return self.negative_levels
        counting: dict[str, int] = {}  # by class, its levels that count toward the power
        for giver, row in self.rows.get(effect.target, ()):
            if self.is_drained(row) and row.per != "character-level":
                key, levels = counted_class(row, giver), self.standing.counted(row, giver) - row.start + 1
                counting[key] = max(counting.get(key, 0), levels)
        order, own = sorted(counting, key=counting.__getitem__, reverse=True), counted_class(effect, source)
        earlier = takewhile(lambda key: key != own, order)
        return max(0, self.negative_levels - sum(counting[key] for key in earlier))

    def is_drained(self, effect: Effect) -> bool:
        """Negative levels weaken what counts levels. They take away no feature, and leave a companion be."""
        return (
            self.negative_levels > 0
            and effect.per in _LEVEL_COUNTS
            and effect.operation != "grant"
            and not effect.target.startswith("companion-level")
        )

    def value(self, source: Source, effect: Effect) -> int:
        value = effect.amount
        if effect.per or effect.ability:
            value = scaled(effect, self._steps(source, effect), self.ability_modifiers.get(effect.ability, 0))
        if source.origin == "feat" and effect.per != "picks":
            value *= source.picks
        return value if effect.maximum is None else limited(effect, value)

    def find(self, wanted: Iterable[str], own: Iterable[Row] = ()) -> list[Row]:
        """The rows in force for any of the targets. `own` adds those that one weapon keeps to itself."""
        found = [row for row in own if not failing_tag(row[1], self.tags)] if own else []
        for target in wanted:
            if target in self.rows:
                found += self.rows[target]
        return found

    def _part(self, source: Source, effect: Effect, value: int) -> Part:
        switched = effect.when and any(tag.startswith("active:") for tag in effect.when)
        origin = "condition" if switched else source.origin
        return Part(source.name, origin, effect.bonus_type, value, True, "", source.slot)

    def _parts(self, rows: Iterable[Row]) -> list[Part]:
        summed: dict[tuple[Source, str], Part] = {}
        for source, effect in rows:
            if effect.operation == "add" and (value := self.value(source, effect)):
                if part := summed.get((source, effect.bonus_type)):
                    part.value += value
                else:
                    summed[source, effect.bonus_type] = self._part(source, effect, value)
        return list(summed.values())

    def _notes(self, rows: Iterable[Row]) -> list[str]:
        summed: dict[tuple[str, str, str], tuple[Source, Effect, int]] = {}
        for source, effect in rows:
            if effect.operation == "note" and self._steps(source, effect):
                value = self.value(source, effect)
                if value or not effect.amount:
                    at = (source.name, effect.bonus_type, effect.text)
                    summed[at] = (source, effect, value + (summed[at][2] if at in summed else 0))
        return [self._note(*each) for each in summed.values()] if summed else []

    def _note(self, source: Source, effect: Effect, value: int) -> str:
        name, target, case, dice = source.name, effect.target.partition(":")[0], effect.text, ""
        size = f"{value:+d} " + ("" if effect.bonus_type == "untyped" else f"{plain(effect.bonus_type)} ")
        if target == "extra-damage":
            dice, _, case = self.extra_dice(source, effect).partition(" ")
            size = f"+{dice} "
        credit = "" if name.lower() in case.lower() else f" ({name.replace(' (', ', ').replace(')', '')})"
        if not (value or dice):
            return f"{case}{credit}"
        note = Note(f"{size}{case}{credit}")
        note.target, note.case, note.dice = target, case, dice
        note.part = None if dice else self._part(source, effect, value)
        return note

    def extra_dice(self, source: Source, effect: Effect) -> str:
        """The row's dice and the words after them. With steps, an amount multiplies the dice."""
        if not (effect.amount and effect.per):
            return effect.text
        written, space, words = effect.text.partition(" ")
        dice, times = parse_dice(written), min(max(self.value(source, effect), 1), _MOST_TIMES)
        if not dice.count:
            return f"{dice.plus * times}{space}{words}"
        added = f"{dice.plus * times:+d}" if dice.plus else ""
        return f"{dice.count * times}d{dice.sides}{added}{space}{words}"

    def stat(self, parts: list[Part], *wanted: str, own: Iterable[Row] = ()) -> Stat:
        """The given parts, joined by every effect on the targets, and stacked."""
        rows = self.find(wanted, own)
        if rows:
            parts += self._parts(rows)
        for target in wanted if self._lost else ():
            for reason, withheld in self._lost[target].items() if target in self._lost else ():
                parts += [switched_off(part, reason) for part in self._parts(withheld)]
        if not rows:
            return stack(parts)
        if self.negative_levels and any(self.is_drained(row[1]) for row in rows if row[1].operation == "add"):
            lowered = f"Its level counts as {self.negative_levels} lower"
            parts.append(Part(lowered, "condition", "untyped", 0))
        return stack(parts, self._notes(rows))

    def notes(self, target: str, without: Iterable[str]) -> list[str]:
        """The situational bonuses, less those of some bonus types."""
        return self._notes(row for row in self.rows.get(target, ()) if row[1].bonus_type not in without)

    def total(self, *wanted: str, own: Iterable[Row] = ()) -> int:
        rows = self.find(wanted, own)
        return stack(self._parts(rows)).total if rows else 0

    def best_part(self, target: str) -> Part | None:
        """For what never adds up between sources, such as spell resistance."""
        if target not in self.rows:
            return None
        by_source: dict[str, Part] = {}
        for part in self._parts(self.rows[target]):
            if by_source.setdefault(part.source, part) is not part:
                by_source[part.source].value += part.value
        return max(by_source.values(), key=lambda part: part.value, default=None)

    def best(self, target: str) -> int:
        part = self.best_part(target)
        return part.value if part else 0

    def in_force(self, operation: str, *wanted: str, own: Iterable[Row] = ()) -> list[Row]:
        """The `multiply` or `set` rows whose step has come."""
        rows = self.find(wanted, own)
        return rows and [row for row in rows if row[1].operation == operation and self._steps(*row)]

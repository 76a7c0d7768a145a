"""The part of a Standing that says which feats its slots can take."""

from collections.abc import Mapping

from msgspec import Struct

from characters.rules.book.options import feat_choices
from characters.rules.book.tables import Feat, Feature, Prerequisite
from characters.rules.build import FeatPick
from characters.rules.levels.attainments import Attainments
from characters.rules.levels.prerequisites import holds, why_unmet
from characters.rules.structs import as_dataclass
from inventory.goods.lookup import folded

ONE_HAND_STRENGTH = 13  # to learn to swing in one hand what others need two for


@as_dataclass
class FeatSlot(Struct, frozen=True):
    slot: str  # level, race or class
    label: str
    feature: Feature | None = None  # limits a class slot

    def lists(self, feat: Feat) -> bool:
        limit = self.feature
        if limit is None or not (limit.feat_categories or limit.feat_options):
            return True
        return feat.key in limit.feat_options or not set(feat.categories).isdisjoint(limit.feat_categories)

    @property
    def waives_prerequisites(self) -> bool:
        return self.feature is not None and self.feature.waives_prerequisites


class WithFeatSlots(Attainments):
    feat_slots: list[FeatSlot]  # left at this level
    taken: list[FeatPick]
    waived: list[FeatPick]  # those of `taken` that came without their prerequisites

    def is_offered(self, feat: Feat) -> bool:
        """A monster's feat is offered to an ordinary race only if it is also on a list of theirs."""
        return feat.categories != ("monster",) or self.nature.creature is not None

    def choices_for(self, feat: Feat) -> Mapping[str, str]:
        """What the feat can name, by key: what anyone's can, and what only this creature has."""
        shared = feat_choices(self.book, feat.choice)
        if self.nature.creature is None:
            return shared
        if feat.choice in ("weapon", "natural-weapon"):
            return {attack.choice: attack.name.capitalize() for attack in self.nature.attacks} | shared
        if feat.choice == "spell-like":
            return {key: spell.name for key, spell in self.book.spells.items()}
        if feat.choice == "special-attack":
            names = (self.book.features[key].name for key in self.race.traits)
            return {folded(name): name for name in names}
        return shared

    def _can_name(self, feat: Feat, choice: str | None) -> bool:
        if choice and feat.choice == "special-attack" and self.nature.creature:
            return True  # a row may describe its special attacks only in words
        return choice in self.choices_for(feat)

    def needs_of(self, feat: Feat, choice: str | None) -> tuple[Prerequisite, ...]:
        """Its prerequisites, with the one that its choice can add."""
        if feat.choice == "exotic-weapon" and self._is_heavy(choice):
            return (
                *feat.prerequisites,
                Prerequisite(kind="ability", subject="str", minimum=ONE_HAND_STRENGTH),
            )
        return feat.prerequisites

    def _is_heavy(self, weapon: str | None) -> bool:
        return "martial-in-two-hands" in self.book.catalogue.type_of(weapon or "").traits

    def can_take(self, feat: Feat, choice: str | None, slot: FeatSlot) -> bool:
        """`why_not_feat` without the words, which is quicker."""
        if self._why_not_listed(feat, choice, slot):
            return False
        needs = feat.prerequisites
        return not needs or slot.waives_prerequisites or all(holds(need, self, choice) for need in needs)

    def why_not_feat(self, feat: Feat, choice: str | None, slot: FeatSlot) -> str:
        reason = self._why_not_listed(feat, choice, slot)
        return reason or ("" if slot.waives_prerequisites else why_unmet(feat.prerequisites, self, choice))

    def _why_not_listed(self, feat: Feat, choice: str | None, slot: FeatSlot) -> str:
        if not slot.lists(feat):
            return f"is not on the list for {slot.label.lower()}"
        if feat.choice and not self._can_name(feat, choice):
            return f"needs a {feat.choice.replace('-', ' ')} to go with it"
        if not feat.stacks and self.has_feat(feat.key, choice if feat.choice else None):
            return "is already known"
        if feat.choice == "exotic-weapon" and self.scores["str"] < ONE_HAND_STRENGTH:
            return f"needs Strength {ONE_HAND_STRENGTH}" if self._is_heavy(choice) else ""
        return ""

    def take(self, feat: str, choice: str | None, slot: FeatSlot) -> FeatPick:
        if slot in self.feat_slots:
            self.feat_slots.remove(slot)
        self.add_feat(feat, choice)
        self.taken.append(FeatPick(feat, choice, slot.slot))
        if slot.waives_prerequisites:
            self.waived.append(self.taken[-1])
        return self.taken[-1]

"""Whether a prerequisite holds, and how to say it."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from characters.rules.book.names import choice_name, feat_name, name_in, plain
from characters.rules.book.rulebook import Rulebook
from characters.rules.book.tables import Prerequisite
from characters.rules.book.words import ABILITY_NAMES, WEAPONLESS
from characters.rules.levels.proficiency import can_wield

if TYPE_CHECKING:
    from characters.rules.levels.attainments import Attainments


def holds(need: Prerequisite, has: "Attainments", choice: str | None = None) -> bool:
    subject = need.subject.replace("{choice}", choice or "")
    match need.kind:
        case "feat":
            feat, _, wanted = subject.partition(":")
            return has.has_feat(feat, wanted or None)
        case "ability":
            return has.scores.get(subject, 0) >= need.minimum
        case "base-attack":
            return has.base_attack >= need.minimum
        case "character-level":
            return has.hit_dice >= need.minimum
        case "class-level":
            return has.class_levels.get(subject, 0) >= need.minimum
        case "caster-level":
            return has.caster_level(subject) >= max(need.minimum, 1)
        case "skill-ranks":
            return has.best_ranks(subject) >= need.minimum
        case "feature":
            return subject in has.features
        case "proficiency":
            weapon = has.book.catalogue.types.get(subject)
            if weapon:
                return can_wield(weapon, has.proficiencies, True)
            return subject in has.proficiencies or subject in WEAPONLESS
        case "alignment":
            # A character with no alignment yet rules nothing out.
            return not has.alignment or (subject.lstrip("!") in has.tags) != subject.startswith("!")
    return False


def describe_prerequisite(book: Rulebook, need: Prerequisite, choice: str | None = None) -> str:
    subject = need.subject.replace("{choice}", choice) if choice else need.subject
    match need.kind:
        case "feat":
            feat, _, wanted = subject.partition(":")
            return feat_name(book, feat, "the same choice" if wanted == "{choice}" else wanted)
        case "ability":
            return f"{ABILITY_NAMES.get(subject, subject)} {need.minimum}"
        case "base-attack":
            return f"base attack +{need.minimum}"
        case "character-level":
            return f"character level {need.minimum}"
        case "class-level":
            return f"{name_in(book.classes, subject).lower()} level {need.minimum}"
        case "caster-level":
            return f"{subject} caster level {max(need.minimum, 1)}".strip()
        case "skill-ranks":
            return f"{need.minimum} rank{'s' * (need.minimum != 1)} in {name_in(book.skills, subject)}"
        case "feature":
            return name_in(book.features, subject).lower()
        case "proficiency":
            return f"proficiency with {'the weapon' if subject == '{choice}' else choice_name(book, subject)}"
        case "alignment":
            return f"an alignment that is {subject.replace('!', 'not ')}"
    return plain(need.kind)


def why_unmet(needs: Iterable[Prerequisite], has: "Attainments", choice: str | None = None) -> str:
    """Such as "needs Strength 13 and Power Attack", or "" if all hold."""
    missing = [
        describe_prerequisite(has.book, need, choice) for need in needs if not holds(need, has, choice)
    ]
    return f"needs {' and '.join(missing)}" if missing else ""

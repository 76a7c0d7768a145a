"""Whether a prerequisite holds, and how to say it."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

from characters.rules.book.creature_races import race_of
from characters.rules.book.names import choice_name, feat_name, name_in, plain
from characters.rules.book.rulebook import Rulebook, per_rulebook
from characters.rules.book.tables import Feat, Feature, Prerequisite
from characters.rules.book.words import ABILITY_NAMES, CREATURE_SIZES, WEAPONLESS
from characters.rules.levels.castable import castable_spells, casters, highest_spell_level
from characters.rules.levels.proficiency import can_wield
from inventory.goods.phrases import listed

if TYPE_CHECKING:
    from characters.rules.levels.attainments import Attainments

_WAYS = {"": "", "arcane": "arcane ", "divine": "divine ", "arcane-spontaneous": "arcane "}

_COUNTED = frozenset(("feat", "feat-category", "skill-ranks", "spell", "school-spells", "spell-schools"))
_HIDES = ("natural", "natural-increase")


def alternatives(need: Prerequisite, choice: str | None = None) -> list[str]:
    """The subjects of which any will do."""
    subject = need.subject.replace("{choice}", choice) if choice else need.subject
    return [subject] if need.kind == "story" else subject.split("|")


def _feats(has: "Attainments", subject: str) -> set[object]:
    """A family of skills can stand for the choice."""
    feat, _, wanted = subject.partition(":")
    if feat not in has.feats:
        return set()
    skills = has.book.skills
    return {
        (feat, choice)
        for choice in has.feats[feat]
        if wanted in ("", "{choice}", choice)
        or ((skill := skills.get(choice or "")) and skill.family == wanted)
    }


def _found(need: Prerequisite, has: "Attainments", subject: str) -> set[object]:
    """The different things that meet it, for the kinds that can ask for several."""
    book = has.book
    match need.kind:
        case "feat":
            return _feats(has, subject)
        case "feat-category":
            return {key for key in has.feats if key in book.feats and subject in book.feats[key].categories}
        case "skill-ranks" if need.minimum:
            trained = (key for key, ranks in has.ranks.items() if ranks >= need.minimum)
            return {key for key in trained if subject in (key, book.skills[key].family)}
        case "spell":
            return {spell.key for spell, _ in castable_spells(has) if spell.key == subject}
        case "school-spells":
            spells = (spell for spell, at in castable_spells(has) if at >= need.minimum)
            return {spell.key for spell in spells if spell.school == subject}
        case "spell-schools":
            spells = (spell for spell, at in castable_spells(has) if at >= need.minimum)
            return {spell.school for spell in spells if spell.school != "universal"}
    return {subject} if _is_met(need, has, subject) else set()


def _is_met(need: Prerequisite, has: "Attainments", subject: str) -> bool:
    match need.kind:
        case "ability":
            return has.scores.get(subject, 0) >= need.minimum
        case "base-attack":
            return has.qualifying_attack >= need.minimum
        case "character-level":
            return has.hit_dice >= need.minimum
        case "class-level":
            return has.class_levels.get(subject, 0) >= need.minimum
        case "caster-level":
            return has.caster_level(subject) >= max(need.minimum, 1)
        case "spell-level":
            return any(highest_spell_level(has, row) >= need.minimum for row in casters(has, subject))
        case "feature":
            return subject in has.features
        case "power":
            return subject in has.features and has.total(f"power:{subject}") >= need.minimum
        case "proficiency":
            weapon = has.book.catalogue.types.get(subject)
            if weapon:
                return can_wield(weapon, has.proficiencies, True)
            natural = any(attack.choice == subject for attack in has.nature.attacks)
            return natural or subject in has.proficiencies or subject in WEAPONLESS
        case "alignment":
            # A character with no alignment yet rules nothing out.
            return not has.alignment or (subject.lstrip("!") in has.tags) != subject.startswith("!")
        case "race":
            return has.race.key == subject
        case "creature-type":
            return (has.creature_type == subject.lstrip("!")) != subject.startswith("!")
        case "language":
            return subject in has.languages
        case "size":
            return subject in CREATURE_SIZES[: CREATURE_SIZES.index(has.race.size) + 1]
        case "movement":
            return any(effect.target == f"movement:{subject}" for effect in has.race.effects)
        case "natural-attacks":
            return sum(attack.count for attack in has.nature.attacks) >= max(need.minimum, 1)
        case "natural-armor":
            # As it was born too, since a template that takes its hide away came later.
            given = (race_of(has.book, has.race.key).effects, *(layer.effects for layer in has.nature.layers))
            return any(each.bonus_type in _HIDES for effects in given for each in effects)
        case "hands":
            return has.nature.hands >= need.minimum
    # Only the table knows the story. The level-up page asks, so a level that was taken says that it holds.
    return need.kind in ("story", "skill-ranks")


def how_many(need: Prerequisite, has: "Attainments", choice: str | None = None) -> int:
    """Toward the prerequisite's count."""
    return len(set().union(*(_found(need, has, subject) for subject in alternatives(need, choice))))


def holds(need: Prerequisite, has: "Attainments", choice: str | None = None) -> bool:
    if need.count == 1 and "|" not in need.subject:  # as for nearly all, which the generator asks often
        subject = need.subject.replace("{choice}", choice or "")
        return bool(_found(need, has, subject)) if need.kind in _COUNTED else _is_met(need, has, subject)
    return how_many(need, has, choice) >= need.count


def _describe_spells(book: Rulebook, need: Prerequisite, subject: str) -> str:
    level = f" of level {need.minimum} or higher" if need.minimum else ""
    match need.kind:
        case "spell":
            return f"the spell {name_in(book.spells, subject).lower()}"
        case "school-spells":
            return f"{need.count} {subject} spell{'s' * (need.count > 1)}{level}"
        case "spell-schools":
            return f"spells{level} from {need.count} schools"
    unprepared = " cast without preparation" * subject.endswith("spontaneous")
    return f"{f'level {need.minimum} ' * bool(need.minimum)}{_WAYS.get(subject, '')}spells{unprepared}"


def _describe(book: Rulebook, need: Prerequisite, subject: str) -> str:
    match need.kind:
        case "feat":
            feat, _, wanted = subject.partition(":")
            if wanted and any(skill.family == wanted for skill in book.skills.values()):
                return f"{feat_name(book, feat)} (any {wanted.capitalize()})"
            name = feat_name(book, feat, "the same choice" if wanted == "{choice}" else wanted)
            return f"{name} with {need.count} different choices" if need.count > 1 else name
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
        case "spell" | "spell-level" | "school-spells" | "spell-schools":
            return _describe_spells(book, need, subject)
        case "skill-ranks":
            name = name_in(book.skills, subject)
            skills = f"each of {need.count} {name} skills" if need.count > 1 else name
            return f"{need.minimum} rank{'s' * (need.minimum != 1)} in {skills}"
        case "feature":
            return name_in(book.features, subject).lower()
        case "power":
            detail = book.features[subject].detail if subject in book.features else ""
            rating = detail.replace("{power}", str(need.minimum)).replace("{+power}", f"{need.minimum:+}")
            return f"{name_in(book.features, subject).lower()} {rating if rating != detail else need.minimum}"
        case "proficiency" if subject in ("simple", "martial"):
            return f"proficiency with all {subject} weapons"
        case "proficiency":
            return f"proficiency with {'the weapon' if subject == '{choice}' else choice_name(book, subject)}"
        case "alignment":
            return f"an alignment that is {subject.replace('!', 'not ')}"
        case "race":
            return f"the {name_in(book.races, subject).lower()} race"
        case "creature-type":
            return f"a type other than {subject[1:]}" if subject.startswith("!") else f"the {subject} type"
        case "language":
            return f"the {name_in(book.languages, subject)} language"
        case "size":
            return f"size {subject.capitalize()} or larger"
        case "movement":
            return f"a {subject} speed"
        case "natural-attacks":
            return f"{need.minimum} natural attacks" if need.minimum > 1 else "a natural attack"
        case "hands":
            return f"{need.minimum} hands"
    return subject if need.kind == "story" else plain(need.kind)


def describe_prerequisite(book: Rulebook, need: Prerequisite, choice: str | None = None) -> str:
    subjects = alternatives(need, choice)
    if need.kind == "feat-category":
        return f"{need.count} {' or '.join(map(plain, subjects))} feat{'s' * (need.count > 1)}"
    return " or ".join(_describe(book, need, subject) for subject in subjects)


def why_unmet(needs: Iterable[Prerequisite], has: "Attainments", choice: str | None = None) -> str:
    """Such as "needs Strength 13 and Power Attack", or "" if all hold."""
    missing = [
        describe_prerequisite(has.book, need, choice) for need in needs if not holds(need, has, choice)
    ]
    return f"needs {listed(missing)}" if missing else ""


@per_rulebook
def needs_of(book: Rulebook, class_key: str) -> tuple[Prerequisite, ...]:
    """Its requirements, and after them those of the feats and picks that it requires."""
    needs = list(book.classes[class_key].prerequisites)
    for need in needs:
        key = alternatives(need)[0].partition(":")[0]
        rows: Mapping[str, Feat | Feature] = book.feats if need.kind == "feat" else book.features
        if need.kind in ("feat", "feature") and key in rows:
            for each in rows[key].prerequisites:
                if "{choice}" not in each.subject and each not in needs:
                    needs.append(each)
    return tuple(needs)

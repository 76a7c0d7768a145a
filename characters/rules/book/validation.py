"""Whether an effect or a prerequisite names things that exist. Each check returns its fault, or ""."""

import re
from collections.abc import Collection, Mapping
from typing import Any

from characters.rules.book import vocabulary, words
from characters.rules.book.bestiary import MODES
from characters.rules.book.options import natural_weapons, plain_weapons, suits_feat
from characters.rules.book.rulebook import Rulebook, per_rulebook
from characters.rules.book.specials import RAKE, ROCK
from inventory.goods.lookup import Index
from inventory.goods.words import WEAPON_TRAITS

CHOICE = "{choice}"
# For each kind of prerequisite that names a rule or an ability: the list that its subject comes from.
_SUBJECT_LISTS = {
    "ability": "ability",
    "class-level": "class",
    "skill-ranks": "skill",
    "feat": "feat",
    "feature": "feature",
    "proficiency": "proficiency",
    "power": "feature",
    "race": "race",
    "language": "language",
    "spell": "spell",
}
_COUNTED = ("feat", "feat-category", "skill-ranks", "spell", "language", "school-spells", "spell-schools")
_TAG_LISTS = {"active": "condition", "race": "race", "class": "class"}


def _check_keys(book: Rulebook) -> list[str]:
    keys = {number.check_key for action in book.actions.values() for number in action.numbers}
    return sorted((keys | {task.check_key for task in book.skill_tasks.values()}) - {""})


@per_rulebook
def qualifiers(book: Rulebook, kind: str) -> tuple[str, ...]:
    """What may follow a target's name; empty where any word will do."""
    families = sorted({skill.family for skill in book.skills.values() if skill.family})
    # The long searches wait until they are asked for, since each character with personal rules has a book.
    weapons = (*plain_weapons(book), *natural_weapons(book), RAKE, ROCK) if kind == "attack" else ()
    types = book.catalogue.types if kind == "built-in" else {}
    named = plain_weapons(book) if kind in ("proficiency", "weapon") else {}
    lists = {
        "ability": words.ABILITIES,
        "skill": (*families, *book.skills),
        "attack": (*vocabulary.ATTACK_TAGS, *WEAPON_TRAITS, *weapons),
        "skill-or-ability": (*words.ABILITIES, *families, *book.skills),
        "action": book.actions,
        "check": _check_keys(book) if kind == "check" else (),
        "reach": ("melee", "ranged"),
        "piece": ("armor", "shield"),
        "school": words.SCHOOLS,
        "spell-level": tuple("0123456789"),
        "magic": ("arcane", "divine"),
        "spell": book.spells,
        "power": (*book.features, *book.feats),
        "companion": words.COMPANION_KINDS,
        "feat": book.feats,
        "feature": book.features,
        "proficiency": (*words.PROFICIENCIES, *named),
        "weapon": named,
        "language": book.languages,
        "size": words.CREATURE_SIZES,
        "flag": vocabulary.FLAGS,
        "use": vocabulary.USES,
        "condition": book.conditions,
        "race": book.races,
        "class": book.classes,
        "built-in": [key for key, row in types.items() if "built-in" in row.traits],
    }
    return tuple(dict.fromkeys(lists.get(kind, ())))


@per_rulebook
def _known(book: Rulebook, kind: str) -> frozenset[str]:
    """A set, since an import asks once for every effect."""
    return frozenset(all_tags(book) if kind == "tag" else qualifiers(book, kind))


@per_rulebook
def all_tags(book: Rulebook) -> tuple[str, ...]:
    """Each can also be negated with a leading !."""
    named = {"active": book.conditions, "flag": vocabulary.FLAGS, "race": book.races, "class": book.classes}
    sizes = (f"size:{size}" for size in words.CREATURE_SIZES)
    return (*vocabulary.TAGS, *sizes, *(f"{name}:{key}" for name, keys in named.items() for key in keys))


@per_rulebook
def _index(book: Rulebook, kind: str) -> Index:
    named: dict[str, list[Mapping[str, Any]]] = {
        "skill": [book.skills],
        "power": [book.features, book.feats],
        "feat": [book.feats],
        "feature": [book.features],
        "language": [book.languages],
        "condition": [book.conditions],
        "spell": [book.spells],
        "race": [book.races],
        "class": [book.classes],
    }
    tables = named.get(kind, [book.catalogue.types])
    names = {key: row.name for table in tables for key, row in table.items()} | words.ABILITY_NAMES
    return Index(kind, ((key, names.get(key, key)) for key in qualifiers(book, kind)))


def _as_key(book: Rulebook, kind: str, text: str) -> str:
    key, colon, choice = text.partition(":")
    if key == CHOICE:
        return text
    if kind == "feat" and choice:
        choice = _as_key(book, "skill", _as_key(book, "weapon", choice))
    return f"{_index(book, kind).key_or_text(key)}{colon}{choice}"


def target_with_keys(book: Rulebook, target: str) -> str:
    """`skill:Move Silently` is `skill:move-silently`. What cannot be found stays, for a check to refuse."""
    name, _, qualifier = target.partition(":")
    known = vocabulary.TARGETS.get(name)
    return f"{name}:{_as_key(book, known.qualifier, qualifier)}" if known and qualifier else target


def tag_with_keys(book: Rulebook, tag: str) -> str:
    family, _, named = tag.partition(":")
    kind = _TAG_LISTS.get(family.removeprefix("!"))
    return f"{family}:{_as_key(book, kind, named)}" if kind and named else tag


def subject_with_keys(book: Rulebook, kind: str, subject: str) -> str:
    if not subject or kind not in _SUBJECT_LISTS:
        return subject
    return "|".join(_as_key(book, _SUBJECT_LISTS[kind], each.strip(" -")) for each in subject.split("|"))


def count_fault(kind: str, count: int) -> str:
    return "" if count == 1 or kind in _COUNTED else "This kind is met once or not at all, so leave it at 1."


def steps_fault(per: str, owner: str, tags: Collection[str]) -> str:
    """Whether the steps have anything to count. `owner` is the model name of the effect's rule."""
    in_a_class = owner in ("characterclass", "feature") or any(tag.startswith("class:") for tag in tags)
    if per == "class-level" and not in_a_class:
        return "No class grants this rule. Count character levels, or limit it with a tag such as class:monk."
    if per == "tagged-level" and not any(tag.startswith("class:") for tag in tags):
        return "Name the class whose levels count, with a tag such as class:monk."
    if per == "amount" and owner != "condition":
        return "Only a condition has an amount to count."
    if per == "power" and owner not in ("feature", "feat"):
        return "Only a feature or a feat has a power to count."
    return ""


def _feat_fault(book: Rulebook, subject: str) -> str:
    key, _, choice = subject.partition(":")
    if key not in book.feats:
        return f"There is no feat “{key}”."
    kind = book.feats[key].choice
    if choice not in ("", CHOICE) and not (kind and suits_feat(book, key, choice)):
        return f"“{choice}” is not a choice for {book.feats[key].name}."
    return ""


def target_fault(book: Rulebook, target: str, own_key: str = "") -> str:
    """`own_key` is the key of the rule being saved, which its own effects may name before it exists."""
    name, _, qualifier = target.partition(":")
    known = vocabulary.TARGETS.get(name)
    if known is None:
        return f"“{name}” is not a target."
    if not qualifier:
        needed = known.qualifier and not known.optional
        return f"“{name}” needs a {known.qualifier.replace('-', ' ')} after a colon." if needed else ""
    if not known.qualifier:
        return f"Nothing can follow “{name}”."
    if known.qualifier == "feat":
        return _feat_fault(book, qualifier)
    if known.qualifier == "dice":
        return (
            ""
            if re.fullmatch(r"[1-9]\d?d[1-9]\d?", qualifier)
            else f"“{qualifier}” is not dice such as 2d10."
        )
    allowed = _known(book, known.qualifier)
    if allowed and qualifier not in allowed and qualifier not in (CHOICE, own_key):
        return f"“{qualifier}” is not a known {known.qualifier.replace('-', ' ')}."
    return ""


def operation_fault(target: str, operation: str) -> str:
    known = vocabulary.TARGETS.get(target.partition(":")[0])
    if known is None or operation in known.operations:
        return ""
    return f"“{target}” takes {' or '.join(known.operations)}, not {operation}."


def tag_fault(book: Rulebook, tag: str, own_key: str = "") -> str:
    plain = tag.removeprefix("!")
    own = own_key and plain in (f"active:{own_key}", f"race:{own_key}", f"class:{own_key}")
    return "" if own or plain in _known(book, "tag") else f"“{tag}” is not a known tag."


def subject_fault(book: Rulebook, kind: str, subject: str) -> str:
    """Of a prerequisite."""
    if kind == "story":
        return "" if subject else "Say what must have happened."
    if "|" in subject:
        return " ".join(filter(None, (subject_fault(book, kind, each) for each in subject.split("|"))))
    if kind == "creature-type":
        return "" if subject.lstrip("!") else "Name a type, such as humanoid."
    if kind == "feat":
        key, _, choice = subject.partition(":")
        of_skills = key in book.feats and book.feats[key].choice == "skill"
        return "" if of_skills and choice in _known(book, "skill") else _feat_fault(book, subject)
    if kind == "proficiency" and subject == CHOICE:
        return ""
    allowed = {
        "ability": words.ABILITIES,
        "class-level": book.classes,
        "caster-level": ("", "arcane", "divine"),
        "skill-ranks": _known(book, "skill"),
        "feature": book.features,
        "power": book.features,
        "race": book.races,
        "language": book.languages,
        "spell": book.spells,
        "size": words.CREATURE_SIZES,
        "movement": MODES,
        "spell-level": words.WAYS_OF_CASTING,
        "school-spells": words.SCHOOLS,
        "feat-category": words.FEAT_CATEGORIES,
        "proficiency": _known(book, "proficiency"),
        "alignment": [f"{sign}{tag}" for tag in words.OPPOSED for sign in ("", "!")],
    }.get(kind, ("",))
    if subject in allowed:
        return ""
    if kind in _SUBJECT_LISTS and kind != "ability":
        noun = _SUBJECT_LISTS[kind]
        return f"There is no {noun} “{subject}”." if subject else f"Name the {noun} that is needed."
    if not any(allowed):
        return f"“{subject}” does not fit: this kind has only a minimum, so leave the subject empty."
    return f"“{subject}” does not fit. Give one of: {', '.join(word or 'nothing' for word in allowed)}."

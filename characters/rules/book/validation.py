"""Whether an effect or a prerequisite names things that exist. Each check returns its fault, or ""."""

from characters.rules.book import vocabulary, words
from characters.rules.book.options import feat_choices, plain_weapons
from characters.rules.book.rulebook import Rulebook, per_rulebook
from inventory.goods.words import WEAPON_TRAITS

CHOICE = "{choice}"


@per_rulebook
def qualifiers(book: Rulebook, kind: str) -> tuple[str, ...]:
    """What may follow a target's name; empty where any word will do."""
    families = sorted({skill.family for skill in book.skills.values() if skill.family})
    lists = {
        "ability": words.ABILITIES,
        "skill": (*families, *book.skills),
        "attack": (*vocabulary.ATTACK_TAGS, *WEAPON_TRAITS, *plain_weapons(book)),
        "piece": ("armor", "shield"),
        "school": words.SCHOOLS,
        "spell-level": tuple("0123456789"),
        "power": (*book.features, *book.feats),
        "companion": words.COMPANION_KINDS,
        "feat": book.feats,
        "feature": book.features,
        "proficiency": (*words.PROFICIENCIES, *plain_weapons(book)),
        "weapon": plain_weapons(book),
        "language": book.languages,
        "size": words.CREATURE_SIZES,
        "flag": vocabulary.FLAGS,
        "condition": book.conditions,
        "built-in": [key for key, row in book.catalogue.types.items() if "built-in" in row.traits],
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
    return (*vocabulary.TAGS, *(f"{name}:{key}" for name, keys in named.items() for key in keys))


def _feat_fault(book: Rulebook, subject: str) -> str:
    key, _, choice = subject.partition(":")
    if key not in book.feats:
        return f"There is no feat “{key}”."
    kind = book.feats[key].choice
    if choice not in ("", CHOICE) and not (kind and choice in feat_choices(book, kind)):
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
    if kind == "feat":
        return _feat_fault(book, subject)
    if kind == "proficiency" and subject == CHOICE:
        return ""
    allowed = {
        "ability": words.ABILITIES,
        "class-level": book.classes,
        "caster-level": ("", "arcane", "divine"),
        "skill-ranks": _known(book, "skill"),
        "feature": book.features,
        "proficiency": _known(book, "proficiency"),
        "alignment": [f"{sign}{tag}" for tag in words.OPPOSED for sign in ("", "!")],
    }.get(kind, ("",))
    return "" if subject in allowed else f"“{subject}” does not fit. {words.PREREQUISITES.get(kind, '')}."

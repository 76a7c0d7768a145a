"""What the boxes of an effect or a prerequisite offer: labels by value, for each `<datalist>` by its id."""

from characters.rules.book import validation, vocabulary, words
from characters.rules.book.rulebook import Rulebook, per_rulebook

PickLists = dict[str, dict[str, str]]


def _labels(book: Rulebook, kind: str) -> dict[str, str]:
    rows = {
        "skill": book.skills,
        "power": {**book.feats, **book.features},
        "feat": book.feats,
        "feature": book.features,
        "language": book.languages,
        "condition": book.conditions,
        "race": book.races,
        "spell": book.spells,
    }.get(kind, book.catalogue.types)
    explained = {"ability": words.ABILITY_NAMES, "attack": vocabulary.ATTACK_TAGS, "flag": vocabulary.FLAGS}
    return {
        key: explained.get(kind, {}).get(key) or (rows[key].name if key in rows else "")
        for key in validation.qualifiers(book, kind)
    }


def _tags(book: Rulebook) -> dict[str, str]:
    meanings = vocabulary.TAGS | {f"flag:{flag}": f"flag: {flag}" for flag in vocabulary.FLAGS}
    meanings |= {f"size:{size}": f"size: {size}" for size in words.CREATURE_SIZES}
    for family, rows in (("active", book.conditions), ("race", book.races), ("class", book.classes)):
        meanings |= {f"{family}:{key}": f"{family}: {row.name}" for key, row in rows.items()}
    tags = {tag: meanings[tag] for tag in validation.all_tags(book)}
    return tags | {f"!{tag}": f"not {meaning}" for tag, meaning in tags.items()}


@per_rulebook
def for_effects(book: Rulebook) -> PickLists:
    kinds = sorted({target.qualifier for target in vocabulary.TARGETS.values()} - {""})
    return {f"qualifier-{kind}": _labels(book, kind) for kind in kinds} | {"effect-tags": _tags(book)}


@per_rulebook
def for_prerequisites(book: Rulebook) -> PickLists:
    return {
        "subject-ability": words.ABILITY_NAMES,
        "subject-class-level": {key: row.name for key, row in book.classes.items()},
        "subject-caster-level": {"arcane": "", "divine": ""},
        "subject-skill-ranks": _labels(book, "skill"),
        "subject-feat": _labels(book, "feat"),
        "subject-feature": _labels(book, "feature"),
        "subject-proficiency": _labels(book, "proficiency"),
        "subject-power": {key: row.name for key, row in book.features.items() if "power}" in row.detail},
        "subject-race": _labels(book, "race"),
        "subject-language": _labels(book, "language"),
        "subject-spell": _labels(book, "spell"),
        "subject-spell-level": dict.fromkeys(filter(None, words.WAYS_OF_CASTING), ""),
        "subject-school-spells": dict.fromkeys(words.SCHOOLS, ""),
        "subject-feat-category": dict.fromkeys(words.FEAT_CATEGORIES, ""),
        "subject-alignment": {f"{sign}{tag}": "" for sign in ("", "!") for tag in words.OPPOSED},
    }

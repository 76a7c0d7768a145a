"""Effects in plain words, for the reference pages and the admin."""

from collections.abc import Iterable

from characters.rules.book.names import choice_name, feat_name, name_in, plain
from characters.rules.book.rulebook import Rulebook
from characters.rules.book.tables import Effect
from characters.rules.book.vocabulary import ATTACK_TAGS, FLAGS, TAGS, TARGETS, USES
from characters.rules.book.words import ABILITY_NAMES

CHOICE = "{choice}"
COUNTED = {
    "class-level": "class level",
    "tagged-level": "that class's level",
    "other-levels": "other-class level",
    "character-level": "character level",
    "base-attack": "base attack",
    "amount": "amount",
    "picks": "pick",
    "power": "rating",
}
# Where the vocabulary's label, which is written for a list of targets, does not fit in a sentence.
SUBJECTS = {
    "speed": "Land speed (ft.)",
    "speeds": "Speed in every mode of movement",
    "negative-levels": "Negative levels",
    "highest-level": "Highest spell level",
    "ranks": "Free ranks",
    "reload": "Move actions to reload",
    "damage": "Damage",
    "damage-dice": "Damage dice at Medium size",
    "extra-damage": "Extra damage",
    "damage-type": "Damage type",
    "strikes-as": "Counts as",
    "threat": "Threat range",
    "spell-resistance": "Spell resistance",
}
GRANTS = {
    "proficiency": "Proficiency: {}",
    "familiarity": "Counts as a martial weapon: {}",
    "class-skill": "Class skill: {}",
    "immunity": "Immune to {}",
    "specialty": "One more slot at each spell level, for {} spells",
    "prohibited": "No {} spells",
    "spontaneous": "Can turn a prepared spell into any {} spell of its level or lower",
    "wild-shape": "Can take a {} wild shape",
    "summoned": "Summoned creatures arrive with: {}",
    "suppresses": "Suppresses {}",
    "type": "Counts as of the {} type",
    "sense": "Gains {}",
    "movement": "Can {} at land speed",
    "softens": "Being {} counts as the milder condition",
    "own-steps": "Has its own progression of {}",
    "built-in": "Gives an attack with {}",
    "unprovoked": "Does not provoke its target: {}",
    "made-for": "Can be used, without provoking, for: {}",
    "move-action": "Takes only a move action: {}",
    "free-action": "Takes only a free action: {}",
    "bars-action": "Rules out: {}",
    "bonus-dice": "Gives {} bonus Hit Dice, as temporary hit points",
}


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def _power_name(book: Rulebook, key: str) -> str:
    return name_in(book.features if key in book.features else book.feats, key)


def _weapons(book: Rulebook, tag: str) -> str:
    if tag == CHOICE:
        return "the chosen weapon"
    if tag == "this":
        return "this weapon"
    if tag == "this-thrown":
        return "this weapon, thrown"
    if tag in ATTACK_TAGS:
        return ATTACK_TAGS[tag]
    return choice_name(book, tag) if tag in book.catalogue.types else f"{plain(tag)} attacks"


def _subject(book: Rulebook, target: str) -> str:
    name, _, which = target.partition(":")
    known = TARGETS.get(name)
    label = SUBJECTS.get(name) or (known.label.partition(";")[0] if known else plain(name))
    if not which:
        return "All skills" if name == "skills" else label
    if known and known.qualifier == "attack":
        return f"{label} ({_weapons(book, which)})"
    if which == CHOICE:
        if name == "slots":
            return "Slots of the chosen spell's level"
        return "The chosen skill" if name == "skill" else f"{label} (as chosen)"
    power = _power_name(book, which)
    phrases = {
        "score": ABILITY_NAMES.get(which, which),
        "score-floor": f"Its penalty leaves {ABILITY_NAMES.get(which, which)} at no less than",
        "increase": f"{ABILITY_NAMES.get(which, which)}, for good",
        "slots": f"Slots of spell level {which}",
        "natural-attack": f"{plain(which)} at Medium size",
        "secondary-attack": f"{plain(which)} (secondary) at Medium size",
        "second-sense": f"{plain(which)} (ft.), if you have it already",
        "skill": name_in(book.skills, which),
        "skills": f"Skills based on {ABILITY_NAMES.get(which, which)}",
        "arcane-slots": f"Arcane slots of spell level {which}",
        "damage-reduction": f"Damage reduction/{'—' if which == 'none' else plain(which)}",
        "damage-taken": f"Damage taken from {plain(which)}",
        "resistance": f"Resistance to {plain(which)}",
        "sense": f"{plain(which)} (ft.)",
        "movement": f"{plain(which)} speed (ft.)",
        "speeds": f"Any {plain(which)} speed that you have",
        "special-check": f"For “{plain(which)}”",
        "weapon-check": f"For “{plain(which)}” with this weapon",
        "daily": f"Uses a day ({plain(which)})",
        "daily-switch": f"Uses a day of {name_in(book.conditions, which)}",
        "daily-recall": f"Cast spells of level {which} recalled each day",
        "uses": f"Uses of {power}",
        "power": f"{power} rating",
        "dc": f"{power} DC",
        "condition": name_in(book.conditions, which),
        "companion-level": f"Effective level for the {plain(which)}",
    }
    return phrases.get(name, f"{label} ({plain(which)})")


def _grant(book: Rulebook, target: str) -> str:
    name, _, which = target.partition(":")
    which = which.replace(CHOICE, "as-chosen")
    match name:
        case "feat":
            feat, _, choice = which.partition(":")
            return f"Gives the feat {feat_name(book, feat, choice)}"
        case "feature":
            return f"Gives {name_in(book.features, which)}"
        case "language":
            return f"Speaks {name_in(book.languages, which)}"
        case "bars-skill" if which in ABILITY_NAMES:
            return f"Rules out skills based on {ABILITY_NAMES[which]}"
        case "bars-skill" | "spares-skill":
            return f"{'Rules out' if name == 'bars-skill' else 'Still allows'} {name_in(book.skills, which)}"
        case "bars-attack" | "spares-attack":
            attacks = _weapons(book, which) if which else "attacks"
            return f"{'Rules out' if name == 'bars-attack' else 'Still allows'} {attacks}"
        case "use":
            return USES.get(which, plain(which))
        case "spends":
            return f"Spends a use of {_power_name(book, which)}"
        case "turns" | "rebukes":
            return f"{name.capitalize()} {plain(which)} creatures"
        case "check-from" | "damage-from":
            return f"Its {name.removesuffix('-from')} adds the rating of {_power_name(book, which)}"
        case "gives":
            return f"Can give {name_in(book.conditions, which)}"
        case "rolls":
            return f"Rolls {name_in(book.skills, which)}"
        case "flag":
            return FLAGS.get(which, plain(which))
    return GRANTS.get(name, "Gives {}").format(choice_name(book, which))


def _tag(book: Rulebook, tag: str) -> str:
    negated = tag.startswith("!")
    kind, _, key = tag.lstrip("!").partition(":")
    no = "not " if negated else ""
    match kind:
        case "active":
            return f"{name_in(book.conditions, key)} is switched {'off' if negated else 'on'}"
        case "race" | "class":
            return f"{no}of the {name_in(book.races if kind == 'race' else book.classes, key).lower()} {kind}"
        case "flag":
            return f"{'without' if negated else 'with'} “{plain(key)}”"
    return f"{no}{TAGS.get(kind, plain(kind))}"


def _from_step(effect: Effect) -> str:
    counted = COUNTED.get(effect.per, plain(effect.per))
    return f" from {counted} {effect.start}" if effect.per and effect.start > 1 else ""


def _value(effect: Effect) -> str:
    """Such as "+1 at class level 5 and every 4 after (at most 2)"."""
    value = f"{effect.amount:+}"
    if effect.ability:
        times = "" if abs(effect.amount) == 1 else f"{abs(effect.amount)} × "
        kind = "bonus" if effect.positive_only else "modifier"
        value = f"{value[0]} {times}{ABILITY_NAMES.get(effect.ability, effect.ability)} {kind}"
    if effect.bonus_type != "untyped":
        value += f" {plain(effect.bonus_type)}"
    counted = COUNTED.get(effect.per, plain(effect.per))
    if effect.capped:
        value += f", up to {counted}"
    elif not effect.per or not effect.every:
        value += _from_step(effect)
    elif effect.start == effect.every == 1:
        value += f" per {counted}" if effect.per.endswith(("level", "levels", "picks")) else f" × {counted}"
    else:
        value += f" at {counted} {effect.start} and every {effect.every} after"
    return value if effect.maximum is None else f"{value} (at most {effect.maximum})"


def _term(effect: Effect) -> str:
    match effect.operation:
        case "multiply":
            return f"×{effect.amount / 100:g}{_from_step(effect)}"
        case "set":
            return f"{f'{effect.amount} × ' * (effect.amount > 1)}{effect.text}{_from_step(effect)}"
        case "note":
            return f"{_value(effect)} {effect.text}" if effect.amount else effect.text
    return _value(effect)


def describe_effects(book: Rulebook, effects: Iterable[Effect]) -> list[str]:
    """One source's rows as sentences. Rows that build up one number share a sentence."""
    groups: dict[tuple[str, str, tuple[str, ...]], list[Effect]] = {}
    for effect in effects:
        groups.setdefault((effect.target, effect.operation, effect.when), []).append(effect)
    sentences = []
    for (target, operation, when), rows in groups.items():
        if operation == "grant":
            sentence = _grant(book, target) + _from_step(rows[0])
        else:
            sentence = f"{_subject(book, target)}: {', '.join(map(_term, rows))}"
        if when:
            sentence += f", while {' and '.join(_tag(book, tag) for tag in when)}"
        sentences.append(f"{_capital(sentence)}.")
    return sentences


def describe_effect(book: Rulebook, effect: Effect) -> str:
    return describe_effects(book, [effect])[0]

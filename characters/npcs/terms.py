"""The words of a sentence, each with its meaning. `sentence` puts them together."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from typing import NamedTuple

from characters.generator.creatures import choices
from characters.generator.request import PLAIN_SEPARATORS, WEALTH_TABLES, folded, shown
from characters.generator.steering import DOMAINS, SPECIALTY
from characters.generator.templating import template_spellings
from characters.rules.book.bestiary import Creature
from characters.rules.book.creature_notation import amounts
from characters.rules.book.preferences import STYLES
from characters.rules.book.rulebook import Rulebook, group_options, per_rulebook, playable_classes
from characters.rules.book.words import ALIGNMENTS, GENDERS, OPPOSED
from inventory.goods.money import COIN_NAMES

EXAMPLE = "6 dwarf or human fighters and clerics, levels 3 to 5"

_UNKNOWN = "is not a race, a class, a monster or another word that is known here."
_LONGEST_NAME = 4  # words, of a name that is worth guessing at

_WORD = re.compile(
    r"""\b[0-9]*d[0-9]+\b                                    # dice, to be refused by name
    | (?<![0-9])1/[2-9](?![0-9])                             # a challenge rating
    | [0-9]+(?:st|nd|rd|th)\b
    | (?:[0-9]{1,3}(?:,[0-9]{3})+|[0-9]+)(?:\.[0-9]+)? | (?<!\w)\.[0-9]+
    | [,;/&+] | [^\s0-9,.;:/&+()_!?"“”-]+""",
    re.VERBOSE,
)
_FIGURES = re.compile(r"([0-9,./]*[0-9])(st|nd|rd|th)?")
_UNITS = """one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
    seventeen eighteen nineteen"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_ORDINALS = """first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth
    fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"""
_GRAMMAR = {
    "article": "a|an|the|another",
    "their": "their|his|her|its",
    "and": "and|&|+|plus|with|led by|including",
    "or": "or",
    "times": "x|×",
    "to": "to|through",
    ",": ",",
    ";": ";",
    "/": "/|who is also|who is also a|who is also an|who are also|turned",
    "all": "all|both|each",
    "level": "level|levels|lvl|lvls|lv",
    "rating": "cr|challenge rating",
    "hit-dice": "hd|hit dice|hit die",
    "rolled": "rolled hit points|rolled hp|random hit points|random hp",
    "average": "average hit points|average hp",
    "anyone": "npc|npcs|character|characters|person|people|adventurer|adventurers",
    "several": "some|several|group|band|gang|party|squad|patrol|crowd",
    "filler": "any|at|of|of the|from|between|random|i need|i want|give me|make|generate|please|worth|of gear",
    "place": "town|city|village|local|castle|palace|court|temple|caravan|gate|harbor",
}


class Term(NamedTuple):
    kind: str  # a key of _GRAMMAR, "number", "ordinal", "coin", or what it says of someone, such as "race"
    value: str = ""
    plural: bool = False
    text: str = ""  # as it was typed
    gender: str = ""  # that the word implies, as "priestess" does


def _words(text: str) -> list[str]:
    plain = unicodedata.normalize("NFKC", text.replace("½", " 1/2")).translate(PLAIN_SEPARATORS).casefold()
    plain = re.sub(r"(?<=[0-9]) ?- ?(?=[0-9])", " to ", plain.replace("'", "").replace(":", ","))
    return _WORD.findall(plain)


def plural(name: str) -> str:
    for ending, several in (
        ("(folk)", r"\1"),
        ("(?<!hu)(?<!sha)man", "men"),
        ("(?:(?<=[lr])|(?<=thie))f", "ves"),
        ("(?<=[^aeiou])y", "ies"),
        ("(s|x|z|ch|sh)", r"\1es"),
    ):
        changed, found = re.subn(f"{ending}$", several, name)
        if found:
            return changed
    return f"{name}s"


def _named(kind: str, names: Iterable[tuple[str, str]]) -> dict[str, Term]:
    """Each name in its forms, such as "elf", "elves" and "elven". A name beats another's plural."""
    own = {" ".join(_words(name)): Term(kind, value) for name, value in names}
    own.pop("", None)  # a name with no letters
    forms: dict[str, Term] = {}
    for name, term in own.items():
        head, of, rest = name.partition(" of ")  # "knights of the rose"
        stem = re.sub("fe?$", "v", name)
        several = (
            plural(name),
            f"{name}s",
            f"{stem}es",
            plural(head) + of + rest,
            re.sub(r"man\b", "men", name),
            *([re.sub("us$", "i", name), re.sub("(?<=a)$", "e", name)] if kind == "creature" else ()),
        )
        forms |= dict.fromkeys(several, term._replace(plural=True))
        if kind in ("race", "class"):
            forms |= dict.fromkeys((f"{stem}en", f"{stem.rstrip('e')}ish"), term)
    return forms | own


def _numbers() -> dict[str, int]:
    units = {word: at for at, word in enumerate(_UNITS.split(), 1)}
    numbers = units | {"pair": 2, "couple": 2, "trio": 3, "few": 3, "handful": 5, "single": 1, "lone": 1}
    for at, tens in enumerate(_TENS.split(), 2):
        numbers |= {tens: 10 * at} | {f"{tens} {word}": 10 * at + n for word, n in units.items() if n < 10}
    for word, size in (("dozen", 12), ("score", 20), ("hundred", 100), ("thousand", 1000)):
        numbers[word] = size
        for unit, times in units.items():
            numbers[f"{unit} {word}"] = numbers[f"{times} {word}"] = times * size
    return numbers | {"half a dozen": 6, "half dozen": 6, "dozen and a half": 18}


def _fixed_words() -> dict[str, Term]:
    """Those that no rule table holds."""
    words = {
        word: Term(kind, plural=word in ("levels", "people") or (kind == "anyone" and word.endswith("s")))
        for kind, phrases in _GRAMMAR.items()
        for word in phrases.split("|")
    }
    words |= {word: Term("number", str(number)) for word, number in _numbers().items()}
    words |= {word: Term("ordinal", str(at)) for at, word in enumerate(_ORDINALS.split(), 1)}
    for coin, metal in COIN_NAMES.items():
        words |= dict.fromkeys((coin, metal, f"{metal} pieces", f"{metal} coins"), Term("coin", coin))
    words |= {f"{table} wealth": Term("wealth", table) for table in WEALTH_TABLES}
    for key, name in ALIGNMENTS.items():
        words[name.lower()] = words["true neutral" if key == "n" else key] = Term("alignment", name.lower())
    for side in OPPOSED:
        words[side] = Term("alignment", side)
        words[f"non{side}"] = words[f"non {side}"] = Term("alignment", f"non{side}")
    return words | _named(
        "gender", [*zip(GENDERS, GENDERS, strict=True), ("man", "male"), ("woman", "female")]
    )


def _creature_names(book: Rulebook) -> Iterator[tuple[str, str]]:
    """The later wins. "Orc warrior" is left to mean a race and a class, and "snake" to ask which."""
    rows = [row for row in book.creatures.values() if not row.retired]
    families = {folded(row.family) for row in rows}
    names = [(name, row) for row in rows for name in row.aliases]
    names += [(row.key, row) for row in rows if row.key not in families]
    for name, row in (*names, *((row.name, row) for row in rows)):
        if not any(folded(name).endswith(f"-{key}") for key in amounts(row.class_levels)):
            yield name.replace(",", " "), row.key


@per_rulebook
def _vocabulary(book: Rulebook) -> dict[str, Term]:
    """Of two meanings the later wins, so a site's own race or class is never taken for anything else."""
    words = _named("creature", _creature_names(book))
    words |= _named("template", ((name, name.lower()) for name in template_spellings(book)))
    words |= _named("plan", [(style, style) for style in STYLES] + [("two weapon", "two-weapons")])
    plans = [row for row in book.preferences.plans.values() if not row.retired]
    words |= _named("plan", ((row.name, row.name.lower()) for row in plans))
    for kind, group, ending in (("domain", DOMAINS, " domain"), ("school", SPECIALTY, "")):
        options = (key for key, row in group_options(book, group).items() if not row.retired)
        words |= _named(kind, ((key + ending, key) for key in options))
    words |= _fixed_words()
    for row in book.people.occupations.values():
        spellings = {"": (row.name, *row.words), "female": row.female_words, "male": row.male_words}
        for gender, names in spellings.items() if not row.retired else ():
            found = _named("occupation", ((name, row.key) for name in names))
            for word, term in found.items():
                words[word] = term._replace(
                    gender=gender, plural=term.plural or word.endswith(("folk", "people"))
                )
    tables = {"race": book.races, "class": playable_classes(book)}
    named = [
        _named(
            kind,
            ((name, row.key) for row in rows.values() if not row.retired for name in (row.key, row.name)),
        )
        for kind, rows in tables.items()
    ]
    for table in named:
        words |= table
    return words | {word: term for table in named for word, term in table.items() if not term.plural}


@per_rulebook
def _longest_phrase(book: Rulebook) -> int:
    """In words."""
    return 1 + max(phrase.count(" ") for phrase in _vocabulary(book))


def _having(book: Rulebook, words: list[str]) -> list[Creature]:
    """The creatures with all of these words. The last ends a name, as "giant" does and "old" does not."""
    found = []
    for row in (row for row in book.creatures.values() if not (row.retired or row.base)):
        name, family = _words(row.name), _words(row.family)
        ends = {*name[-1:], *family[-1:]}
        if {*name, *family}.issuperset(words[:-1]) and words[-1] in {*ends, *map(plural, ends)}:
            found.append(row)
    return found


def _unknown(book: Rulebook, words: list[str]) -> ValueError:
    """Of the first word. With those that follow, it may be part of a monster's name, or a slip."""
    runs = [words[:length] for length in range(min(len(words), _LONGEST_NAME), 0, -1)]
    # Coins are left out, or an "old sage" would be taken for gold.
    known = [text for text, term in _vocabulary(book).items() if term.kind != "coin"]
    for run in runs:
        text = " ".join(run)
        if len(rows := _having(book, run)) > 1:
            return ValueError(
                f"“{shown(text)}” can mean several monsters. Say which age, size or kind. {choices(rows)}"
            )
        alike = [each for each in known if len(run) == 1 or each.count(" ") == len(run) - 1]
        if close := get_close_matches(text, alike, n=1, cutoff=0.75 if len(run) == 1 else 0.85):
            meant = re.sub("(?<=[lr])fs$", "ves", close[0])  # "wolfs" is understood, but not taught
            return ValueError(f"“{shown(text)}” {_UNKNOWN} Did you mean “{meant}”?")
    return ValueError(f"“{shown(words[0])}” {_UNKNOWN} Write it like “{EXAMPLE}”.")


def _hit_dice_after(vocabulary: dict[str, Term], words: list[str]) -> int:
    """How many of the first words say "Hit Dice"."""
    return next((n for n in (1, 2) if vocabulary.get(" ".join(words[:n]), Term("")).kind == "hit-dice"), 0)


def read_terms(book: Rulebook, sentence: str) -> Iterator[Term]:
    """The longest phrase wins, so a half-elf is no elf. Raises ValueError at a word that means nothing."""
    vocabulary, words = _vocabulary(book), _words(sentence)
    last = Term("")
    while words:
        most = min(len(words), _longest_phrase(book))
        length = next((n for n in range(most, 0, -1) if " ".join(words[:n]) in vocabulary), 1)
        text, words = " ".join(words[:length]), words[length:]
        if text in vocabulary:
            term = vocabulary[text]
        elif figures := _FIGURES.fullmatch(text):
            term = Term("ordinal" if figures[2] else "number", figures[1].replace(",", ""))
        else:
            raise _unknown(book, [text, *words])
        if term.kind == "number" and (unit := _hit_dice_after(vocabulary, words)):  # "12 HD"
            term, text, words = term._replace(kind="hit-dice"), " ".join([text, *words[:unit]]), words[unit:]
        elif term.kind == "hit-dice":
            raise ValueError(f"Give the number before “{text}”, as in “a 12 HD owlbear”.")
        if term.kind == "place" and not words:
            raise ValueError(f"Say who is in the “{text}”, such as “20 villagers and 6 guards”.")
        if last.kind == term.kind == "class" and book.classes[term.value].kind == "prestige":
            yield Term("/", text="/")  # a "ranger assassin" is both
        if term.kind not in ("filler", "place"):
            yield (last := term._replace(text=text))

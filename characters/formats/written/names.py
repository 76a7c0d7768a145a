"""Finds the rule that a written name stands for: "Imp. Init", "long sword", "CLW", "magic missle"."""

import re
import unicodedata
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cached_property
from typing import TypeVar

from characters.rules.book.options import feat_choices, pick_options
from characters.rules.book.rulebook import Rulebook, per_rulebook

Words = tuple[str, ...]
Form = tuple[Words, str]  # one way to write a name, and its key
T = TypeVar("T")
K = TypeVar("K")

MOST_NEAR = 5
MOST_WORDS = 12  # no rule has a longer name
TYPO_LIKENESS, NEAR_LIKENESS = 0.84, 0.55
_FILLERS = frozenset({"a", "an", "and", "of", "on", "the", "type"})
_NUMERALS = {
    numeral: str(at) for at, numeral in enumerate(("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"), 1)
}
# Players' spellings that no shortening of the printed word gives.
_SLANG = {
    "xbow": "crossbow", "elvish": "elven", "dwarvish": "dwarven", "gnomish": "gnome", "orcish": "orc",
    "armour": "armor", "grey": "gray", "colour": "color", "defence": "defense",
}  # fmt: skip
_OWNER = re.compile(r"^\s*\w+['’]s\s+")


@dataclass(frozen=True, slots=True)
class Match:
    key: str = ""  # empty if no rule, or more than one, fits
    sure: bool = False  # the name itself, apart from case, spacing, plurals and the order of words
    others: tuple[str, ...] = ()  # that fit as well


def _singular(word: str) -> str:
    if word.endswith(("ches", "shes", "sses", "boxes")):
        return word[:-2]
    return word[:-1] if len(word) > 3 and word.endswith("s") and not word.endswith("ss") else word


def words_of(text: str) -> Words:
    """What is left to compare, without accents, punctuation, plurals and small words."""
    letters = unicodedata.normalize("NFKD", re.sub("['’]", "", text).casefold())
    found = re.findall(r"\d+|[^\W\d_]+", "".join(c for c in letters if not unicodedata.combining(c)))
    words = (_NUMERALS.get(word) or _singular(word) for word in found if word not in _FILLERS)
    return tuple(_SLANG.get(word, word) for word in words)


def _spellings(words: Words) -> tuple[str, str]:
    return "".join(words), " ".join(sorted(words))


def _begins(short: str, word: str) -> bool:
    return short == word or (not short.isdecimal() and word.startswith(short))


def _contracts(short: str, word: str) -> bool:
    """Such as "wpn" and "ftr". A longer word with vowels is a word of its own."""
    if short[0] != word[0] or short.isdecimal() or (len(short) > 3 and set(short[1:]) & set("aeiou")):
        return _begins(short, word)
    letters = iter(word)
    return all(letter in letters for letter in short)


def _shortens(typed: Words, name: Words, fits: Callable[[str, str], bool]) -> bool:
    """Word by word, where one typed word can also be the initials of several."""
    if not typed or not name:
        return not typed and not name
    first, rest = typed[0], typed[1:]
    if fits(first, name[0]) and _shortens(rest, name[1:], fits):
        return True
    initials = "".join(word[0] for word in name[: len(first)])
    return len(first) > 1 and first == initials and _shortens(rest, name[len(first) :], fits)


def _swapped(text: str) -> Iterator[str]:
    """With each two neighboring letters changed over. In a short name, that is too unlike for a typo."""
    for at in range(len(text) - 1):
        if text[at : at + 2].isalpha():
            yield text[:at] + text[at + 1] + text[at] + text[at + 2 :]


def _numbers(text: str) -> list[str]:
    return re.findall(r"\d+", text)


def _letters(text: str) -> int:
    """A bit for each that it has. Letters outside ASCII share bits, which only lets more names through."""
    return sum({1 << ord(letter) % 128 for letter in text})


def _filed(things: Iterable[T], places: Callable[[T], Iterable[K]]) -> dict[K, list[T]]:
    found: dict[K, list[T]] = {}
    for each in things:
        for place in places(each):
            found.setdefault(place, []).append(each)
    return found


class Names:
    """One table's names by key. `aliases` are pairs of a key and another name; by default the keys."""

    def __init__(self, names: Mapping[str, str], aliases: Iterable[tuple[str, str]] | None = None) -> None:
        self.names = names
        self._exact: dict[str, str] = {}
        self._ownerless: dict[str, str] = {}
        self._forms: dict[Form, None] = {}
        for key, name in (*names.items(), *(aliases or zip(names, names, strict=True))):
            if words := words_of(name):
                self._forms[words, key] = None
                self._exact.setdefault(_spellings(words)[0], key)
            if _OWNER.match(name):
                self._ownerless.setdefault("".join(words_of(_OWNER.sub("", name))), key)
        for words, key in self._forms:
            self._exact.setdefault(_spellings(words)[1], key)
        self._joined = {"".join(words): key for words, key in reversed(self._forms)}

    @cached_property
    def _by_initial(self) -> dict[str, list[Form]]:
        return _filed(self._forms, lambda form: [form[0][0][0]])

    @cached_property
    def _by_word(self) -> dict[str, list[Form]]:
        return _filed(self._forms, lambda form: set(form[0]))

    @cached_property
    def _letters_by_length(self) -> dict[int, list[tuple[str, int]]]:
        return _filed(((each, _letters(each)) for each in self._joined), lambda each: [len(each[0])])

    def _maybe_typos(self, joined: str) -> Iterator[str]:
        """Comparing is slow, so it leaves out the names that lack too many of the letters to be alike."""
        letters = _letters(joined)
        # A whole word more or less is another rule.
        for length in range(len(joined) - 2, len(joined) + 3):
            spare = len(joined) - TYPO_LIKENESS * (len(joined) + length) / 2 + 0.01
            for name, has in self._letters_by_length.get(length, ()):
                if (letters & ~has).bit_count() <= spare:
                    yield name

    def exact(self, text: str) -> str:
        """The key of a sure match, or ""."""
        return next(filter(None, map(self._exact.get, _spellings(words_of(text)))), "")

    def match(self, text: str, *, among: Collection[str] = (), partly: bool = False) -> Match:
        """`among` settles a tie. `partly` lets some words stand for the whole: "rations"."""
        if key := self.exact(text):
            return Match(key, sure=True)
        words = words_of(text)
        for found in self._guesses(text, words, partly) if 0 < len(words) <= MOST_WORDS else ():
            keys = list(dict.fromkeys(filter(None, found)))
            keys = [key for key in keys if key in among] or keys
            if keys:
                return Match(keys[0]) if len(keys) == 1 else Match(others=tuple(keys))
        return Match()

    def _guesses(self, text: str, words: Words, partly: bool) -> Iterator[Sequence[str]]:
        """The likeliest kind first."""
        if _OWNER.match(text):  # the printed books name spells and items for their makers
            rest = _OWNER.sub("", text)
            yield [self.exact(rest) or self._ownerless.get("".join(words_of(rest)), "")]
        if partly:
            yield [key for name, key in self._by_word.get(words[0], ()) if set(words) < set(name)]
        joined = "".join(words)
        forms = self._by_initial.get(joined[0], [])
        for fits in (_begins, _contracts) if len(joined) > 1 else ():
            yield [key for name, key in forms if _shortens(words, name, fits)]
        # Without its last word, as people say "Craft Wondrous".
        cut = [(name, key) for name, key in forms if partly or len(name) == len(words) + 1 > 2]
        yield [key for name, key in cut if _shortens(words, name[: len(words)], _begins)]
        yield [self._joined.get(each, "") for each in _swapped(joined)]
        close = get_close_matches(joined, self._maybe_typos(joined), MOST_NEAR, TYPO_LIKENESS)
        # Another number is another rule.
        yield [self._joined[each] for each in close if _numbers(each) == _numbers(joined)][:1]

    def nearest(self, text: str) -> list[str]:
        """Keys to offer for a name that has no match. It takes longer than `match`."""
        words = words_of(text)[:MOST_WORDS]
        close = get_close_matches("".join(words), self._joined, MOST_NEAR, NEAR_LIKENESS)
        within = [key for name, key in self._forms if set(name) < set(words) or set(words) < set(name)]
        keys = (*self.match(text).others, *within[:MOST_NEAR], *(self._joined[each] for each in close))
        return list(dict.fromkeys(keys))[:MOST_NEAR] if words else []


@per_rulebook
def names_of(book: Rulebook, table: str) -> Names:
    """Of one of the Rulebook's tables, such as "feats", without its retired rows."""
    return Names({key: row.name for key, row in getattr(book, table).items() if not row.retired})


@per_rulebook
def choice_names(book: Rulebook, kind: str) -> Names:
    """What a feat with this kind of choice can name."""
    return Names(feat_choices(book, kind))


@per_rulebook
def option_names(book: Rulebook, group: str) -> Names:
    return Names(pick_options(book, group))


@dataclass(frozen=True, slots=True)
class FeatMatch:
    feat: Match
    choice: Match = Match()
    typed_choice: str = ""


def _splits(text: str) -> Iterator[tuple[str, str]]:
    """Into a feat and its choice: at a bracket, colon or dash, and then after each word."""
    if marked := re.fullmatch(r"(.+?)\s*(?:[(\[:,]|\s[-–—]\s)(.+)", text, re.DOTALL):
        choice = marked[2].strip()
        yield marked[1], choice[:-1] if choice.endswith((")", "]")) else choice
    parts = text.split()[:MOST_WORDS]
    for at in range(len(parts) - 1, 0, -1):
        yield " ".join(parts[:at]), " ".join(parts[at:])


def match_feat(book: Rulebook, text: str) -> FeatMatch:
    """Such as "Weapon Focus (longsword)", "Wpn Foc: long sword" or "Dodge (bonus feat)"."""
    feats = names_of(book, "feats")
    if key := feats.exact(text):
        return FeatMatch(Match(key, sure=True))
    with_choices = [key for key, feat in book.feats.items() if feat.choice]
    unchosen = None
    for name, typed in _splits(text):
        found = feats.match(name, among=with_choices)
        if found.key in with_choices:
            choice = choice_names(book, book.feats[found.key].choice).match(typed, partly=True)
            if choice.key:
                return FeatMatch(found, choice, typed)
            unchosen = unchosen or FeatMatch(found, choice, typed)
    whole = feats.match(text)
    if not whole.key and not unchosen and "(" in text:
        whole = feats.match(text.partition("(")[0])  # the bracket held a remark
    return FeatMatch(whole) if whole.key or not unchosen else unchosen

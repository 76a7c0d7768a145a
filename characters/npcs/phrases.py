"""Where one group of a sentence ends and the next begins, and what is said of each."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from characters.npcs.terms import Term

_NOUNS = ("class", "occupation")
_MONSTROUS = ("creature", "template")
_DESCRIBING = (*_MONSTROUS, "race", "gender", "alignment", "plan", "domain", "school", "anyone")
_SOMEONE = (*_NOUNS, *_DESCRIBING)
_BREAKS = ("and", ",", ";", "end")
_SHARED = ("level", "rating", "wealth")  # after a last comma, these are said of every group
_SINGLE = (*_SHARED, "count", "alignment", "plan", "school", "hit-dice")


@dataclass(slots=True)
class Phrase:
    """What is said of one group. A range is one term, with the value "3 5"."""

    terms: list[Term] = field(default_factory=list)

    def values(self, kind: str) -> list[str]:
        return [term.value for term in self.terms if term.kind == kind]

    def value(self, kind: str) -> str:
        return next(iter(self.values(kind)), "")

    def has(self, *kinds: str) -> bool:
        return any(term.kind in kinds for term in self.terms)

    @property
    def names_someone(self) -> bool:
        return self.has(*_SOMEONE)

    @property
    def is_a_stat_block(self) -> bool:
        return self.has(*_MONSTROUS) and not self.has(*_NOUNS, "race", "plan", "anyone")

    @property
    def is_one(self) -> bool:
        if self.has("count"):
            return self.value("count") == "1"
        if self.has("several"):
            return False
        return (self.has("article", "their") and not self.is_plural(_SOMEONE)) or (
            self.names_someone and not self.is_plural((*_SOMEONE, "level"))
        )

    def is_plural(self, kinds: Iterable[str]) -> bool:
        return any(term.plural and term.kind in kinds for term in self.terms)

    def add(self, term: Term) -> None:
        for other in self.terms:
            rivals = {other.kind, term.kind} == {"level", "rating"}
            if rivals or (other.kind == term.kind in _SINGLE and other.value != term.value):
                raise ValueError(
                    f"“{other.text}” and “{term.text}” cannot both be said of one group. "
                    "Begin each group with its number, as in “2 fighters 3 and 1 cleric 5”."
                )
        self.terms.append(term)


def split_phrases(terms: Iterable[Term]) -> list[Phrase]:
    """Raises ValueError, which names the word, if one has no place."""
    return _Splitter(list(terms)).split()


class _Splitter:
    def __init__(self, terms: list[Term]) -> None:
        self.terms, self.at = terms, 0
        self.done: list[Phrase] = []
        self.phrases = [Phrase()]  # since the last semicolon
        self.shared = Phrase()  # what is said of all of those
        self.sharing: tuple[str, ...] = ()  # the kinds that go there

    @property
    def phrase(self) -> Phrase:
        return self.phrases[-1]

    def kind(self, ahead: int = 0) -> str:
        return self.terms[self.at + ahead].kind if 0 <= self.at + ahead < len(self.terms) else "end"

    def take(self) -> Term:
        self.at += 1
        return self.terms[self.at - 1]

    def until(self, stops: Iterable[str], ahead: int = 0) -> list[Term]:
        end = next(n for n in range(ahead, len(self.terms) + ahead + 1) if self.kind(n) in (*stops, "end"))
        return self.terms[self.at + ahead : self.at + end]

    def someone_follows(self, ahead: int) -> bool:
        """Before the next break or count."""
        for at, term in enumerate(self.until(_BREAKS, ahead), ahead):
            if term.kind == "number" and self.kind(at - 1) not in ("level", "rating", "to"):
                return False
            if term.kind in _SOMEONE and term.kind not in ("domain", "school"):
                return True
        return False

    def is_count(self, ahead: int) -> bool:
        """Of a number that could also be a level. The 3 of "cleric 3 female" is none."""
        if not self.someone_follows(ahead + 1):
            return False
        following = self.until(_BREAKS, ahead + 1)
        return self.kind(ahead - 1) in _BREAKS or any(
            term.plural or term.kind in (*_NOUNS, *_MONSTROUS) for term in following
        )

    def split(self) -> list[Phrase]:
        while self.kind() != "end":
            self._step()
        self._close()
        return self.done

    def _step(self) -> None:
        kind = self.kind()
        if kind == "number":
            self._number()
        elif kind == "ordinal":
            self._ordinal()
        elif kind in ("level", "rating"):
            if self._begins_a_group():
                self.phrases.append(Phrase())
            word = self.take()
            if self.kind() != "number":
                raise ValueError(
                    f"Give “{word.text}” in figures, such as “{word.text} 4” or “{word.text} 3 to 5”."
                )
            self._add(self._range(word))
        elif kind in ("article", "their", "several"):
            self._article()
        elif kind in _SOMEONE:
            if self._begins_a_group():
                self.phrases.append(Phrase())
            self._check_choice()
            self._add(self._mix() if kind == "class" else self.take())
        elif kind == "times" and self.kind(1) == "number" and self.kind(-1) != "number":  # "guards x6"
            self.take()
            self.phrase.add(self.take()._replace(kind="count"))
        elif kind == "wealth":
            self._add(self.take())
        elif kind == "hit-dice":
            if self._begins_a_group():
                self.phrases.append(Phrase())
            self.phrase.add(self.take())
        elif (
            kind in ("coin", "to")
            or (kind == "times" and not self.someone_follows(1))
            or (self._says_both() and self.phrase.has("class"))  # but no second class followed at once
        ):
            raise self._misplaced()
        else:
            self._break()

    def _says_both(self) -> bool:
        """Words such as "who are also" do. With a bare slash, "fighters/clerics" are some of each."""
        return self.kind() == "/" and self.terms[self.at].text != "/"

    def _misplaced(self) -> ValueError:
        near = " ".join(term.text for term in self.terms[max(0, self.at - 1) : self.at + 2])
        return ValueError(
            f"It is not clear what “{self.terms[self.at].text}” means in “{near}”. "
            "Write a group like “3 fighters, levels 2 to 4, with 500 gp”."
        )

    def _check_choice(self) -> None:
        """Classes can be drawn from, but everyday words side by side describe one person: "bandit chief"."""
        if "creature" in (pair := {self.kind(-1), self.kind()}) and pair <= {"creature", "race"}:
            raise self._misplaced()  # a "wolf spider" is neither
        named = {term.kind for term in self.phrase.terms} & set(_NOUNS)
        back = 2 if self.kind(-1) == "article" else 1
        is_choice = named and self.kind() in _NOUNS and self.kind(-back) in ("or", "/")
        if is_choice and "occupation" in (*named, self.kind()):
            self.at -= back
            raise self._misplaced()

    def _add(self, term: Term) -> None:
        (self.shared if term.kind in self.sharing else self.phrase).add(term)

    def _break(self) -> None:
        kind = self.take().kind
        rest = self.until([";"])
        more_groups = any(
            term.kind in (*_NOUNS, "creature") or (term.kind in ("number", "article") and self.is_count(at))
            for at, term in enumerate(rest)
        )
        if kind == ";" and self.phrase.names_someone and self.someone_follows(self.kind() == "number"):
            self._close()
        elif kind == "," and self.phrase.terms and all(term.kind in _SHARED for term in self.phrase.terms):
            self.shared, self.phrases[-1] = self.phrase, Phrase()  # "level 5: a fighter and a cleric"
        elif kind in (",", "all") and len(self.phrases) > 1 and not more_groups:
            self.sharing = (*_SHARED, *_DESCRIBING) if kind == "all" else self.sharing or _SHARED

    def _close(self) -> None:
        for term in self.shared.terms:
            kinds = ("level", "rating") if term.kind in ("level", "rating") else (term.kind,)
            lacking = [phrase for phrase in self.phrases if not phrase.has(*kinds)]
            if term.kind in _SHARED:  # in "a druid and 2 wolves, level 5", the wolves have no level
                lacking = [phrase for phrase in lacking if not phrase.is_a_stat_block] or lacking
            same = [other for other in self.shared.terms if other.kind == term.kind]
            if term is same[0]:
                for phrase in lacking or [self.phrase]:
                    for each in same:
                        phrase.add(each._replace(plural=each.plural and len(self.phrases) == 1))
        self.done += self.phrases
        self.phrases, self.shared, self.sharing = [Phrase()], Phrase(), ()

    def _article(self) -> None:
        is_choice = self.kind(-1) == "or"  # "a fighter or a cleric"
        if self.kind(1) == "number" and self.kind(2) != "coin":  # "a dozen"
            if self.kind() == "their" and self.phrase.names_someone:
                self.phrases.append(Phrase([self.terms[self.at]]))
            self.take()
        elif not self.phrase.names_someone or (self.kind() == "several" and self.kind(-1) in _SOMEONE):
            self.phrase.add(self.take())
        elif not is_choice and (self.someone_follows(1) or self.kind(1) == "several"):
            self.phrases.append(Phrase([self.take()]))
        else:
            self.take()

    def _number(self) -> None:
        if self.kind(1) == "coin":
            return self._add(self._amount())
        phrase = self.phrase
        if phrase.names_someone and not self.is_count(0):
            has_count = phrase.has("count", "article", "their")
            after_class = self.kind(-2 if self.kind(-1) == "," else -1) in (*_NOUNS, "plan")
            in_figures = self.terms[self.at].text[0].isdecimal()
            level_given = phrase.has("level") or any(
                t.kind == "level" for t in self.until([*_BREAKS, "number"], 1)
            )
            if has_count or (after_class and in_figures and not level_given):
                return phrase.add(self._range(Term("level")))
        elif phrase.names_someone and (phrase.has("count", "article", *_NOUNS) or self.kind(-1) in _BREAKS):
            if self.kind(-1) == "or":
                self.at -= 1
                raise self._misplaced()
            self.phrases.append(Phrase())
        return self.phrase.add(self.take()._replace(kind="count"))

    def _amount(self) -> Term:
        """Such as "12 gp and 5 sp"."""
        coins = []
        while True:
            coins.append(f"{self.take().value} {self.take().value}")
            joined = self.kind() in ("and", ",")
            if (self.kind(joined), self.kind(joined + 1)) != ("number", "coin"):
                return Term("wealth", " ".join(coins), text=" ".join(coins))
            self.at += joined

    def _range(self, word: Term) -> Term:
        ends = [self.take().value]
        joined = self.kind() in ("to", "or", "and", "/")
        # In "warriors 2 and 2 rogues", the second 2 is a count.
        goes_on = word.plural or self.kind() in ("to", "or")
        is_count = not goes_on and self.phrase.names_someone and self.is_count(joined)
        if self.kind(joined) == "number" and self.kind(joined + 1) != "coin" and not is_count:
            self.at += joined
            ends.append(self.take().value)
        return word._replace(value=" ".join(ends), text=f"{word.text or 'level'} {' to '.join(ends)}")

    def _ordinal(self) -> None:
        """Such as "2nd to 3rd level"."""
        words = self.until(["level"])
        ends = [term.value for term in words if term.kind == "ordinal"]
        if self.kind(len(words)) != "level" or len(ends) > 2 or words[-1].kind != "ordinal" or len(words) > 3:
            raise self._misplaced()
        if len(words) == 3 and words[1].kind not in ("to", "or", "and"):
            raise self._misplaced()
        if self._begins_a_group():
            self.phrases.append(Phrase())
        self.at += len(words)
        self._add(self.take()._replace(value=" ".join(ends), text=f"level {' to '.join(ends)}"))

    def _mix(self) -> Term:
        """A class, or several as "fighter 2/rogue 3". In "fighter/rogue 5", the 5 is the total."""
        first = self.take()
        parts, levels = [first.value], []
        while not self.terms[self.at - 1].plural or self._says_both():
            numbered = self.kind() == "number"
            slash = self.kind(numbered) == "/"
            spaced = numbered and self.kind(2) == "number" and not self.is_count(2)  # "fighter 2 rogue 3"
            if self.kind(numbered + slash) != "class" or not (slash or spaced):
                break
            if numbered:
                levels.append(self.take().value)
                parts[-1] += f" {levels[-1]}"
            self.at += slash
            parts.append(self.take().value)
        last = self.terms[self.at - 1]
        if levels and self.kind() == "number" and not self.is_count(0):
            parts[-1] += f" {self.take().value}"
        return first._replace(value="/".join(parts), plural=last.plural)

    def _other_monsters_follow(self, coming: Phrase) -> bool:
        """Two groups are "orcs and wolves". One is "orc and goblin warriors", or "an orc, ogre or troll"."""
        phrase, stop = self.phrase, self.kind(len(coming.terms))
        if not (phrase.names_someone and (phrase.is_a_stat_block or coming.has(*_MONSTROUS))):
            return False
        if self.kind(-1) == "," and (stop == "or" or not coming.has(*_MONSTROUS)):
            return False
        shares_a_class = not (phrase.has(*_NOUNS) or phrase.is_plural(_SOMEONE)) and coming.is_plural(_NOUNS)
        return coming.has(*_NOUNS, *_MONSTROUS, "race") and not (shares_a_class and not phrase.has("article"))

    def _begins_a_group(self) -> bool:
        """Of a word with no count before it. "Fighters and clerics" are one group, drawn from both."""
        phrase, coming = self.phrase, self.until([*_BREAKS, "or"])
        nouns = [term for term in coming if term.kind in (*_NOUNS, "plan")]
        if self.kind(-1) not in ("and", ",") or self.sharing:
            return False
        if self._other_monsters_follow(Phrase(coming)):
            return True
        if not (phrase.has(*_NOUNS, "plan") and nouns):
            return False
        if not phrase.has(*_NOUNS) or not any(term.kind in _NOUNS for term in nouns):
            return self.kind(-1) == "and" and (nouns[0].plural or phrase.has("plan"))  # "archers and healers"
        if self.kind() != "class" or phrase.has("occupation", "plan") or len(nouns) > 1:
            return True
        if phrase.has("level", "rating") and any(term.kind in ("number", "level") for term in coming):
            return True
        listed = self.until(["and", ";", "number", "article"])
        is_list = any(term.kind == "or" or (term.kind == "anyone" and term.plural) for term in listed)
        return phrase.is_one and not is_list

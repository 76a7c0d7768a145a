"""One file's import while it is under way, and the report that it leaves."""

from dataclasses import dataclass, field
from typing import Any

from characters.formats.pcgen.lines import MOST_LISTED, Field, limited
from characters.formats.personal_format import MAX_RULES
from characters.formats.personal_rules import add_rule, make_rule
from characters.rules.book.rulebook import Rulebook
from characters.rules.build import Build, PersonalRule
from characters.rules.personal.overlay import book_for
from inventory.goods.naming import LONGEST_NAME


@dataclass(slots=True)
class Report:
    """Apart from `matched`, each entry is a sentence."""

    matched: dict[str, list[str]] = field(default_factory=dict)  # the file's names, by what they are
    guessed: list[str] = field(default_factory=list)
    to_fill_in: list[str] = field(default_factory=list)  # personal rules
    only_noted: list[str] = field(default_factory=list)  # what no rule here can hold

    def sections(self) -> list[tuple[str, list[str]]]:
        """Those that need a look."""
        found = (
            ("Needs its numbers filled in", self.to_fill_in),
            ("Guessed", self.guessed),
            ("Kept only as a note", self.only_noted),
        )
        return [(title, list(dict.fromkeys(entries))) for title, entries in found if entries]


class Job:
    def __init__(self, site: Rulebook, file: Field, salt: str) -> None:
        self.site, self.file, self.salt = site, file, salt
        self.build = Build(name="", gender="", race="", base_scores={}, levels=[])
        self.report = Report()
        self.classes: dict[str, str] = {}  # our keys, by the file's names in lower case
        self.tags_read: set[str] = set()
        self._rules: dict[tuple[str, str], PersonalRule] = {}

    @property
    def book(self) -> Rulebook:
        """With the personal rules so far. Names are looked up in `site`."""
        return book_for(self.site, self.build)

    def lines(self, tag: str, most: int = MOST_LISTED) -> list[Field]:
        self.tags_read.add(tag)
        return limited(self.file.all(tag), most, f"{tag} lines")

    def line(self, tag: str) -> Field:
        """Of a tag that a file has once."""
        return next(iter(self.lines(tag, 1)), None) or Field(tag, "", 0)

    def match(self, kind: str, name: str) -> None:
        if name not in (names := self.report.matched.setdefault(kind, [])):
            names.append(name)

    def guess(self, sentence: str) -> None:
        self.report.guessed.append(sentence)

    def note(self, sentence: str) -> None:
        self.report.only_noted.append(sentence)

    def own_rule(self, table: str, name: str, lacks: str, **columns: Any) -> str:
        """The key of a personal rule, made once for each name. It is empty if there is no room for more."""
        name = name[:LONGEST_NAME].strip()
        if (table, name.casefold()) not in self._rules:
            if len(self.build.personal) >= MAX_RULES:
                self.note(f"{name} ({table}): a character can have only {MAX_RULES} personal rules.")
                return ""
            rule = self._rules[table, name.casefold()] = make_rule(table, name, salt=self.salt, **columns)
            add_rule(self.build, rule)
            self.report.to_fill_in.append(f"{name} ({table}): {lacks}.")
        return self._rules[table, name.casefold()].key

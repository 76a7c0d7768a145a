"""The names on a paper sheet that were guessed or not found, and what the player decided about each."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from hashlib import blake2b
from typing import Any

from characters.formats.personal_rules import add_rule, make_rule
from characters.formats.written.names import Match, Names
from characters.rules.build import Build, PersonalRule
from inventory.goods.naming import LONGEST_NAME, fold

OWN, NOTE, DROP = "*own", "*note", "*drop"
PREFIX = "as-"  # of a decision's field
MOST_WITH_NEAREST = 30  # finding them takes a moment each


@dataclass(frozen=True, slots=True)
class Doubt:
    field: str
    typed: str
    noun: str
    options: list[tuple[str, str]]
    chosen: str
    guessed: bool


class Doubts:
    """Settles each name. Whatever is not a rule becomes a personal rule or a line of the notes."""

    def __init__(self, build: Build, decisions: Mapping[str, str], salt: str) -> None:
        self.build, self.decisions, self.salt = build, decisions, salt
        self.raised: dict[str, Doubt] = {}

    def settle(
        self,
        noun: str,
        typed: str,
        match: Match,
        names: Names,
        *,
        fallback: str = OWN,
        nearest: Callable[[str], list[str]] | None = None,
        entry: str = "",
    ) -> str:
        """A key, OWN, or "" for what is left out. `entry` is all that was written, if more than the name."""
        if match.sure:
            return match.key
        field = PREFIX + blake2b(ascii((noun, fold(typed))).encode(), digest_size=6).hexdigest()
        if field not in self.raised:
            others = {OWN: f"Add it as my own {noun}", NOTE: "Keep it in the notes"}
            special = {fallback: others[fallback]} | (
                {} if noun in ("race", "class") else {DROP: "Leave it out"}
            )
            decided = self.decisions.get(field, "")
            chosen = decided if decided in names.names or decided in special else match.key or fallback
            near = (nearest or names.nearest)(typed) if len(self.raised) < MOST_WITH_NEAREST else []
            keys = [key for key in (match.key, *match.others[:8], *near, chosen) if key in names.names]
            options = [*{key: names.names[key] for key in keys}.items(), *special.items()]
            self.raised[field] = Doubt(field, entry or typed, noun, options, chosen, bool(match.key))
        chosen = self.raised[field].chosen
        if chosen == NOTE:
            self.note(f"{noun.capitalize()}: {entry or typed}")
        return "" if chosen in (NOTE, DROP) else chosen

    def note(self, line: str) -> None:
        self.build.notes = f"{self.build.notes}\n{line}".lstrip("\n")

    def own_rule(self, table: str, name: str, **columns: Any) -> PersonalRule:
        """Raises ValueError past the limit on personal rules."""
        rule = make_rule(table, (name[:1].upper() + name[1:])[:LONGEST_NAME], salt=self.salt, **columns)
        add_rule(self.build, rule)
        return rule

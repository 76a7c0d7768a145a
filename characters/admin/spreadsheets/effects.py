"""Effects and prerequisites in a cell: `ac +2 deflection when !armored`, `ability str 13`."""

import re
from collections.abc import Iterable

from characters.admin.spreadsheets.notation import Notation
from characters.rules.book import vocabulary
from characters.rules.book.words import ABILITY_NAMES
from inventory.ruletables.shipped.rows import Values
from inventory.ruletables.spreadsheets.phrases import is_quoted, quoted, quoted_if_needed, unquoted, words_of
from inventory.ruletables.spreadsheets.refusals import shown, suggestion

SELF = "{self}"
# The targets and tags by which each kind of owner can name itself.
POWERS = tuple(name for name, target in vocabulary.TARGETS.items() if target.qualifier == "power")
OWN_NAMES = {
    "feat": POWERS,
    "feature": POWERS,
    "condition": ("active",),
    "race": ("race",),
    "character_class": ("class",),
}
# Words that take the next word as a field's value.
KEYWORDS = {"times": "ability", "per": "per", "from": "start", "every": "every", "max": "maximum"}
ABILITY_WORDS = (*ABILITY_NAMES, *(name.lower() for name in ABILITY_NAMES.values()))
AMOUNT = re.compile(r"[+\-−–]?[0-9][0-9.,]*%?")


def _implied_operation(effect: Values, percent: bool) -> str:
    target = vocabulary.TARGETS.get(effect["target"].partition(":")[0])
    operations = target.operations if target else ()
    if percent:
        return "multiply"
    if effect.get("text"):
        return "set" if "set" in operations else "note"
    if "amount" in effect:
        return "add"
    if "grant" in operations or not target:
        return "grant"
    raise ValueError("It needs an amount, such as +2, or a text in quotation marks.")


class Effects(Notation):
    """An effect that names its own rule says {self}, so that a copy's effect names the copy."""

    identity = ("target",)

    def read(self, entry: str, key: str) -> Iterable[Values]:
        words = words_of(entry)[::-1]
        effect: Values = {}
        if len(words) > 1 and words[-1] in vocabulary.OPERATIONS:
            effect["operation"] = words.pop()
        effect["target"] = self.field("target", words.pop().replace(SELF, key) if words else "")
        while words:
            name, value = self._take(words, key)
            if name in effect:
                raise ValueError(f"Its {name.replace('_', ' ')} is given twice. Put a ; between effects.")
            effect[name] = value
        percent = any(AMOUNT.fullmatch(word) and word.endswith("%") for word in words_of(entry))
        effect["operation"] = effect.get("operation") or _implied_operation(effect, percent)
        return [effect]

    def _take(self, words: list[str], key: str) -> tuple[str, object]:
        """Reads one field off the end of `words`, which are in reverse."""
        word = words.pop()
        if is_quoted(word):
            return "text", self.field("text", word)
        if AMOUNT.fullmatch(word):
            return "amount", self.field("amount", word.removesuffix("%"))
        if word in vocabulary.BONUS_TYPES:
            return "bonus_type", word
        if word == "positive":
            return "positive_only", True
        if word == "capped":
            return "capped", True
        if word == "once":
            return "every", 0
        if word not in (*KEYWORDS, "when"):
            hint = suggestion(word, (*vocabulary.BONUS_TYPES, *KEYWORDS, "when"))
            raise ValueError(f"{shown(word)} is not an amount, a bonus type or a word of the notation.{hint}")
        if not words or is_quoted(words[-1]):
            raise ValueError(f"Something must follow “{word}”.")
        if word != "when":
            return KEYWORDS[word], self.field(KEYWORDS[word], words.pop())
        tags = []
        while words and not is_quoted(words[-1]) and words[-1] not in KEYWORDS:
            tags.append(words.pop().replace(SELF, key))
        return "when", [tag for tag in tags if tag != "and"]

    def _own(self, word: str, key: str) -> str:
        name, _, named = word.partition(":")
        return (
            f"{name}:{SELF}" if named == key and name.lstrip("!") in OWN_NAMES.get(self.owner, ()) else word
        )

    def write(self, child: Values, key: str) -> str:
        operation, amount, target = child["operation"], child["amount"], self._own(child["target"], key)
        implied = operation == "multiply" or (operation == "add" and not child["text"])
        words = [] if implied else [operation]
        words.append(quoted_if_needed(target) if target == target.lower() else quoted(target))
        if amount or implied:
            words.append(f"{amount}%" if operation == "multiply" else f"{amount:+}")
        if not self.goes_unsaid("bonus_type", child["bonus_type"]):
            words.append(child["bonus_type"])
        for keyword, name in KEYWORDS.items():
            if not self.goes_unsaid(name, child[name]):
                words.append("once" if (name, child[name]) == ("every", 0) else f"{keyword} {child[name]}")
            if name == "ability" and child["positive_only"]:
                words.append("positive")
        if child["capped"]:
            words.append("capped")
        if child["when"]:
            words += ["when", *(self._own(tag, key) for tag in child["when"])]
        if child["text"]:
            words.append(quoted(child["text"]))
        return " ".join(words)


class Prerequisites(Notation):
    """`race elf|half-elf; skill-ranks knowledge 10 count 2; story "Has slain a dragon"`"""

    breaks = ",;\n"
    identity = ("kind", "subject")

    def read(self, entry: str, key: str) -> Iterable[Values]:
        words = words_of(entry)
        kind, *rest = ["ability", *words] if words[0] in ABILITY_WORDS else words
        count = ""
        if rest[-2:-1] == ["count"]:
            *rest, _, count = rest
        minimum = rest.pop() if rest and AMOUNT.fullmatch(rest[-1]) else ""
        joint = " " if kind == "story" else "-"
        given = {"kind": kind, "subject": joint.join(map(unquoted, rest)), "minimum": minimum, "count": count}
        return [{name: self.field(name, text) for name, text in given.items()}]

    def write(self, child: Values, key: str) -> str:
        is_text = child["subject"].isdigit() or child["kind"] == "story"
        subject = quoted(child["subject"]) if is_text else child["subject"]
        count = f"count {child['count']}" if child["count"] != 1 else ""
        return " ".join(str(part) for part in (child["kind"], subject, child["minimum"], count) if part)

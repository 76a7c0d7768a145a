from collections.abc import Mapping

from characters.reference.entry import Entry, Filter, Section, facts, links, rows_of
from characters.rules.book.action_tables import PROVOKES, TAKES, CombatAction
from characters.rules.book.names import by_name
from characters.rules.book.rulebook import Rulebook
from characters.rules.book.tables import Feat


def _feats(book: Rulebook, action: CombatAction) -> list[Feat]:
    """Those that change it."""
    targets = {f"special-check:{number.check_key}" for number in action.numbers}
    targets |= {f"{name}:{action.key}" for name in ("unprovoked", "move-action", "free-action")}
    return by_name(feat for feat in book.feats.values() if any(row.target in targets for row in feat.effects))


def _entry(book: Rulebook, action: CombatAction) -> Entry:
    return Entry(
        facts=facts(
            ("Takes", TAKES[action.takes]),
            ("Provokes", PROVOKES[action.provokes]),
            ("Switch", links("conditions", rows_of(book.conditions, [action.switch]))),
            ("Feats", links("feats", _feats(book, action))),
        )
    )


def _narrow(book: Rulebook, actions: list[CombatAction], chosen: Mapping[str, str]) -> list[CombatAction]:
    return [action for action in actions if chosen.get("takes") in (None, action.takes)]


ACTIONS = Section(
    key="actions",
    blurb="Grapple, trip, charge and all else that can be done in a fight.",
    table=lambda book: book.actions,
    cells=lambda book, action: [TAKES[action.takes], "" if action.provokes == "no" else "Provokes"],
    entry=_entry,
    filters=lambda book: [Filter("takes", "Takes", TAKES)],
    narrow=_narrow,
    more_words=lambda book, action: action.steps,
    template="reference/action.html",
)

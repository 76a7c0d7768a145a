"""One line of the game master's list. Few change in a step, so each is drawn once for what it shows."""

from functools import lru_cache
from typing import NamedTuple

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from characters.fights.rows import Row
from characters.fights.summaries import SAVES, Summary
from characters.models import Fight
from characters.rules.book.names import plain
from characters.rules.numbers.powers import reduction_in_words
from characters.rules.playing.wounds import ENERGIES, has_no_body


class Listed(NamedTuple):
    id: str
    side: str
    name: str
    alias: str
    initiative: int | None
    modifier: int
    acting: bool
    absent: bool
    hidden: bool
    waiting: bool
    hp: str
    health: str
    defenses: str
    chips: tuple[tuple[str, str], ...]  # each one's style and text


def known(number: int | None, sign: str = "") -> str:
    return "?" if number is None else f"{number:{sign}d}"


def _hit_points(summary: Summary) -> str:
    if summary.hp is None:
        return f"{summary.damage} taken" if summary.damage else "? hp"
    return f"{summary.current}{f'+{summary.temporary}' * bool(summary.temporary)} / {summary.hp}"


def _defenses(summary: Summary) -> str:
    armor, protections = summary.armor, summary.protections
    parts = [
        f"AC {known(armor.usual)}, touch {known(armor.touch)}, flat {known(armor.flat_footed)}",
        " ".join(
            f"{save.capitalize()}\N{NO-BREAK SPACE}{known(summary.saves.get(save), '+')}" for save in SAVES
        ),
        *(f"DR {reduction_in_words(*each)}" for each in protections.reduction.items()),
        *(f"resists {plain(kind)} {amount}" for kind, amount in protections.resistance.items()),
        *(f"immune to {kind}" for kind in ENERGIES if kind in protections.immunities),
        *protections.vulnerabilities,
        *(f"regeneration {reduction_in_words(*each)}" for each in protections.regeneration.items()),
        *[f"fast healing {protections.fast_healing}"] * bool(protections.fast_healing),
        *["incorporeal"] * has_no_body(protections),
    ]
    return " · ".join(parts + [f"SR {protections.spell_resistance}"] * bool(protections.spell_resistance))


def _chips(row: Row, fight: Fight) -> tuple[tuple[str, str], ...]:
    combatant, summary = row.combatant, row.summary
    marks = {
        "hidden": combatant.hidden,
        "out": combatant.out,
        "surprised": combatant.surprised and not fight.round,
        "flat-footed": fight.started and row.is_flat_footed and row.takes_turns,
        combatant.waiting: combatant.waiting,
        f"{summary.nonlethal} nonlethal": summary.nonlethal,
    }
    marks["effects not counted"] = row.is_bare and bool(summary.effects)
    return (
        *(("bad", state) for state in summary.states[:1]),
        *(("", text) for text, holds in marks.items() if holds),
        *(("accent", ", ".join(filter(None, [each.name, each.time_left]))) for each in summary.effects),
    )


def draw_row(row: Row, fight: Fight) -> SafeString:
    combatant, summary = row.combatant, row.summary
    return _draw(
        Listed(
            id=row.id,
            side=combatant.side,
            name=row.name,
            alias=row.shown_as if row.shown_as != row.name and not combatant.hidden else "",
            initiative=combatant.initiative,
            modifier=summary.initiative,
            acting=combatant.pk == fight.acting,
            absent=combatant.out or summary.is_gone,
            hidden=combatant.hidden,
            waiting=bool(combatant.waiting) and row.takes_turns,
            hp=_hit_points(summary),
            health=summary.health_word.replace(" ", "-"),
            defenses=_defenses(summary),
            chips=_chips(row, fight),
        )
    )


@lru_cache(maxsize=1024)
def _draw(row: Listed) -> SafeString:
    return render_to_string("fights/row.html", {"row": row})

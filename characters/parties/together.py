"""What the game master does for every player at once. These are steps within an action on the stash."""

from collections.abc import Sequence
from typing import NamedTuple

from django.http import QueryDict

from characters.models import Character, Party, PlayLine
from characters.rules.book.names import by_name
from characters.rules.book.rulebook import Rulebook, per_rulebook
from characters.rules.book.vocabulary import GONE
from characters.rules.playing.play import PlayRefused
from characters.rules.playing.roller import D20, Roller
from characters.rules.playing.rolls import CHECKS, check_named
from characters.rules.sheet import Sheet
from characters.sheet.play_log import take_steps, undo_steps
from characters.sheet.steps import Step
from characters.storage.versions import ByVersion, source_of
from inventory.services.pack import Pack
from inventory.services.refusals import BadInput, Refusal, Stale

SAVES = ("fort", "ref", "will")


class Check(NamedTuple):
    """All that a secret roll needs of one line of a sheet."""

    bonus: int = 0
    notes: tuple[str, ...] = ()
    why_not: str = ""


_UNTRAINED = Check(why_not="Untrained.")


@per_rulebook
def secret_checks(book: Rulebook) -> dict[str, str]:
    """Their names, by what `check_named` calls them."""
    skills = by_name(skill for skill in book.skills.values() if skill.ability and not skill.retired)
    return {f"skill:{skill.key}": skill.name for skill in skills} | {key: CHECKS[key] for key in SAVES}


def _check(sheet: Sheet, what: str) -> Check:
    if what not in SAVES:
        line = sheet.skills.get(what.removeprefix("skill:"))
        if line is None or (line.skill.trained_only and not line.ranks):
            return _UNTRAINED
        if reason := line.barred or next((state for state in sheet.states if state in GONE), ""):
            return Check(why_not=f"Cannot: {reason}.")
    stat = check_named(sheet, what)[1]
    return Check(stat.total, tuple(map(str, stat.notes)))


_checks = ByVersion(
    lambda book, worked: {what: _check(worked.sheet, what) for what in secret_checks(book)},
    renew=lambda checks, gist: checks,
)


def roll_in_secret(
    book: Rulebook, players: Sequence[Character], what: str, roller: Roller
) -> dict[str, object]:
    """No sheet's log tells of it. The best result comes first."""
    if (name := secret_checks(book).get(what)) is None:
        raise BadInput("Choose a skill or a save.")
    if not players:
        raise Refusal("Nobody has joined yet.")
    checks = _checks(book, [source_of(each) for each in players])
    rolled, unable = [], []
    for player in players:
        if (check := checks[player.pk][what]).why_not:
            unable.append({"name": player.name, "total": None, "text": check.why_not})
            continue
        total, text = roller.roll(name, D20, check.bonus)
        result = {"name": player.name, "total": total, "text": f"{name}: {text}.", "notes": check.notes}
        rolled.append((total, result))
    rolled.sort(key=lambda each: -each[0])
    return {"what": what, "name": name, "results": [result for _, result in rolled] + unable}


def step_for_all(stash: Pack, players: Sequence[Character], step: Step, sent: QueryDict, told: str) -> None:
    """One who cannot take the step, such as the dead at a rest, is named and left as it is."""
    reasons: dict[Character, PlayRefused] = {}
    lines = take_steps(stash.inventory.owner, step, dict.fromkeys(players, sent), reasons.__setitem__)
    left_out = [f"{each.name}: {reasons[each]}" for each in players if each in reasons]
    if not lines:
        raise Refusal(" ".join(left_out) or "Nobody has joined yet.")
    stash.memo["steps"] = [line.pk for line in lines]
    stash.said += [told, *left_out]


def take_back_steps(party: Party, line_ids: Sequence[int]) -> str:
    """Undoes `step_for_all`, from its memo."""

    def refuse(character: Character, refusal: PlayRefused) -> None:
        raise Stale(f"{character.name}: {refusal}") from refusal

    lines = PlayLine.objects.filter(pk__in=line_ids, undone=False, character__membership__party=party)
    light = lines.select_related("character").only("character__name", "in_ledger")
    undo_steps(list(light.order_by("pk")), refuse)
    return ""

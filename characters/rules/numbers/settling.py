"""Scores decide which feats work, immunities which conditions do, and hit points which states hold.

Each of those changes the numbers in turn, so the body is worked out again until nothing moves.
A character at rest takes one pass.
"""

from dataclasses import replace

from characters.rules.book.names import plain
from characters.rules.book.rulebook import Rulebook
from characters.rules.book.tables import Condition, Prerequisite
from characters.rules.build import CharacterData, PlayState
from characters.rules.effects.situation import ORDINARY, FeatKey, Situation
from characters.rules.levels.prerequisites import alternatives, describe_prerequisite, holds, why_unmet
from characters.rules.levels.standing import Standing
from characters.rules.numbers.body import Body
from characters.rules.numbers.states import states_from_numbers

_MOST_PASSES = 8  # homebrew can make two rules undo each other for ever


def settled_body(book: Rulebook, data: CharacterData, standing: Standing) -> Body:
    situation = ORDINARY
    for _ in range(_MOST_PASSES):
        body = Body(book, data, standing, situation)
        lost_feats = _lost_feats(body)
        situation = Situation(states_from_numbers(body), lost_feats, _suspended(body))
        if situation == body.situation:
            break
    return body


def resting_body(body: Body) -> Body:
    """The same character with nothing done to it, by which its build and its pack are judged."""
    changed = "condition" in [part.origin for score in body.scores.values() for part in score.parts]
    if not (changed or body.modifiers.negative_levels or body.situation.lost_feats or body.race.nature.form):
        return body
    # A bonus that the table typed in may stand for something lasting, such as a tome.
    play = PlayState(modifiers=[each for each in body.play.modifiers if each.value > 0])
    rested = Body(body.book, replace(body.data, play=play), body.standing)
    rested.modifiers.negative_levels = 0
    return rested


def is_gone(need: Prerequisite, body: Body, choice: str | None = None) -> bool:
    """Whether play has taken away a prerequisite. Only these kinds can go."""
    modifiers = body.modifiers
    if "|" in need.subject and need.kind != "story":
        return all(is_gone(replace(need, subject=each), body, choice) for each in alternatives(need))
    match need.kind:
        case "ability":
            return body.able_scores.get(need.subject, 0) < need.minimum
        case "feat":
            feat, _, wanted = need.subject.replace("{choice}", choice or "").partition(":")
            if source := modifiers.feats.get((feat, wanted or None)):
                return bool(source.blocked)
            return bool(wanted and wanted in body.standing.feats.get(feat, ())) or not any(
                key == feat and not source.blocked for (key, _), source in modifiers.feats.items()
            )
        case "feature":
            source = modifiers.features.get(need.subject)
            return source is not None and bool(source.blocked)
        case "caster-level" if modifiers.negative_levels:
            return not holds(replace(need, minimum=need.minimum + modifiers.negative_levels), body.standing)
    return False


def _why_gone(needs: tuple[Prerequisite, ...], body: Body, choice: str | None = None) -> str:
    gone = [describe_prerequisite(body.book, need, choice) for need in needs if is_gone(need, body, choice)]
    return f"needs {' and '.join(gone)}" if gone else ""


def _lost_feats(body: Body) -> dict[FeatKey, str]:
    """A feat that came without its prerequisites, or that the build never qualified for, keeps working."""
    standing, lost = body.standing, {}
    for pick in standing.taken:
        feat = body.book.feats.get(pick.feat)
        if feat is None or not (feat.prerequisites or feat.choice) or pick in standing.waived:
            continue
        needs = standing.needs_of(feat, pick.choice)
        if (reason := _why_gone(needs, body, pick.choice)) and not why_unmet(needs, standing, pick.choice):
            lost[pick.feat, pick.choice if feat.choice else None] = reason
    return lost


def why_unfit(condition: Condition, body: Body) -> str:
    if not condition.creature_types or body.creature_type in condition.creature_types:
        return ""
    return f"works only on the {' or '.join(map(plain, condition.creature_types))} type"


def _why_warded(condition: Condition, body: Body) -> str:
    kinds = (condition.key, *condition.descriptors)
    for kind, source in body.modifiers.grants.get("immunity", ()):
        if kind in kinds:
            return f"immune to {plain(kind)} ({source.name})"
    suppressors = (source for kind, source in body.modifiers.grants.get("suppresses", ()) if kind in kinds)
    return next((f"suppressed by {source.name}" for source in suppressors), "")


def _suspended(body: Body) -> dict[str, str]:
    conditions = body.book.conditions
    keys = sorted(conditions.keys() & {*body.play.active, *body.modifiers.qualifiers("condition")})
    reasons: dict[str, str] = {}
    for key in keys:
        condition, reason = conditions[key], ""
        if key in body.play.active:
            needs = condition.prerequisites
            reason = why_unmet(needs, body.standing) or _why_gone(needs, body)
        if reason := reason or why_unfit(condition, body) or _why_warded(condition, body):
            reasons[key] = reason
    working = [conditions[key] for key in keys if key not in reasons]
    for condition in working:
        for other in working:
            if condition.opposes == other.key != condition.key:
                reasons[condition.key] = f"cancelled by {other.name}"
                reasons[other.key] = f"cancelled by {condition.name}"
    return reasons

"""The states that follow from hit points, nonlethal damage, scores and negative levels."""

from dataclasses import replace

from characters.rules.book.vocabulary import STATES
from characters.rules.numbers import defense
from characters.rules.numbers.body import Body


def states_from_numbers(body: Body) -> tuple[str, ...]:
    play = body.play
    if "dead" in play.active:  # slain outright, as by a gaze or a turning
        return ("destroyed", "dead") if body.modifiers.flag("destroyed-at-zero") else ("dead",)
    if play.nonlethal and "nonlethal" in body.modifiers.granted("immunity"):
        play = replace(play, nonlethal=0)
    health = defense.health(defense.hit_points(body).total, body.able_scores["con"], play)
    if health.current + health.temporary <= 0:
        if body.modifiers.flag("escapes-at-zero"):
            return ("disabled",)
        if body.modifiers.flag("destroyed-at-zero"):
            return ("destroyed", "dead")
    if health.state == "dead" or body.modifiers.negative_levels >= body.standing.hit_dice > 0:
        return ("dead",)
    found = [health.state] if health.state else []
    if health.state == "dying" and body.modifiers.flag("hard-to-kill"):
        found = ["unconscious", "disabled"] if health.nonlethal else ["disabled"]
    elif health.state == "dying" and body.play.stable:
        found = ["stable"]
    elif health.state == "unconscious" and health.current + health.temporary == 0:
        found.append("disabled")
    if 0 in body.able_scores.values():
        found.append("helpless")
    return tuple(found)


def states(body: Body) -> list[str]:
    """The worst first, with those that a switch lays on and those that another state includes."""
    if body.modifiers.flag("dead"):
        return ["destroyed" if body.modifiers.flag("destroyed") else "dead"]
    return [state for state in STATES if body.modifiers.flag(state)]

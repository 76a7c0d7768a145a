"""Every play step: how it reads its form, and which rule it calls. `play_log.take_step` runs them."""

from characters.sheet.steps import (
    attack,
    buffs,
    creatures,
    health,
    identify,
    items,
    making,
    offers,
    pins,
    rolling,
    rule_rolls,
    spells,
    switches,
    time,
    uses,
)
from characters.sheet.steps.attempt import Attempt, Forbidden, Question, Step
from characters.sheet.steps.rolling import ROLL

__all__ = ["ROLL", "STEPS", "Attempt", "Forbidden", "Question", "Step"]

STEPS = {
    step.key: step
    for module in (
        attack,
        buffs,
        creatures,
        health,
        identify,
        items,
        making,
        offers,
        pins,
        rolling,
        rule_rolls,
        spells,
        switches,
        time,
        uses,
    )
    for step in module.STEPS
}

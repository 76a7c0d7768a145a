"""Random sets of conditions, spells and damage on generated characters."""

from copy import deepcopy
from random import Random

import pytest

from characters.formats.sheet_json import sheet_to_json
from characters.rules.book.words import ABILITIES
from characters.rules.compute import compute_sheet
from characters.rules.playing import play
from characters.tests.generated import make


def numbers(book, data):
    return sheet_to_json(compute_sheet(book, data), data.loadout.items, book.catalogue)


def random_steps(book, rng):
    """Each is a way to do something to a play state, and the way to take it back."""
    amounts = {key: rng.randint(1, 6) for key in rng.sample(sorted(book.conditions), rng.randint(1, 14))}
    steps = [
        (lambda state, key=key: state.active.update({key: amounts[key]}),
         lambda state, key=key: play.switch_off(book, state, key))
        for key in amounts
    ]  # fmt: skip
    ability, lost, wound = rng.choice(ABILITIES), rng.randint(0, 14), rng.randint(1, 60)
    return [
        *steps,
        (lambda state: play.hurt(state, wound), lambda state: play.heal(state, wound)),
        (lambda state: play.set_ability_damage(state, ability, lost),
         lambda state: play.set_ability_damage(state, ability, 0)),
    ]  # fmt: skip


def stats_in(value):
    if isinstance(value, dict) and "parts" in value:
        yield value
    elif isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from stats_in(each)


@pytest.mark.parametrize(
    "class_key", ["barbarian", "cleric", "druid", "fighter", "monk", "paladin", "ranger", "wizard"]
)
def test_order_never_matters_switching_off_restores_and_nothing_is_negative(book, class_key):
    rng = Random(class_key)
    rested = make(book, class_key, rng.randint(3, 16))
    before = numbers(book, rested)
    for _ in range(12):
        steps = random_steps(book, rng)
        one, other = deepcopy(rested), deepcopy(rested)
        for data in (one, other):
            for do, _ in rng.sample(steps, len(steps)):
                do(data.play)
        sheet = numbers(book, one)
        assert sheet == numbers(book, other)

        never_negative = [*sheet["scores"].values(), sheet["speed"], sheet["run"], *sheet["speeds"].values()]
        assert min(stat["total"] for stat in never_negative) >= 0
        assert all(line["bonuses"] for line in sheet["attacks"])
        assert all(min(each["caster_level"], *each["slots"]) >= 0 for each in sheet["casting"])
        for stat in stats_in(sheet):
            assert stat["total"] == sum(part["value"] for part in stat["parts"] if part["applies"])

        for _, undo in rng.sample(steps, len(steps)):
            undo(one.play)
        assert numbers(book, one) == before

"""The released way to roll a number from the sheet, with a source of random numbers."""

from random import Random

from characters.rules.playing.attacking import attack_key
from characters.rules.playing.roller import Roller
from characters.rules.playing.rolls import roll_check
from characters.rules.playing.swings import swing
from characters.rules.sheet import Sheet


def roll(sheet: Sheet, what: str, rng: Random) -> list[str]:
    roller = Roller(rng)
    attack = next((each for each in sheet.attacks if attack_key(each) == what and each.bonuses), None)
    if attack is None:
        return [roll_check(sheet, what, roller)[1]]
    lines = [swing(attack, number, (), roller, "Attack").text for number in range(len(attack.bonuses))]
    return [f"{attack.item}:", *lines] if len(lines) > 1 else [f"{attack.item}: {lines[0]}"]

"""Attacking, and taking what it uses up out of the pack."""

from dataclasses import replace

from django.http import QueryDict

from characters.rules.build import CharacterData
from characters.rules.playing.attacking import NothingToShoot, Order, attack_key, make_attack
from characters.sheet.steps import aiming
from characters.sheet.steps.attempt import Attempt, Step
from inventory.services import pack_care


def attack_named(sent: QueryDict) -> str:
    """The die sends it as `roll`, and the button for one attack as `single`. Empty for any other roll."""
    key = sent.get("roll") or sent.get("single", "")
    return key if key.startswith("attack:") else ""


def _attack(attempt: Attempt) -> str:
    sheet, sent, ticks = attempt.sheet, attempt.sent, frozenset(attempt.sent.getlist("tick"))
    order = Order(attack_named(sent), ticks, "single" in sent, "full" in ticks, sent.get("ammunition", ""))
    barred = next((each.barred for each in sheet.attacks if attack_key(each) == order.key), "")
    attempt.check("attack", sheet.forbidden.get("attack") or barred)
    if order.in_full and not order.single:
        attempt.check("roll them all", sheet.forbidden.get("full-attack"), {"single": "Roll one attack"})
    data = CharacterData(sheet.build, attempt.loadout, sheet.play)
    try:
        made = make_attack(attempt.book, data, sheet, order, attempt.roller)
    except NothingToShoot as refusal:
        attempt.check("shoot", str(refusal))
        made = make_attack(attempt.book, data, sheet, replace(order, counts_shots=False), attempt.roller)
    made.said[:0] = aiming.aim(attempt, made.swings)
    attempt.dice += [each.text for each in made.swings]
    pack = attempt.pack
    assert pack
    used = [item for item in pack.items if item.name in made.used]
    return " ".join([*made.said, *(pack_care.use_up(pack, item, made.used[item.name]) for item in used)])


ATTACK = Step("attack", _attack, "combat", uses_pack=True)
STEPS = (ATTACK,)

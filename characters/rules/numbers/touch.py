"""The attack rolls of touch spells and rays."""

from characters.rules.book import sizes
from characters.rules.numbers.body import Body
from characters.rules.sheet import Part, Stat


def touch_attacks(body: Body) -> dict[str, Stat]:
    """By the keys of `spell_numbers.ATTACKS`."""

    def attack(ability: Part, target: str) -> Stat:
        parts = [Part("Base attack", "class", "untyped", body.base_attack), ability]
        parts += body.size_parts(sizes.ATTACK_AND_AC)
        parts += [
            Part(f"Not proficient with {piece.gear.name}", "item", "untyped", piece.values.check_penalty)
            for piece in body.unfamiliar
        ]
        return body.modifiers.stat(parts, "attack", target)

    return {
        "touch": attack(body.melee_part(touch=True), "attack:melee"),
        "ranged-touch": attack(body.ability_part("dex"), "attack:ranged"),
    }

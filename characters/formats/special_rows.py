"""A creature's special abilities as the lines under its stat block."""

from collections import defaultdict
from collections.abc import Iterator

from characters.rules.sheet import Power, SpecialUse


def _left(power: Power) -> str:
    return f"{power.uses_left} left" if power.uses and power.uses_left < power.uses.total else ""


def _spell_list(spells: list[tuple[Power, SpecialUse]]) -> str:
    """Such as "At will: fly; 3/day: fireball (DC 15). Caster level 9." """
    levels = [use.caster_level for _, use in spells]
    usual = max(levels, key=levels.count)
    groups = defaultdict(list)
    for power, use in spells:
        assert use.spell_like
        often = (
            f"{power.uses.total}/{power.period}"
            if power.uses
            else "1/hour"
            if use.row.recharge
            else "at will"
        )
        facts = [
            f"DC {power.dc.total}" if power.dc else "",
            f"caster level {use.caster_level}" if use.caster_level != usual else "",
            use.spell_like.remark,
            _left(power),
        ]
        said = ", ".join(filter(None, facts))
        groups[often].append(power.name[0].lower() + power.name[1:] + (f" ({said})" if said else ""))
    text = "; ".join(f"{often}: {', '.join(names)}" for often, names in groups.items())
    return f"{text[0].upper()}{text[1:]}. Caster level {usual}. {spells[0][1].row.text}".strip()


def special_rows(features: list[Power]) -> Iterator[tuple[str, str]]:
    lists = defaultdict(list)
    for power in features:
        if (use := power.special) and use.spell_like:
            lists[use.row.name].append((power, use))
        elif use:
            often = f"{power.uses.total}/{power.period}" if power.uses else ""
            said = ", ".join(filter(None, [often, _left(power)]))
            yield f"{power.name} ({power.kind.title()})", power.summary + (f" {said}." if said else "")
    for name, spells in lists.items():
        yield name.title(), _spell_list(spells)

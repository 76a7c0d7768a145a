"""Feats and features as the sheet lists them, and the senses and protections that they give."""

from characters.rules.book.names import choice_name, plain
from characters.rules.book.shaping import WILD_SHAPE
from characters.rules.book.tables import Feat, Feature
from characters.rules.book.vocabulary import USE_TARGETS
from characters.rules.effects.gather import why_fallen
from characters.rules.effects.modifiers import Modifiers
from characters.rules.effects.stacking import stack
from characters.rules.levels.sources import Source
from characters.rules.numbers.body import Body
from characters.rules.numbers.specials import fill_in
from characters.rules.sheet import Part, Power, Protections, Stat, WildShape


def _number(modifiers: Modifiers, target: str) -> Stat | None:
    if target not in modifiers.rows:
        return None
    stat = modifiers.stat([], target)
    if stat.total < 0:
        stat = stack([*stat.parts, Part("Never below 0", "base", "untyped", -stat.total)], stat.notes)
    return stat if stat.parts else None


def _rating(modifiers: Modifiers, target: str, check_ability: str) -> int:
    checks = modifiers.find(["checks", f"checks:{check_ability}"]) if check_ability else []
    if checks and any(modifiers.is_drained(effect) for _, effect in modifiers.find([target])):
        # Negative levels have lowered the level in it, so they do not lower the check as well.
        draining = {source for source, _ in modifiers.find(["negative-levels"])}
        checks = [row for row in checks if row[0] not in draining]
    return modifiers.total(target, own=checks)


def _does(row: Feat | Feature) -> dict[str, str]:
    does = {}
    for effect in row.effects:
        if effect.operation == "grant":
            name, _, subject = effect.target.partition(":")
            if name in USE_TARGETS:
                does[name] = subject
    return does


def _power(body: Body, row: Feat | Feature, source: Source) -> Power:
    modifiers = body.modifiers
    detail, total = row.detail, 0
    if "power}" in detail or f"power:{row.key}" in modifiers.rows:
        ability = row.check_ability if isinstance(row, Feature) else ""
        total = _rating(modifiers, f"power:{row.key}", ability)
    if "power}" in detail:
        detail = (
            "" if source.blocked else detail.replace("{power}", str(total)).replace("{+power}", f"{total:+d}")
        )
    uses = _number(modifiers, f"uses:{row.key}")
    return Power(
        key=row.key,
        name=row.name,
        summary=row.summary,
        origin=source.origin,
        choice_name=", ".join([choice_name(body.book, each) for each in source.choices])
        if source.choices
        else "",
        times=source.picks,
        detail=detail,
        uses=uses,
        uses_left=max(0, uses.total - body.play.uses_spent.get(row.key, 0)) if uses else 0,
        dc=_number(modifiers, f"dc:{row.key}"),
        inactive=source.blocked,
        rating=total,
        does=_does(row),
    )


def feats(body: Body) -> list[Power]:
    """One whose prerequisite has gone is listed as inactive."""
    lines = []
    for (key, choice), source in body.modifiers.feats.items():
        lines.append(_power(body, body.book.feats[key], source))
        lines[-1].choice = choice
    return sorted(lines, key=lambda line: line.title)


def features(body: Body) -> list[Power]:
    modifiers = body.modifiers
    lines = []
    for key, source in modifiers.features.items():
        held = modifiers.specials.get(key)
        feature = held.special.feature if held else body.book.features[key]
        line = _power(body, feature, source)
        line.kind, line.period = feature.kind, feature.period
        line.inactive = line.inactive or modifiers.lost_grants.get(source, "")
        if source.blocked and source.class_key:
            line.lost = bool(why_fallen(body.standing, source.class_key, feature.lost_by_ex_members))
        group = body.book.groups.get(feature.pick_from)
        if group and group.options == "features":
            line.choice_name = ""  # the options have lines of their own
        if held:
            fill_in(body, held, line)
        lines.append(line)
    return lines


def senses(modifiers: Modifiers) -> list[str]:
    ranges = {key: modifiers.best(f"sense:{key}") for key in modifiers.qualifiers("sense")}
    for key in modifiers.qualifiers("second-sense"):
        if len({source for source, _ in modifiers.find([f"sense:{key}"])}) > 1:
            ranges[key] = max(ranges[key], modifiers.best(f"second-sense:{key}"))
    found = [f"{plain(key)} {feet} ft." for key, feet in ranges.items() if feet]
    found += [plain(key).replace("low light", "low-light") for key in modifiers.granted("sense")]
    return [sense.capitalize() for sense in found]


def _best_of_each(modifiers: Modifiers, name: str) -> dict[str, int]:
    return {key: best for key in modifiers.qualifiers(name) if (best := modifiers.best(f"{name}:{key}")) > 0}


def resistances(modifiers: Modifiers) -> list[str]:
    found = [
        f"{plain(energy).capitalize()} {amount}"
        for energy, amount in _best_of_each(modifiers, "resistance").items()
    ]
    against_spells = modifiers.best("spell-resistance")
    return [*found, f"Spell resistance {against_spells}"] if against_spells else found


def reduction_in_words(bypass: str, amount: int) -> str:
    return f"{amount}/{'—' if bypass == 'none' else plain(bypass)}"


def damage_reduction(modifiers: Modifiers) -> list[str]:
    amounts = _best_of_each(modifiers, "damage-reduction")
    return [reduction_in_words(bypass, amount) for bypass, amount in amounts.items()]


def protections(modifiers: Modifiers) -> Protections:
    percents = {}
    for kind in modifiers.qualifiers("damage-taken"):
        amounts = [effect.amount for _, effect in modifiers.in_force("multiply", f"damage-taken:{kind}")]
        # The best guard and the worst weakness count, each once.
        percents[kind] = min([100, *amounts]) * max([100, *amounts]) // 100
    return Protections(
        immunities=frozenset(modifiers.granted("immunity")),
        resistance=_best_of_each(modifiers, "resistance"),
        percent_taken=percents,
        reduction=_best_of_each(modifiers, "damage-reduction"),
        regeneration=_best_of_each(modifiers, "regeneration"),
        fast_healing=max(modifiers.best("fast-healing"), 0),
        spell_resistance=modifiers.best("spell-resistance"),
        miss_in_melee=max(modifiers.best("miss-chance"), modifiers.best("miss-chance:melee")),
        miss_at_range=max(modifiers.best("miss-chance"), modifiers.best("miss-chance:ranged")),
        force_armor=_force_armor(modifiers) if modifiers.flag("force-armor") else 0,
    )


def _force_armor(modifiers: Modifiers) -> int:
    """Even where worn armor is better, and so takes its place against other attacks."""
    names = {source.name for flag, source in modifiers.grants["flag"] if flag == "force-armor"}
    rows = (row for row in modifiers.find(["ac"]) if row[1].bonus_type in ("armor", "shield"))
    return modifiers.total(own=[row for row in rows if row[0].name in names])


def wild_shape(modifiers: Modifiers) -> WildShape | None:
    """The ordinary one, into animals."""
    return wild_shapes(modifiers).get(WILD_SHAPE.key)


def wild_shapes(modifiers: Modifiers) -> dict[str, WildShape]:
    """By the key of each change of shape that its features allow."""
    grants = modifiers.grants.get("wild-shape")
    if not grants:
        return {}
    ways = [way for way in modifiers.book.shapings.values() if way.feature in modifiers.features]
    usual = [(size, source) for size, source in grants if all(way.feature != source.key for way in ways)]
    first = (usual or grants)[0][1]
    level = modifiers.standing.class_levels.get(first.class_key, modifiers.standing.hit_dice)
    animal = WildShape(first.key, frozenset(size for size, _ in usual), level - modifiers.negative_levels)
    found = {WILD_SHAPE.key: animal} if usual else {}
    for way in ways:
        sizes = frozenset(size for size, source in grants if source.key == way.feature)
        spends = way.feature if modifiers.touches(f"uses:{way.feature}") else animal.feature
        if not (way.retired or modifiers.features[way.feature].blocked):
            found[way.key] = WildShape(spends, sizes or animal.sizes, animal.hit_dice)
    return found

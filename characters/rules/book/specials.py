"""A creature's special abilities as immutable values, and the general mechanisms that they are cases of."""

from dataclasses import dataclass, replace


@dataclass(frozen=True, slots=True, kw_only=True)
class SpecialAbility:
    """Each field is explained on its model."""

    kind: str = "unique"
    name: str = ""
    nature: str = ""
    text: str = ""
    attacks: tuple[str, ...] = ()
    area: str = ""
    largest: str = ""
    inflicts: tuple[str, ...] = ()
    later: tuple[str, ...] = ()
    delay: str = ""
    strength_percent: int | None = None
    amount: int | None = None
    overcome_by: str = ""
    save_kind: str = ""
    save_effect: str = ""
    dc_ability: str = ""
    dc_bonus: int = 0
    fixed_dc: int = 0
    all_hit_dice: bool = False
    uses: int = 0
    period: str = "day"
    recharge: str = ""
    switch: str = ""
    spells: str = ""
    caster_level: int = 0
    summons: tuple[str, ...] = ()
    from_hit_dice: int = 0
    shared_with_family: bool = False


@dataclass(frozen=True, slots=True)
class Mechanism:
    """Its name and the fields up to `area` stand in for those that a row leaves empty."""

    name: str
    nature: str = "ex"
    save_kind: str = "none"
    dc_ability: str = ""
    strength_percent: int = 0
    amount: int = 0
    delay: str = ""
    area: str = ""
    needs: tuple[str, ...] = ()  # the fields that a row must fill
    is_attack: bool = True  # or else a quality
    grapples: bool = False  # using it rolls a grapple check
    damage_type: str = ""  # of its first dice
    always_dc: bool = False  # it has a DC although it names no save
    after_hits: int = 0  # it follows by itself from so many hits with its attacks


_DICE = ("inflicts",)
MECHANISMS = {
    "unique": Mechanism("Unique ability", needs=("name", "text"), is_attack=False),
    "ability-damage": Mechanism("Ability damage", "su", needs=_DICE, after_hits=1),
    "ability-drain": Mechanism("Ability drain", "su", amount=5, needs=_DICE, after_hits=1),
    "breath-weapon": Mechanism("Breath weapon", "su", "ref", "con", needs=("area",)),
    "constrict": Mechanism(
        "Constrict", strength_percent=150, needs=_DICE, grapples=True, damage_type="bludgeoning"
    ),
    "disease": Mechanism("Disease", "ex", "fort", "con", needs=("inflicts", "delay"), after_hits=1),
    "distraction": Mechanism("Distraction", "ex", "fort", "con"),
    "energy-drain": Mechanism("Energy drain", "su", "fort", amount=1, after_hits=1),
    "fast-healing": Mechanism("Fast healing", needs=("amount",), is_attack=False),
    "fear-aura": Mechanism("Fear aura", "su", "will", needs=("inflicts", "area")),
    "frightful-presence": Mechanism("Frightful presence", "ex", "will", "cha", area="30 ft.", needs=_DICE),
    "gaze": Mechanism("Gaze", "su", "will", area="30 ft."),
    "improved-grab": Mechanism("Improved grab", grapples=True),
    "incorporeal": Mechanism("Incorporeal", is_attack=False),
    "paralysis": Mechanism("Paralysis", "ex", "fort", "con", needs=_DICE, after_hits=1),
    "poison": Mechanism("Poison", "ex", "fort", "con", delay="1 minute", after_hits=1),
    "pounce": Mechanism("Pounce"),
    "powerful-charge": Mechanism(
        "Powerful charge", strength_percent=200, needs=_DICE, damage_type="piercing"
    ),
    "rake": Mechanism("Rake", strength_percent=50, amount=2, needs=_DICE, damage_type="slashing"),
    "regeneration": Mechanism("Regeneration", needs=("amount",), is_attack=False),
    "rend": Mechanism("Rend", strength_percent=150, needs=_DICE, damage_type="slashing", after_hits=2),
    "rock-throwing": Mechanism(
        "Rock throwing", strength_percent=100, needs=("inflicts", "amount"), damage_type="bludgeoning"
    ),
    "spell-like": Mechanism("Spell-like abilities", "sp", needs=("spells",), always_dc=True),
    "summon": Mechanism("Summon", "sp", delay="1 hour", needs=("summons",)),
    "swallow-whole": Mechanism(
        "Swallow whole",
        strength_percent=100,
        needs=("inflicts", "amount"),
        grapples=True,
        damage_type="bludgeoning",
    ),
    "swarm": Mechanism("Swarm attack"),
    "trample": Mechanism("Trample", "ex", "ref", "str", 150, needs=_DICE, damage_type="bludgeoning"),
    "trip": Mechanism("Trip"),
    "turn-resistance": Mechanism("Turn resistance", needs=("amount",), is_attack=False),
    "web": Mechanism("Web", amount=4, always_dc=True),
}
NATURES = {"ex": "Extraordinary", "su": "Supernatural", "sp": "Spell-like"}
PERIODS = ("day", "week", "month", "year")
RECHARGE = "recharge:"  # begins the key of the timer that an ability waits for
RAKE = "rake"  # the name of a rake's attack
ROCK = "rock"  # the name of rock throwing's attack
NO_RECHARGE = "none"
_BREATH_RECHARGE = "1d4 rounds"
_USUAL_HARM = {"distraction": ("nauseated 1 round",), "web": ("entangled",)}


def filled(row: SpecialAbility) -> SpecialAbility:
    """The row with its mechanism's usual value in each field that it leaves empty."""
    usual = MECHANISMS.get(row.kind, MECHANISMS["unique"])
    nature = row.nature or usual.nature
    recharge = row.recharge or (_BREATH_RECHARGE if row.kind == "breath-weapon" and not row.uses else "")
    save_kind = row.save_kind or usual.save_kind
    usual_ability = usual.dc_ability or ("con" if nature == "ex" else "cha")
    derives_dc = (save_kind != "none" or usual.always_dc) and not row.fixed_dc
    return replace(
        row,
        kind=row.kind if row.kind in MECHANISMS else "unique",
        name=row.name or usual.name,
        nature=nature,
        area=row.area or usual.area,
        inflicts=row.inflicts or _USUAL_HARM.get(row.kind, ()),
        delay=row.delay or usual.delay,
        strength_percent=usual.strength_percent if row.strength_percent is None else row.strength_percent,
        amount=usual.amount if row.amount is None else row.amount,
        save_kind=save_kind,
        dc_ability=row.dc_ability or (usual_ability if derives_dc else ""),
        recharge="" if recharge.lower() == NO_RECHARGE else recharge,
    )

"""What an Effect can say: its targets, operations, bonus types, steps and tags."""

from typing import NamedTuple

OPERATIONS = {
    "add": "Add the value",
    "multiply": "Multiply, by the amount as a percentage",
    "set": "Set dice or a word, from the text",
    "grant": "Grant a feat, feature, proficiency or flag",
    "note": "Show beside the total, with the text as its condition",
}

BONUS_TYPES = (
    "untyped", "alchemical", "armor", "circumstance", "competence", "deflection", "dodge", "enhancement",
    "haste", "helmet", "inherent", "insight", "luck", "morale", "natural", "natural-enhancement",
    "natural-increase", "profane", "racial", "resistance", "sacred", "shield", "size",
)  # fmt: skip
STACKING_TYPES = frozenset({"untyped", "dodge", "racial", "circumstance", "natural-increase"})

# What an effect's steps count: 1 step at `start`, and one more for each `every` after it.
STEPS = {
    "class-level": "Levels in the class that grants it, or else in the class that it is limited to",
    "tagged-level": "Levels in the class that its class: tag names",
    "other-levels": "Levels outside the class that grants it",
    "character-level": "Character level",
    "base-attack": "Base attack bonus",
    "amount": "The amount or caster level entered with the switch",
    "picks": "Times that the feature was picked or raised",
    "power": "The total of this feature's own power",
}


class Target(NamedTuple):
    """`name`, or `name:qualifier`. `qualifier` names the list that the qualifier comes from."""

    label: str
    operations: tuple[str, ...] = ("add", "note")
    qualifier: str = ""
    optional: bool = False  # without a qualifier, it means all of them


GRANT = ("grant",)
SCALED = ("add", "multiply", "note")

# What the Use button of a feature or feat does, beyond spending one of its uses.
USES = {
    "heal": "Heals anyone touched, its rating or else 1 hit point for each use",
    "heal-self": "Heals its user, its rating or else 1 hit point for each use",
    "turn": "Turns or rebukes, with its rating as the turning level",
    "destroy": "Turns as the power that it spends does, and destroys what it turns",
}
USE_TARGETS = {
    "use": Target("When used: heals or turns", GRANT, "use"),
    "spends": Target("When used: spends a use of another power", GRANT, "power"),
    "gives": Target("When used: gives a condition, with its rating as the amount", GRANT, "condition"),
    "bonus-dice": Target("When used: what it gives comes with bonus Hit Dice, such as 2d10", GRANT, "dice"),
    "rolls": Target("When used: rolls a skill, or the best of a family", GRANT, "skill"),
    "turns": Target("When used: the creature type or subtype that it turns", GRANT, "word"),
    "rebukes": Target("When used: the creature type or subtype that it rebukes", GRANT, "word"),
    "check-from": Target("When used: its turning check adds another power's rating", GRANT, "power"),
    "damage-from": Target("When used: its turning damage adds another power's rating", GRANT, "power"),
}

TARGETS = {
    "score": Target("Ability score", qualifier="ability"),
    "increase": Target("An ability increase, as if from a level; it counts once", ("add",), "ability"),
    "ranks": Target("Free ranks in a skill; they count once", ("add",), "skill"),
    "score-floor": Target("The score at which this rule's own penalty stops", ("add",), "ability"),
    "negative-levels": Target(
        "Negative levels, for spell slots, powers that count levels, and death", ("add",)
    ),
    "checks": Target("Ability checks, or those of one ability", qualifier="ability", optional=True),
    "size": Target("Size, in steps; gear grows or shrinks with it", ("add",)),
    "hp": Target("Hit points"),
    "initiative": Target("Initiative"),
    "speed": Target("Land speed, before armor and load reduce it", SCALED),
    "speeds": Target("Speed in every mode of movement, or in one such as swim", SCALED, "word", True),
    "top-speed": Target("The most feet that any mode of movement covers", ("add",)),
    "run": Target("Run multiplier"),
    "carrying": Target("Carrying capacity", ("multiply",)),
    "ac": Target("Armor Class"),
    "enhancement": Target("Enhancement bonus of the worn armor or shield", ("add",), "piece"),
    "check-penalty": Target("Armor check penalty", ("add",)),
    "spell-failure": Target("Arcane spell failure, in percent", ("add",)),
    "saves": Target("All saves"),
    "fort": Target("Fortitude"),
    "ref": Target("Reflex"),
    "will": Target("Will"),
    "grapple": Target("Grapple"),
    "skills": Target("All skills, or those of one ability", qualifier="ability", optional=True),
    "skill": Target("A skill, or a family of skills", qualifier="skill"),
    "skill-ability": Target("A skill goes by the effect's ability, not its own", ("add",), "skill"),
    "attack": Target("Attack rolls", qualifier="attack", optional=True),
    "damage": Target("Weapon damage", qualifier="attack", optional=True),
    "damage-dice": Target("Damage dice at Medium size; the latest step wins", ("set",), "attack"),
    "damage-steps": Target("Damage dice of a natural weapon, in sizes larger", ("add",), "attack"),
    "extra-damage": Target("Extra dice, such as “1d6 fire”", ("set", "note"), "attack", optional=True),
    "critical-damage": Target(
        "Extra dice on a critical, for each multiple after the first", ("set",), "attack", optional=True
    ),
    "damage-type": Target("Damage type, such as “piercing”", ("set",), "attack"),
    "strikes-as": Target(
        "What an attack counts as, such as “magic, good”", ("set",), "attack", optional=True
    ),
    "extra-attack": Target("Extra attacks at the highest bonus", ("add",), "attack", optional=True),
    "threat": Target("Threat range; only the best counts", ("multiply",), "attack"),
    "range": Target(
        "Range increment; a melee weapon that adds feet to its own can be thrown",
        ("add", "multiply"),
        "attack",
    ),
    "reload": Target("Time to reload; 1 is a move action, 2 a full round", ("add",), "attack"),
    "magazine": Target("Shots that it holds", ("add",), "attack"),
    "one-hand": Target(
        "Penalty to shoot it in one hand; down to -2 it pairs as a light weapon", ("add",), "attack"
    ),
    "off-hand-attacks": Target("Further off-hand attacks", ("add",)),
    "flurry-attacks": Target("Extra attacks in a flurry", ("add",)),
    "flurry-modifier": Target("Modifier on every attack of a flurry", ("add",)),
    "caster-level": Target("Caster level", qualifier="magic", optional=True),
    "slots": Target("Spell slots of one level, or of a chosen spell's level", ("add",), "spell-level"),
    "spell-dc": Target("Spell save DCs", qualifier="school", optional=True),
    "arcane-slots": Target(
        "Arcane slots of one spell level, before bonus spells", ("multiply",), "spell-level"
    ),
    "spell-resistance": Target("Spell resistance; only the best source counts"),
    "damage-reduction": Target("Damage reduction, by what bypasses it (none for nothing)", qualifier="word"),
    "resistance": Target("Energy resistance; only the best source counts", qualifier="word"),
    "miss-chance": Target(
        "Percent of attacks on it that miss; only the best counts", ("add",), "reach", True
    ),
    "own-miss-chance": Target("Percent of its own attacks that miss; only the worst counts", ("add",)),
    "fast-healing": Target("Fast healing; only the best source counts", ("add",)),
    "regeneration": Target("Regeneration, by what overcomes it (none for nothing)", ("add",), "word"),
    "damage-taken": Target("Damage taken of one type; 150 is a vulnerability", ("multiply",), "word"),
    "sense": Target("A sense: add its range in feet, or grant it", ("add", "grant"), "word"),
    "second-sense": Target("The range of a sense that two sources give, in feet", ("add",), "word"),
    "movement": Target("Another speed, such as fly: add feet, or grant land speed", ("add", "grant"), "word"),
    "natural-attack": Target("A natural weapon: its dice at Medium size, and how many", ("set",), "word"),
    "secondary-attack": Target("A natural weapon at -5, with half Strength", ("set",), "word"),
    "uses": Target("Uses of a feature or feat", qualifier="power"),
    "power": Target("The number in a feature's or feat's detail", qualifier="power"),
    "dc": Target("Save DC of a feature or feat", qualifier="power"),
    "companion-level": Target("Level that a companion's powers follow", ("add",), "companion"),
    "condition": Target("A condition that an item lays on its user, by this amount", ("add",), "condition"),
    "daily": Target("An item's uses a day of a power that is only counted", ("add",), "word"),
    "daily-switch": Target("An item's uses a day that switch a condition on", ("add",), "condition"),
    "daily-recall": Target(
        "Cast spells that an item recalls each day; without a level, each is of another",
        ("add",),
        "spell-level",
        optional=True,
    ),
    "highest-level": Target("The highest spell level that an item's daily power reaches", ("add",)),
    "built-in": Target("An attack with a weapon that needs no hand", GRANT, "built-in"),
    "feat": Target("A feat: its key, or key:choice", GRANT, "feat"),
    "feature": Target("A feature", GRANT, "feature"),
    "own-steps": Target("The class's effects, not the feature's, say how its number grows", GRANT, "feature"),
    "proficiency": Target("Proficiency with a group, or with one weapon", GRANT, "proficiency"),
    "familiarity": Target("An exotic weapon counts as martial", GRANT, "weapon"),
    "class-skill": Target("A skill, or a family, is a class skill", GRANT, "skill"),
    "immunity": Target("An immunity", GRANT, "word"),
    "suppresses": Target("Conditions with this key or descriptor do nothing", GRANT, "word"),
    "softens": Target("A condition counts as the milder one that it replaces", GRANT, "condition"),
    "type": Target("A creature type in place of humanoid", GRANT, "word"),
    "language": Target("A language", GRANT, "language"),
    "specialty": Target("A specialty school, with a slot at each spell level", GRANT, "school"),
    "prohibited": Target("A prohibited school", GRANT, "school"),
    "spontaneous": Target("Prepared spells convert to those whose key starts with this", GRANT, "word"),
    "wild-shape": Target("Wild shapes of a size", GRANT, "size"),
    "summoned": Target("Creatures that its spells summon arrive with a condition", GRANT, "condition"),
    "special-check": Target("A combat action's number, or a skill's task", qualifier="check"),
    "weapon-check": Target("A combat action's roll, when made with this weapon", qualifier="check"),
    "unprovoked": Target("A combat action does not provoke its target", GRANT, "action"),
    "made-for": Target("This weapon serves for an unarmed action, without provoking", GRANT, "action"),
    "move-action": Target("A combat action takes only a move action", GRANT, "action"),
    "free-action": Target("A combat action takes only a free action", GRANT, "action"),
    "bars-action": Target("Rules out a combat action", GRANT, "action"),
    "bars-skill": Target("Rules out a skill, a family, or an ability's skills", GRANT, "skill-or-ability"),
    "spares-skill": Target("A skill that this rule does not rule out after all", GRANT, "skill"),
    "bars-attack": Target("Rules out all attacks, or those of one kind", GRANT, "attack", optional=True),
    "spares-attack": Target("Attacks that this rule does not rule out after all", GRANT, "attack"),
    **USE_TARGETS,
    "flag": Target("A mechanic with a shape of its own", GRANT, "flag"),
}

# Endings of the targets that change only the item that has the effect.
THIS_ITEM = (":this", ":this-thrown")
# Qualifiers of attacks, beside any weapon's key and any weapon trait (bow, sling, unarmed, monk).
ATTACK_TAGS = {
    "this": "the item that has the effect",
    "this-thrown": "the item that has the effect, when it is thrown",
    "melee": "melee attacks",
    "ranged": "ranged attacks, thrown ones included",
    "thrown": "thrown attacks",
    "natural": "natural weapons",
    "grapple": "grapple checks",
    "light": "melee attacks with a light weapon",
    "one-handed": "melee attacks with a one-handed weapon in one hand, or a double weapon used as two",
    "two-handed": "melee attacks with a weapon, not a light one, in two hands",
    "thrusting": "melee attacks with a light or one-handed piercing weapon",
    "main-hand": "attacks with the weapon in the main hand, or unarmed if there is none",
    "off-hand": "off-hand attacks",
}

FLAGS = {
    "finesse": "Dexterity to hit with light and finesse weapons",
    "two-weapon": "Smaller penalties for fighting with two weapons",
    "many-armed": "No penalty at all for fighting with several weapons",
    "two-main-hands": "The off hand attacks as often and as hard as the main one",
    "oversized-weapons": "No penalty for a weapon made for a wielder one size larger",
    "multiattack": "Secondary natural attacks take only -2",
    "strikes-again": "The first natural attack is made once more, at -5",
    "incorporeal": "No body: Charisma deflects blows, by at least +1",
    "force-armor": "This armor or shield bonus is of force, so it counts against an incorporeal touch",
    "unliving": "Negative energy heals it, and healing spells harm it",
    "swarming": "Takes half again as much from an area, and no spell can single it out",
    "no-grapple": "Neither grapples nor is grappled",
    "destroyed-at-zero": "Destroyed at 0 hit points, and never dying",
    "escapes-at-zero": "Only disabled at 0 hit points, past further damage and fast healing",
    "flurry": "Flurry of blows",
    "enchants-arms": "Can put an enhancement bonus on weapons, armor and shields",
    "lethal-unarmed": "Unarmed strikes deal lethal damage",
    "trained-stunning": "Stunning attacks follow class level",
    "full-base-attack": "Base attack rises to character level",
    "evasion": "No damage on a successful Reflex save for half",
    "improved-evasion": "Half damage on a failed Reflex save for half",
    "uncanny-dodge": "Keeps Dexterity and dodge bonuses when flat-footed",
    "steady-speed": "Armor and load do not reduce speed",
    "no-metal-armor": "Metal armor or a metal shield stops the class's spells and supernatural powers",
    "light-armor-casting": "No spell failure from light armor",
    "domain-slots": "A domain slot at each spell level from 1st",
    "aligned-spells": "No spells of an opposed alignment",
    "negative-energy": "Channels negative energy",
    "illiterate": "Cannot read or write",
    "no-dex": "Loses Dexterity and dodge bonuses to AC",
    "helpless": "Helpless: Dexterity counts as 0, and no actions",
    "staggered": "Staggered: one move or standard action a turn",
    "disabled": "Disabled: one move or standard action a turn",
    "unconscious": "Unconscious, and so helpless",
    "dying": "Dying, and so unconscious",
    "stable": "Stable below 0 hit points, and so unconscious",
    "dead": "Dead",
    "destroyed": "Destroyed, and so dead",
    "hard-to-kill": "Disabled, not dying, at -1 to -9 hit points",
    "no-actions": "Can take no actions",
    "no-attacks": "Cannot attack",
    "no-full-attack": "Cannot make a full attack",
    "no-full-round": "Cannot take full-round actions, such as a full attack or a run",
    "no-standard": "Can take only a move action",
    "no-armor": "Worn armor, a held shield and natural armor add nothing to AC",
    "no-shield": "A held shield adds nothing to AC",
    "one-weapon": "Cannot fight with two weapons at once",
    "quick-reflexes": "Makes attacks of opportunity while flat-footed",
    "no-moving": "Cannot move",
    "no-strength": "Strength counts as 0, except for what is carried",
    "no-run": "Cannot run",
    "no-casting": "Cannot cast spells",
    "casts-in-shape": "Can cast spells in a wild shape",
    "guards-in-shape": "This armor or shield keeps its bonus in a wild shape",
    "form": "This switch is one of a creature's forms, so it ends any other",
    "ticked": "This tactic can be ticked for one roll",
    "one-attack": "This switch ends after the first attack, save or check that it changes",
    "absorbs": "Its amount is the damage that its immunity or damage reduction can still stop",
    "garbles": "Spells with words fail 20% of the time",
    "heightens": "The spell levels that this metamagic feat adds also raise the save DC",
    "empowers": "This metamagic feat adds half to each number that a spell rolls",
    "maximizes": "This metamagic feat makes a spell's dice come up highest",
    "extends": "This metamagic feat doubles a spell's time",
    "maximizes-healing": "Spells of the healing subschool are maximized",
    "maximizes-negative": "Spells that deal negative energy or negative levels are maximized",
    "extends-summoning": "Summoning spells last twice as long",
    "stills": "This metamagic feat frees a spell from gestures",
    "silences": "This metamagic feat frees a spell from words",
    "one-spell": "This switch is metamagic for the next spell of a level up to its amount, and then ends",
}

# The flags that come with another.
IMPLIED_FLAGS = {
    "destroyed": ("dead",),
    "dead": ("helpless",),
    "dying": ("unconscious",),
    "stable": ("unconscious",),
    "unconscious": ("helpless",),
    "helpless": ("no-dex", "no-actions"),
    "disabled": ("no-full-round",),
    "staggered": ("no-full-round",),
    "no-actions": ("no-attacks", "no-casting", "no-moving"),
    "no-attacks": ("no-full-attack",),
    "no-full-round": ("no-full-attack", "no-run"),
    "no-standard": ("no-full-round",),
    "no-armor": ("no-shield",),
    "no-moving": ("no-run",),
}

# The flags that are states, the worst first, and what each means at the table.
GONE = frozenset({"dead", "destroyed"})  # the states that no healing ends
STATES = {
    "destroyed": "It had no life to lose slowly, and healing does not bring it back.",
    "dead": "Only magic that raises the dead helps.",
    "dying": "Each round: a 10% chance to become stable, or else lose 1 hit point. Death comes at -10.",
    "stable": "Below 0 hit points, but losing no more.",
    "unconscious": "Knocked out.",
    "helpless": "Dexterity counts as 0, melee attackers gain +4, and a coup de grace is possible.",
    "disabled": "One move or standard action a turn, at half speed. A standard action costs 1 hit point.",
    "staggered": "One move or standard action a turn.",
}

# What a state can forbid: the flag that does, and what to call it.
ACTIONS = {
    "act": ("no-actions", "actions"),
    "attack": ("no-attacks", "attacks"),
    "full-attack": ("no-full-attack", "full attack"),
    "cast": ("no-casting", "spells"),
    "move": ("no-moving", "moving"),
    "run": ("no-run", "running"),
    "charge": ("no-run", "charging"),
}

# Also `active:<condition>`, `flag:<flag>`, `race:<race>`, `class:<class>` and `size:<its usual size>`.
# A leading ! negates a tag.
TAGS = {
    "armored": "wearing any armor",
    "light-armor": "wearing light armor",
    "medium-armor": "wearing medium armor",
    "heavy-armor": "wearing heavy armor",
    "shield": "using a shield",
    "encumbered": "carrying a medium or heavy load",
    "heavy-load": "carrying a heavy load",
    "two-weapons": "fighting with two weapons",
    "melee-weapon": "wielding a melee weapon",
    "thrusting": "wielding a light or one-handed piercing weapon",
    "good": "good",
    "evil": "evil",
    "lawful": "lawful",
    "chaotic": "chaotic",
    "arcane": "an arcane caster",
    "multiclass": "of more than one class",
}


def acts_on_use(target: str) -> bool:
    """It does nothing until Use is tapped, so its item need not be one that can be worn."""
    return target.startswith(("daily", "highest-level"))

"""The closed lists of words that rule rows use."""

from inventory.goods.words import SIZES

ABILITIES = ("str", "dex", "con", "int", "wis", "cha")
ABILITY_NAMES = {
    "str": "Strength",
    "dex": "Dexterity",
    "con": "Constitution",
    "int": "Intelligence",
    "wis": "Wisdom",
    "cha": "Charisma",
}
SAVES = {"fort": "con", "ref": "dex", "will": "wis"}
GENDERS = ("male", "female")
ALIGNMENTS = {
    "lg": "Lawful good",
    "ng": "Neutral good",
    "cg": "Chaotic good",
    "ln": "Lawful neutral",
    "n": "Neutral",
    "cn": "Chaotic neutral",
    "le": "Lawful evil",
    "ne": "Neutral evil",
    "ce": "Chaotic evil",
}
OPPOSED = {"lawful": "chaotic", "chaotic": "lawful", "good": "evil", "evil": "good"}
SCHOOLS = (
    "abjuration", "conjuration", "divination", "enchantment",
    "evocation", "illusion", "necromancy", "transmutation",
)  # fmt: skip
SPELL_ROLES = ("attack", "control", "summon", "defense", "buff", "healing", "utility")
CREATURE_SIZES = SIZES
PROFICIENCIES = (
    "simple",
    "martial",
    "light-armor",
    "medium-armor",
    "heavy-armor",
    "shields",
    "tower-shields",
)
FEAT_CATEGORIES = ("fighter", "item-creation", "metamagic", "monster")
# These name something that only some creatures have.
CREATURE_CHOICES = ("natural-weapon", "special-attack", "spell-like")
FEAT_CHOICES = ("weapon", "martial-weapon", "exotic-weapon", "crossbow", "skill", "school", *CREATURE_CHOICES)
OPTION_SOURCES = ("features", "weapons", "languages", "skills", "companions", "spells", "classes")
CLASS_KINDS = {"base": "Base", "npc": "NPC", "prestige": "Prestige", "racial": "Racial Hit Dice"}
ADVANCES = {
    "any": "One spellcasting class",
    "arcane": "One arcane class",
    "divine": "One divine class",
    "both": "One arcane class and one divine class",
}
WAYS_OF_CASTING = ("", "arcane", "divine", "arcane-spontaneous")
COMPANION_KINDS = ("familiar", "animal", "mount", "servant", "undead", "shadow", "cohort")
MAX_LEVEL = 20
MAX_HIT_DICE = 100  # racial ones, beside class levels

PREREQUISITES = {
    "ability": "An ability score (subject: str to cha) of at least the minimum",
    "base-attack": "A base attack bonus of at least the minimum",
    "character-level": "A character level of at least the minimum",
    "class-level": "At least the minimum level in a class (subject: its key)",
    "caster-level": "A caster level of at least the minimum (subject: empty, arcane or divine)",
    "skill-ranks": "At least the minimum ranks in a skill (subject: its key or family)",
    "feat": "A feat (subject: its key, or key:choice, or key:{choice} for the same choice)",
    "feature": "A racial trait or class feature (subject: its key)",
    "proficiency": "A proficiency (subject: such as light-armor, or {choice} for the chosen weapon)",
    "alignment": "An alignment (subject: good, evil, lawful or chaotic; ! in front for its absence)",
    "race": "A race (subject: its key)",
    "creature-type": "A creature type (subject: such as humanoid; ! in front for any other)",
    "size": "A size, or any larger (subject: such as large)",
    "movement": "A speed of its own (subject: fly, swim, climb or burrow)",
    "natural-attacks": "At least the minimum number of natural attacks",
    "natural-armor": "Natural armor of its own",
    "hands": "At least the minimum number of hands",
    "language": "A language (subject: its key)",
    "feat-category": "Feats of a category (subject: fighter, item-creation or metamagic)",
    "power": "A feature whose number is at least the minimum, such as sneak attack dice (subject: its key)",
    "spell-level": "Spells of the minimum level (subject: empty, arcane, divine or arcane-spontaneous)",
    "spell": "Able to cast a spell (subject: its key)",
    "school-spells": "Able to cast spells of a school, of at least the minimum level (subject: the school)",
    "spell-schools": "Able to cast spells of at least the minimum level from different schools",
    "story": "Something in the story, ticked off on the level-up page (subject: a sentence)",
}


def modifier(score: int) -> int:
    return (score - 10) // 2


def alignment_tags(alignment: str) -> set[str]:
    letters = {"l": "lawful", "c": "chaotic", "g": "good", "e": "evil"}
    return {letters[letter] for letter in alignment if letter in letters}


# Attacks that a weapon feat can name, and that everyone is proficient with.
WEAPONLESS = {"grapple": "Grapple", "ray": "Ray"}

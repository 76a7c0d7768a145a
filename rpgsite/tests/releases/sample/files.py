"""Character files that the sample site imports. Between them they fill every field."""

from inventory.models import ItemType

START = {
    "format": "rpgsite-character",
    "version": 1,
    "gender": "male",
    "base_scores": {"str": 16, "dex": 12, "con": 14, "int": 15, "wis": 14, "cha": 13},
}

WIZARD = START | {
    "name": "Zoë 雪", "race": "elf", "alignment": "cg", "seed": 7, "plan": "blaster", "budget_cp": 12000,
    "appearance": {"age": 130, "height_in": 64, "weight_lb": 105, "eyes": "Gray", "hair": "Auburn"},
    "description": "A <tall> hat.", "notes": "Owes 5 gp.\nAnd a favor.",
    "levels": [
        {"class": "wizard", "hit_die": 4, "skill_points": {"concentration": 4, "bog-lore": 3},
         "feats": [{"feat": "silent-spell"}, {"feat": "owl-eyes", "choice": "night", "slot": "race"}],
         "choices": {"familiar": ["bat"], "languages": ["draconic", "marsh-cant"]}},
        {"class": "wizard", "hit_die": 3},
        {"class": "wizard", "hit_die": 2, "feats": [{"feat": "weapon-focus", "choice": "longsword"}]},
        {"class": "barbarian", "hit_die": 9, "ability_increase": "int"},
        {"class": "sorcerer", "hit_die": 1},
    ],
    "spells": {
        "wizard": {"known": ["light", "magic-missile", "bog-light", "owl-call"],
                   "prepared": ["light", "bog-light", "magic-missile"],
                   "metamagic": [{"index": 2, "feats": ["silent-spell"]}]},
        "sorcerer": {"known": ["daze", "shield"]},
    },
    "purse": {"pp": 1, "gp": 580, "sp": 3, "cp": 9}, "coins_weigh": False,
    "items": [
        {"type": "dagger", "name": "Sting", "inside": 1, "hp": 1, "size": "small", "notes": "From\na well"},
        {"type": "backpack", "name": "Backpack", "generated": True},
        {"type": "longsword", "name": "Blade", "slot": "main-hand", "two_handed": True, "enhancement": 1,
         "masterwork": True, "material": "cold-iron", "abilities": ["flaming"]},
        {"type": "quarterstaff", "name": "Staff",
         "other_end": {"masterwork": True, "enhancement": 2, "abilities": ["frost"]}},
        {"type": "longbow-composite", "name": "Bow", "strength_rating": 2},
        {"type": "arrows", "name": "Arrows", "quantity": 12},
        {"type": "potion", "name": "Red flask", "spell": "cure-light-wounds", "quantity": 3},
        {"type": "wand", "name": "Twig", "spell": "magic-missile", "caster_level": 5, "charges": 12},
        {"type": "scroll", "name": "Owl scroll", "spell": "owl-call", "spell_level": 2, "caster_level": 3,
         "component_cost_cp": 500},
        {"type": "custom-weapon", "name": "Ladle", "attack": 3, "damage": "1d4", "price_cp": 70,
         "weight_lb": 1.5, "max_hp": 7, "hp": 0},
        {"type": "custom-helmet", "name": "Pot", "slot": "helmet", "defense": 2},
        {"type": "custom-chestpiece", "name": "Barrel", "defense": 3},
        {"type": "custom", "name": "Odd key"},
        {"type": "owl-cloak", "name": "Owl cloak", "slot": "shoulders", "hp": 25},
    ],
    "play": {
        "damage": 3, "temporary_hp": 2, "nonlethal": 1, "xp": 11500, "ability_damage": {"str": 2},
        "active": {"shaken": 0, "rage": 0, "shield-of-faith": 6}, "uses_spent": {"rage": 1},
        "modifiers": [{"name": "High ground", "target": "attack", "type": "untyped", "value": 1}],
        "prepared_cast": {"wizard": [1]}, "slots_spent": {"sorcerer": [1, 1]},
    },
}  # fmt: skip

ORC_WARRIOR = START | {
    "name": "Gorza", "race": "orc", "purse": {"gp": 900},
    "levels": [
        {"class": "warrior", "hit_die": 12, "skill_points": {"bog-lore": 4},
         "feats": [{"feat": "marsh-born"}]},
        {"class": "warrior", "hit_die": 7},
        {"class": "warrior", "hit_die": 11, "feats": [{"feat": "multiattack"}]},
    ],
    "items": [
        {"type": "reed-cloak", "slot": "shoulders"},
        {"type": "battleaxe", "name": "Eelsplitter", "slot": "main-hand", "material": "bog-iron"},
        {"type": "torch", "name": "Torch", "quantity": 5},
    ],
    "play": {"damage": 9, "active": {"mired": 0}, "uses_spent": {"war-cry": 2}},
}  # fmt: skip

DRUID = START | {
    "name": "Sedge", "race": "gnome", "alignment": "n",
    "levels": [
        {"class": "druid", "hit_die": 8, "choices": {"animal-companion": ["fen-hound"]}},
        *[{"class": "druid", "hit_die": 5}] * 5,
    ],
    "spells": {"druid": {"prepared": ["bog-light", "entangle"]}},
    "play": {"shape": "wolf"},
}  # fmt: skip


def collector():
    """Has an item of every kind, less those that need a spell or numbers of their own."""
    plain = ItemType.objects.exclude(kind__in=["potion", "scroll", "wand", "custom"])
    lightest = dict(plain.order_by("-weight_lb", "key").values_list("kind", "key"))
    items = [{"type": key} for key in lightest.values()]
    return START | {
        "name": "Magpie",
        "race": "dwarf",
        "levels": [{"class": "rogue", "hit_die": 6}],
        "items": items,
    }

"""The sample site's own rules, and its changes to shipped ones."""

import csv
from io import StringIO

from django.conf import settings
from django.core.management import call_command

from characters.models import Effect, Language

# By table, in an order in which each names only what is there already. Several of the keys are the SRD's,
# so that they collide with rules that later releases ship.
RULES = {
    "languages": [{"key": "marsh-cant", "name": "Marsh cant"}],
    "skills": [{"key": "bog-lore", "name": "Bog lore", "ability": "wis"}],
    "feats": [
        {"key": "marsh-born", "name": "Marsh born", "effects": "skill:swim +3",
         "prerequisites": "ability con 11"},
        {"key": "multiattack", "name": "Multiattack (house)", "effects": "attack +1"},
        {"key": "toughness", "effects": "hp +5"},
    ],
    "features": [{"key": "war-cry", "name": "War cry", "summary": "Loud.", "effects": "uses:{self} +3"}],
    "classes": [
        {"key": "warrior", "name": "Warrior of the fens", "hit_die": 12, "skill_points": 4,
         "attack_progression": "good", "fort_progression": "good", "will_progression": "good",
         "proficiencies": "simple, martial, light-armor", "class_skills": "bog-lore, swim, survival",
         "weapons": "whip", "levels": "3: will 5", "features": "1: war-cry; 4: evasion",
         "effects": "initiative +2"},
        {"key": "hedge-witch", "name": "Hedge witch", "hit_die": 6, "class_skills": "heal, concentration",
         "casting": "prepared", "magic": "divine", "casting_ability": "wis", "spell_list": "druid",
         "spell_slots": "druid"},
    ],
    "races": [
        {"key": "orc", "name": "Fen orc", "summary": "Grüne Haut; “tall” and\nproud.", "speed": 40,
         "str_adjustment": 2, "wis_adjustment": 2, "favored_class": "warrior", "traits": "war-cry",
         "languages": "common, marsh-cant",
         "effects": 'ac +1 natural; note saves +2 racial "against disease"'},
        {"key": "stoneborn", "name": "Stoneborn", "size": "large", "traits": "darkvision"},
        {"key": "dwarf", "speed": 25, "languages": "common, marsh-cant"},
    ],
    "creatures": [
        {"key": "fen-hound", "name": "Fen hound", "hit_dice": 3, "hp": 19, "strength": 15, "natural_armor": 3,
         "speed": 40, "other_speeds": "swim 20 ft.", "senses": "scent", "skills": "Listen +5, Swim +10",
         "feats": "track", "companion_from": 1, "attacks": "bite: damage 1d8, strength_percent 150",
         "effects": "fort +1"},
        {"key": "worg", "name": "Tame worg", "hit_dice": 2, "hp": 11, "attacks": "claw: count 2, damage 1d4"},
    ],
    "spells": [
        {"key": "bog-light", "name": "Bog light", "summary": "=A pale flame.", "school": "evocation",
         "components": "V, S", "range": "Close", "duration": "1 min./level", "saving_throw": "Will negates",
         "material_cost": "5 gp", "levels": "druid 1; sorcerer 1; wizard 1"},
        {"key": "magic-missile", "range": "100 ft."},
    ],
    "conditions": [{"key": "mired", "name": "Mired", "kind": "condition", "effects": "ac -2; speed 50%"}],
    "materials": [{"key": "bog-iron", "name": "Bog iron"}],
    "items": [
        {"key": "reed-cloak", "name": "Reed cloak", "kind": "wondrous", "worn_at": "shoulders",
         "magic": "yes", "price": "1,500 gp", "weight_lb": 1.5,
         "effects": "fort +3 luck; skill:hide +5 competence"},
        {"key": "longsword", "price": "18 gp"},
    ],
    "merchant-kinds": [{"key": "eel-monger", "name": "Eel monger", "sells": "food, gear"}],
}  # fmt: skip


def add_homebrew():
    path = settings.DATA_DIR / "homebrew.csv"
    for table, rows in RULES.items():
        # A file for each row, since an empty cell would clear its field.
        for row in rows:
            with path.open("w", encoding="utf-8", newline="") as file:
                csv.writer(file).writerows([row.keys(), row.values()])
            call_command("rules", "import", table, str(path), stdout=StringIO())
    Language.objects.filter(key="aquan").update(retired=True)
    Effect.objects.filter(feat="alertness", target="skill:spot").get().delete()

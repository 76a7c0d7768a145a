"""One personal rule of each kind, and a character that has them all."""

from characters.formats.personal_rules import make_rule
from characters.tests.sample_files import minimal

RACE = make_rule(
    "race", "Mothfolk", salt="test", size="small", speed=20, dex_adjustment=2, languages=["common"],
    effects=[{"target": "skill:listen", "amount": 2, "bonus_type": "racial"}],
)  # fmt: skip
CLASS = make_rule(
    "class", "Lamplighter", salt="test", hit_die=10, attack_progression="good", will_progression="good",
    class_skills=["hide"], proficiencies=["simple"], spell_slots="cleric",
)  # fmt: skip
FEAT = make_rule("feat", "Quiet Step", salt="test", effects=[{"target": "initiative", "amount": 3}])
SPELL = make_rule(
    "spell", "Wick Ward", salt="test", levels={CLASS.key: 1}, school="abjuration", time_per_level=1,
    effects=[{"target": "ac", "amount": 2, "bonus_type": "luck"}],
)  # fmt: skip
ITEM = make_rule(
    "item", "Snuffer", salt="test", kind="weapon", damage="2d4", price_cp=1200, weight_lb=4,
    summary="A cone on a pole.", effects=[{"target": "will", "amount": 1}],
)  # fmt: skip
RULES = (RACE, CLASS, FEAT, SPELL, ITEM)


def lamplighter(**changes):
    """A character file. Every base score is 12."""
    fields = {
        "version": 2,
        "race": RACE.key,
        "base_scores": dict.fromkeys(("str", "dex", "con", "int", "wis", "cha"), 12),
        "levels": [
            {"class": CLASS.key, "hit_die": 10, "feats": [{"feat": FEAT.key}]},
            {"class": CLASS.key, "hit_die": 4},
        ],
        "spells": {CLASS.key: {"prepared": [SPELL.key]}},
        "items": [{"type": ITEM.key, "slot": "main-hand"}],
        "personal": [rule.values for rule in RULES],
    }
    return minimal(**fields | changes)

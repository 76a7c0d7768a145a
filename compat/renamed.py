"""Released names that their module lacks today.

By the module's current path: each old name, and where its successor or its wrapper is.
"""

RENAMED: dict[str, dict[str, str]] = {
    "characters.npcs.drawing": {"T": "characters.generator.chance:T", "draw_cast": "compat.npcs:draw_cast"},
    "characters.npcs.forms": {"Cast": "compat.npcs:Cast", "CastForm": "compat.npcs:CastForm"},
    "characters.npcs.sentence": {
        "EXAMPLE": "characters.npcs.terms:EXAMPLE",
        "CLASS_AND_LEVEL": "compat.npcs:CLASS_AND_LEVEL",
        "COUNTS": "compat.npcs:COUNTS",
        "FILLER": "compat.npcs:FILLER",
        "GENDER_WORDS": "compat.npcs:GENDER_WORDS",
        "LEVELS": "compat.npcs:LEVELS",
        "MARKS": "compat.npcs:MARKS",
        "NUMBERS": "compat.npcs:NUMBERS",
        "PLURAL": "compat.npcs:PLURAL",
        "RANGE": "compat.npcs:RANGE",
        "WEALTH": "compat.npcs:WEALTH",
        "WORD": "compat.npcs:WORD",
        "read_sentence": "compat.npcs:read_sentence",
    },
    "characters.parties.treasure": {
        "DEEPEST": "characters.generator.hoards:DEEPEST",
        "MOST_ROLLS": "characters.generator.hoards:MOST_ROLLS",
    },
    "characters.npcs.views.group": {"cast_page": "characters.npcs.views.group:group_page"},
    "characters.rules.book.rule_links": {"Mention": "characters.rules.book.rule_links:RuleLink"},
    "inventory.ruletables.spreadsheets.text_files": {
        "MARKS": "compat.spreadsheets:MARKS",
        "decode": "compat.spreadsheets:decode",
    },
    "characters.rules.playing.rolls": {
        "roll": "compat.rolls:roll",
        "attack_key": "characters.rules.playing.attacking:attack_key",
    },
    "characters.rules.playing.play": {
        name: f"characters.rules.playing.shapes:{name}" for name in ("shapes", "take_shape", "end_shape")
    },
    "characters.rules.numbers.powers": {"other_speeds": "compat.rules:other_speeds"},
    "characters.formats.stat_block": {
        "TWO_WEAPONS": "compat.rules:TWO_WEAPONS",
        "SPACE_AND_REACH": "compat.rules:SPACE_AND_REACH",
        "LONG_BODY_REACH": "compat.rules:LONG_BODY_REACH",
    },
    "characters.sheet.views.play": {"STEPS": "compat.play_steps:STEPS", "Step": "compat.play_steps:Step"},
    "inventory.templatetags.row_tags": {"row_values": "compat.rows:row_values"},
    "inventory.forms": {
        "CREATED_KINDS": "inventory.forms.items:CREATED_KINDS",
        "MOST_CHECKBOXES_A_FAMILY": "inventory.forms.items:MOST_CHECKBOXES_A_FAMILY",
        "FAMILY": "inventory.forms.items:FAMILY",
        "cleaned": "inventory.forms.items:cleaned",
        "NameField": "inventory.forms.items:NameField",
        "CountField": "inventory.forms.items:CountField",
        "CoinsField": "inventory.forms.items:CoinsField",
        "QuantityForm": "inventory.forms.items:QuantityForm",
        "DamageForm": "inventory.forms.items:DamageForm",
        "QuoteForm": "inventory.forms.items:QuoteForm",
        "NameForm": "inventory.forms.items:NameForm",
        "NotesForm": "inventory.forms.items:NotesForm",
        "StowForm": "inventory.forms.items:StowForm",
        "GemsForm": "inventory.forms.items:GemsForm",
        "CoinsForm": "inventory.forms.items:CoinsForm",
        "CreateForm": "inventory.forms.items:CreateForm",
        "CatalogueItemForm": "inventory.forms.items:CatalogueItemForm",
    },
}

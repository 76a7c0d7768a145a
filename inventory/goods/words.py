"""The closed lists of words that item rows use."""

LONGEST_NOTES = 10_000

SIZES = ("fine", "diminutive", "tiny", "small", "medium", "large", "huge", "gargantuan", "colossal")

SLOTS = (
    "main-hand", "off-hand", "helmet", "chestpiece", "eyes", "neck", "shoulders",
    "vest", "waist", "arms", "hands", "ring-1", "ring-2", "feet",
)  # fmt: skip
SLOTLESS = "slotless"

# Where a type of item goes. "held" is either hand and "ring" either finger; shields say "off-hand".
WORN_AT = (
    "held", "off-hand", "helmet", "chestpiece", "eyes", "neck", "shoulders",
    "vest", "waist", "arms", "hands", "ring", "feet", SLOTLESS,
)  # fmt: skip

KINDS = (
    "weapon", "ammunition", "armor", "shield", "helmet", "gear", "tool", "substance", "clothing",
    "food", "mount", "transport", "trade-good", "gem", "art", "potion", "scroll", "wand",
    "ring", "rod", "staff", "wondrous", "custom",
)  # fmt: skip

# Kinds that are made to a size, and can be masterwork, of a special material or enchanted.
ARMS = frozenset({"weapon", "ammunition", "armor", "shield"})
SPELL_ITEMS = frozenset({"potion", "scroll", "wand"})
NAMED_BY_KIND = frozenset({*SPELL_ITEMS, "ring", "rod", "staff"})  # while they are unidentified
SOLD_AT_FULL_VALUE = frozenset({"gem", "trade-good"})

# The types behind items that users create. Their numbers hold at any size.
CREATED_TYPES = frozenset({"custom", "custom-weapon", "custom-helmet", "custom-chestpiece"})

WEAPON_GROUPS = ("simple", "martial", "exotic")
EFFORTS = ("light", "one-handed", "two-handed")
ARMOR_CATEGORIES = ("light", "medium", "heavy")
SHIELD_CATEGORIES = ("buckler", "shield", "tower")
CATEGORIES_BY_KIND = {"armor": ARMOR_CATEGORIES, "shield": SHIELD_CATEGORIES}
WORN_BY_KIND = {"armor": "chestpiece", "shield": "off-hand", "helmet": "helmet", "ring": "ring"}
SUBSTANCES = ("metal", "wood", "other")

WEAPON_TRAITS = {
    "ranged": "not for melee",
    "thrown": "can be thrown, adding Strength to damage",
    "projectile": "fires ammunition",
    "bow": "a Strength penalty applies to damage",
    "sling": "Strength applies to damage",
    "crossbow": "no Strength to damage",
    "reach": "strikes 10 feet away",
    "double": "has two ends",
    "finesse": "can use Dexterity to hit though it is not light",
    "monk": "can be used in a flurry",
    "nonlethal": "deals nonlethal damage",
    "unarmed": "counts as an unarmed attack",
    "built-in": "is part of something else, which grants it",
    "touch": "hits with a touch attack",
    "martial-in-two-hands": "exotic in one hand, martial in two",
    "no-two-handed-bonus": "gains no extra Strength from a second hand",
    "stacks-as-ammunition": "is priced and enchanted like ammunition",
}

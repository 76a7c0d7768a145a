"""Who may use each route. A route that is not listed here fails the tests.

A rule gives, for each thing that the route is tried on (`Scene.places`), the visitors who get through.
The owner and the member play in the game master's party. Everyone else must be refused.
"""

from rpgsite.tests.sitewide.scene import (
    ANONYMOUS,
    FORMER_MEMBER,
    GAME_MASTER,
    GUEST,
    MEMBER,
    OWNER,
    READER,
    STRANGER,
)

ACCOUNTS = {OWNER, READER, GAME_MASTER, MEMBER, FORMER_MEMBER, STRANGER}
EVERYONE = ACCOUNTS | {GUEST, ANONYMOUS}
AT_THE_TABLE = {GAME_MASTER, OWNER, MEMBER}
NOBODY = set()

PUBLIC = {"site": EVERYONE}
READ_A_CHARACTER = {"character": {OWNER, GAME_MASTER}, "npc": {GAME_MASTER}, "deleted": NOBODY}
EDIT_A_CHARACTER = {"character": {OWNER}, "npc": {GAME_MASTER}, "deleted": NOBODY}
RUN_THE_PARTY = {"party": {GAME_MASTER}}
_GAME_MASTERS_OWN = {place: {GAME_MASTER} for place in ("npc_pack", "stash", "closed_stash", "merchant")}
MANAGE_AN_INVENTORY = _GAME_MASTERS_OWN | {"pack": {OWNER}}
AWARD_TO_AN_INVENTORY = _GAME_MASTERS_OWN | {"pack": {OWNER, GAME_MASTER}}
LOOK_AT_AN_INVENTORY = AWARD_TO_AN_INVENTORY | {"stash": AT_THE_TABLE}

# The namespace, the names of its routes, and their rule.
TABLE = [
    ("", "healthz favicon", PUBLIC),
    ("reference", "index list detail", PUBLIC),
    ("accounts", "account sign-up sign-in sign-out reset", PUBLIC),
    ("accounts", "download delete", {"site": ACCOUNTS | {GUEST}}),
    ("accounts", "email password", {"site": ACCOUNTS}),
    ("accounts", "reset-confirm", {"reset_link": EVERYONE}),
    ("accounts", "first-admin", {"dead_link": NOBODY}),
    ("characters", "create list import spell save_monster", PUBLIC),
    ("characters", "sheet export foundry stat_block print log", READ_A_CHARACTER),
    ("characters:shared", "sheet export foundry stat_block print", {"link": EVERYONE, "dead_link": NOBODY}),
    ("characters", "rules rule", READ_A_CHARACTER),
    ("characters:shared", "rules rule", {"link": EVERYONE, "dead_link": NOBODY}),
    ("characters", "search portrait", READ_A_CHARACTER),
    ("characters:shared", "search portrait", {"link": EVERYONE, "dead_link": NOBODY}),
    ("characters", "personal", READ_A_CHARACTER),
    ("characters:shared", "personal", {"link": EVERYONE, "dead_link": NOBODY}),
    ("characters", "edit_personal act_on_personal", EDIT_A_CHARACTER),
    ("characters", "change_portrait", EDIT_A_CHARACTER),
    ("characters", "roll play share duplicate", EDIT_A_CHARACTER),
    ("characters", "edit edit_details edit_scores edit_level edit_spells prepare", EDIT_A_CHARACTER),
    ("characters", "workshop workshop_upgrade workshop_magic workshop_magic_item", EDIT_A_CHARACTER),
    (
        "characters",
        "workshop_craft workshop_craft_item workshop_spellbook workshop_services",
        EDIT_A_CHARACTER,
    ),
    ("characters", "buy_upgrade enchant make_magic ask_for_xp craft copy_spell", EDIT_A_CHARACTER),
    ("characters", "pay_service workshop_undo", EDIT_A_CHARACTER),
    ("characters", "edit_skills", EDIT_A_CHARACTER),
    ("characters", "train_companion open_companion", EDIT_A_CHARACTER),
    ("characters", "build", PUBLIC),
    ("characters", "build_step discard_draft", {"draft": {OWNER}}),
    ("characters", "level_up take_back reroll edit_variants edit_templates", EDIT_A_CHARACTER),
    ("characters", "delete restore erase", EDIT_A_CHARACTER | {"deleted": {OWNER}}),
    ("inventory", "page item item-list item-list-text history", LOOK_AT_AN_INVENTORY),
    # Each undoes only their own deeds.
    ("inventory", "undo", LOOK_AT_AN_INVENTORY),
    ("inventory", "find-loot add-loot", AWARD_TO_AN_INVENTORY),
    ("inventory", "take many", MANAGE_AN_INVENTORY | {"stash": AT_THE_TABLE}),
    # A wish is for a character of one's own.
    ("inventory", "want", {"stash": {OWNER, MEMBER}, "pack": {OWNER}}),
    ("inventory", "reveal", _GAME_MASTERS_OWN | {"pack": {GAME_MASTER}}),
    ("inventory", "create remove-by-name sort repair-all", MANAGE_AN_INVENTORY),
    ("inventory", "coins change-up buy-gems coin-weight", MANAGE_AN_INVENTORY),
    ("inventory", "equip unequip grip use damage repair rename annotate", MANAGE_AN_INVENTORY),
    ("inventory", "split stow cash remove", MANAGE_AN_INVENTORY),
    ("inventory", "store order buy selling sell nearby-merchants roll-nearby", MANAGE_AN_INVENTORY),
    ("inventory", "good-for-you basket add-to-basket remove-from-basket buy-basket", MANAGE_AN_INVENTORY),
    ("inventory", "shop look buy-from trade propose match accept decline", {"pack": {OWNER}}),
    ("inventory", "restock-shop", {"npc_pack": {GAME_MASTER}}),
    ("inventory", "merchants roll-merchant", PUBLIC),
    ("inventory", "restock", {"merchant": {GAME_MASTER}}),
    ("inventory", "merchant delete-merchant", {"merchant": {GAME_MASTER}, "pack": NOBODY}),
    ("parties", "index", PUBLIC),
    ("parties", "join", {"party": EVERYONE, "dead_link": NOBODY}),
    ("parties", "party poll put coins split add-note change-note", {"party": AT_THE_TABLE}),
    ("parties", "sell-and-split", {"party": AT_THE_TABLE}),
    ("parties", "takings", RUN_THE_PARTY),
    ("parties", "poll-sheet", READ_A_CHARACTER),
    ("parties", "leave", {"party": {OWNER, GAME_MASTER}}),
    ("parties", "rename replace-invitation close award-coins award-xp", RUN_THE_PARTY),
    ("parties", "roll-hoard drop-hoard discard-hoard open-merchant close-merchant", RUN_THE_PARTY),
    ("parties", "roll-for-all time-for-all variants set-store", RUN_THE_PARTY),
    ("parties", "discard-stash", {"closed_stash": {GAME_MASTER}, "stash": NOBODY, "pack": NOBODY}),
    ("fights", "page screen poll-screen log", {"party": AT_THE_TABLE}),
    ("fights", "foundry poll add do undo play end", RUN_THE_PARTY),
    ("fights", "initiative", {"party": AT_THE_TABLE}),
    ("encounters", "index surprise monster", PUBLIC),
    ("encounters", "page change run copy delete stat-blocks foundry", {"encounter": {GAME_MASTER}}),
    ("cast", "cast stat_blocks", PUBLIC),
    ("cast", "personality", EDIT_A_CHARACTER),
    ("cast", "add_npcs", RUN_THE_PARTY),
    ("cast", "npc_stat_blocks loot", {"party_npc": {GAME_MASTER}}),
]

RULES = {
    f"{namespace}:{name}".removeprefix(":"): rule
    for namespace, names, rule in TABLE
    for name in names.split()
}

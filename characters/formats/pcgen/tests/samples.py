"""Small PCGen files, written by hand."""

SCORES = {"STR": 16, "DEX": 12, "CON": 14, "INT": 10, "WIS": 13, "CHA": 8}


def pcg(*lines, race="Human", levels=(("Fighter", 10),), name="Odda", **scores):
    """A level is its class, its roll, and any more fields."""
    counts, taken = {}, []
    for key, roll, *more in levels:
        counts[key] = counts.get(key, 0) + 1
        taken.append("|".join((f"CLASSABILITIESLEVEL:{key}={counts[key]}", f"HITPOINTS:{roll}", *more)))
    head = ["PCGVERSION:2.0", "# A comment", "GAMEMODE:35e", f"CHARACTERNAME:{name}", "GENDER:Female"]
    head += ["ALIGN:TN", f"RACE:{race}", *(f"STAT:{key}|SCORE:{n}" for key, n in (SCORES | scores).items())]
    return "\n".join((*head, *taken, *lines, "")).encode()


def feat(name, applied_to="", pool="FEAT"):
    return f"ABILITY:{pool}|TYPE:NORMAL|CATEGORY:FEAT|KEY:{name}|APPLIEDTO:{applied_to}"


def skill(name, key, ranks, cost=1):
    return f"SKILL:{name}|CLASSBOUGHT:[CLASS:{key}|RANKS:{ranks}|COST:{cost}|CLASSSKILL:{'YN'[cost - 1]}]"


def item(name, cost=0, count=1, base="", data=""):
    data = data.replace("|", "&pipe;").replace("[", "&lbracket;").replace("]", "&rbracket;")
    custom = f"|CUSTOMIZATION:[BASEITEM:{base}|DATA:{data}]" if base else ""
    return f"EQUIPNAME:{name}|COST:{cost}|WT:1.0|QUANTITY:{count}.0{custom}"


def place(where, path, name, count=1):
    return f"EQUIPSET:{where}|ID:0.1.{path}|VALUE:{name}|QUANTITY:{count}.0"


def spell(name, key, book="Known Spells", level=1, times=1, more=""):
    return f"SPELLNAME:{name}|TIMES:{times}|CLASS:{key}|BOOK:{book}|SPELLLEVEL:{level}{more}"


def warpriest():
    """A dwarf with a level of fighter between her levels of cleric."""
    return pcg(
        "CLASS:Cleric|LEVEL:3|SKILLPOOL:0",
        "CLASS:Fighter|LEVEL:1|SKILLPOOL:0",
        "EXPERIENCE:6500",
        skill("Concentration", "Cleric", 6.0),
        skill("Knowledge (Religion)", "Cleric", 4.0),
        skill("Spot", "Cleric", 1.0, cost=2),
        skill("Climb", "Fighter", 2.0),
        "LANGUAGE:Common|LANGUAGE:Dwarven|",
        feat("Cleave"),
        feat("Power Attack"),
        feat("Weapon Focus", "Mace (Heavy)", "Fighter Feat"),
        "ABILITY:Turn Undead|TYPE:NORMAL|CATEGORY:Special Ability|KEY:Turn Undead",
        "MONEY:12.34",
        item("Thump", 2312, base="Mace (Heavy)", data="NAME=Thump$EQMOD=STEEL.PLUS1W"),
        item("Breastplate", 200),
        item("Shield (Heavy/Metal)", 20),
        item("Backpack", 2),
        item("Bolts (Crossbow/10)", 1, count=3),
        place("Primary Hand", "1", "Thump"),
        place("Body", "2", "Breastplate"),
        place("Shield", "3", "Shield (Heavy/Metal)"),
        place("Equipped", "4", "Backpack"),
        place("Backpack", "4.1", "Bolts (Crossbow/10)", 3),
        "CALCEQUIPSET:0.1",
        "DOMAIN:Luck|DOMAINGRANTS:A roll [once a day] again|SOURCE:[TYPE:PCClass|NAME:Cleric|LEVEL:1]",
        "DOMAIN:Strength",
        "SPELLBOOK:Prepared Spells|TYPE:2",
        spell("Bless", "Cleric", "Prepared Spells", times=2),
        "CHARACTERBIO:Born at sea&colon; twice.&nl;Café owner.",
        race="Dwarf",
        levels=[
            ("Cleric", 8),
            ("Fighter", 7),
            ("Cleric", 3),
            ("Cleric", 5, "PRESTAT:WIS=1", "PRESTAT:DEX=-4"),
        ],
        WIS=14,
    )

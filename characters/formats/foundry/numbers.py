"""Scores, hit points, Armor Class, saves, base attack, grapple and initiative."""

from characters.formats.foundry.burden import Burden
from characters.formats.foundry.levels import ATTACK, SAVE
from characters.formats.foundry.writer import Json, Writer, counted, shared
from characters.rules.book import sizes
from characters.rules.book.words import SAVES
from characters.rules.numbers.defense import class_parts
from inventory.goods.words import ARMOR_CATEGORIES

_AC = ("ac", "ac")
_ARMOR, _SHIELD, _NATURAL = ("ac", "aac"), ("ac", "sac"), ("ac", "nac")
# Where our types of bonus to Armor Class go, and as which of D35E's types. The rest go to `_AC`.
_AC_TYPES = {
    "armor": (_ARMOR, "base"),
    "helmet": (_ARMOR, "untyped"),
    "shield": (_SHIELD, "base"),
    "natural": (_NATURAL, "base"),
    "natural-enhancement": (_NATURAL, "enh"),
    "natural-increase": (_NATURAL, "untyped"),
}


def add_scores(writer: Writer) -> None:
    for ability, stat in writer.sheet.scores.items():
        own = [*stat.parts[:1], *(part for part in stat.parts if part.source == "Level increases")]
        value, total = sum(part.value for part in own), 0 if stat.absent else stat.total
        totals = {"total": total, "mod": stat.modifier, "origTotal": total, "origMod": stat.modifier}
        writer.put(f"abilities.{ability}", {"value": value, **totals})
        if stat.absent:
            writer.flag(f"no{ability.title()}")
            continue
        others = (part for part in counted(stat) if part not in own)
        writer.settle(("ability", ability), others, total, native=value)
        check = writer.sheet.checks[ability]
        target = ("abilityChecks", f"{ability}Checks")
        writer.settle(target, counted(check), check.total, native=stat.modifier)
        writer.put(f"abilities.{ability}.checkMod", check.total - stat.modifier)


def add_hit_points(writer: Writer, classes: dict[str, Json]) -> None:
    hp, health = writer.sheet.hp, writer.sheet.health
    native = sum(each["hp"] + each["levels"] * writer.modifier("con") for each in classes.values())
    others = (part for part in counted(hp) if part is not hp.parts[0])  # the first is the dice
    writer.settle(("misc", "mhp"), others, hp.total, native=native)
    writer.put(
        "attributes.hp",
        {"value": health.current, "max": hp.total, "temp": health.temporary, "nonlethal": health.nonlethal},
    )


def add_armor_class(writer: Writer, burden: Burden) -> None:
    sheet = writer.sheet
    writer.expect(_AC, "size", sizes.ATTACK_AND_AC[sheet.size])
    for piece in burden.carried.worn.values():
        writer.expect(_ARMOR if piece.category in ARMOR_CATEGORIES else _SHIELD, "base", piece.bonus)
    for part in counted(sheet.ac):
        usual = (_AC, "dodge" if part.type == "dodge" and part.value > 0 else "")
        target, kind = _AC_TYPES.get(part.type, usual)
        writer.send(target, [part], kind)

    dexterity = burden.capped(writer.modifier("dex"))
    unready = min(dexterity, 0)
    if "no-dex" in sheet.flags or sheet.load.category == "overloaded":
        writer.flag("loseDexToAC")
        dexterity = unready
    elif "uncanny-dodge" in sheet.flags and dexterity >= 0:  # D35E would count a penalty twice
        writer.flag("uncannyDodge")
        unready = dexterity
    worn = writer.sent(_ARMOR) + writer.sent(_SHIELD) + writer.sent(_NATURAL)
    for name, member, stat, native in (
        ("normal", "pac", sheet.ac, dexterity + worn + writer.sent(_AC)),
        ("touch", "tch", sheet.touch_ac, dexterity + writer.sent(_AC)),
        ("flatFooted", "ffac", sheet.flat_footed_ac, unready + worn + writer.sent(_AC, without="dodge")),
    ):
        writer.adjust(("ac", member), stat.total - 10 - native)
        writer.put(f"attributes.ac.{name}.total", stat.total)
    writer.remind(("misc", "ac"), sheet.ac.notes)


def add_saves(writer: Writer, classes: dict[str, Json]) -> None:
    bonuses = {}
    for save in SAVES:
        from_tables = class_parts(writer.body, save)
        bonuses[save] = [part for part in counted(getattr(writer.sheet, save)) if part not in from_tables]
    every, on_all = ("savingThrows", "allSavingThrows"), shared(list(bonuses.values()))
    writer.send(every, on_all)
    for save, ability in SAVES.items():
        stat, target = getattr(writer.sheet, save), ("savingThrows", save)
        base = sum(SAVE[each["savingThrows"][save]["value"]](each["levels"]) for each in classes.values())
        own = (part for part in bonuses[save] if part not in on_all)
        writer.settle(target, own, stat.total, native=base + writer.modifier(ability) + writer.sent(every))
        writer.put(f"attributes.savingThrows.{save}", {"base": base, "total": stat.total})
        writer.remind(target, stat.notes)


def add_base_attack(writer: Writer, classes: dict[str, Json]) -> int:
    """With grapple and initiative. Gives the share from classes, by which D35E counts a full attack."""
    sheet, grapple = writer.sheet, ("misc", "cmb")
    base = sum(ATTACK[each["bab"]](each["levels"]) for each in classes.values())
    total = sheet.base_attack.total
    raised = (part for part in counted(sheet.base_attack) if part.origin != "class")
    writer.settle(("attack", "babattack"), raised, total, native=base)
    writer.put("attributes.bab", {"total": total, "base": base, "nonepic": base})

    writer.expect(grapple, "size", sizes.GRAPPLE[sheet.size])
    others = (part for part in counted(sheet.grapple) if part is not sheet.grapple.parts[0])
    writer.settle(grapple, others, sheet.grapple.total, native=total + writer.modifier("str"))
    writer.put("attributes.cmb.total", sheet.grapple.total)

    initiative = sheet.initiative
    writer.settle(("misc", "init"), counted(initiative), initiative.total, native=writer.modifier("dex"))
    writer.put("attributes.init.total", initiative.total)
    return base

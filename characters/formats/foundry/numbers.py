"""Scores, hit points, Armor Class, saves, base attack, grapple and initiative."""

from characters.formats.foundry.burden import Burden
from characters.formats.foundry.draft import Draft, Json, counted, shared
from characters.formats.foundry.levels import ATTACK, SAVE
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


def add_scores(draft: Draft) -> None:
    for ability, stat in draft.sheet.scores.items():
        own = [*stat.parts[:1], *(part for part in stat.parts if part.source == "Level increases")]
        value, total = sum(part.value for part in own), 0 if stat.absent else stat.total
        totals = {"total": total, "mod": stat.modifier, "origTotal": total, "origMod": stat.modifier}
        draft.put(f"abilities.{ability}", {"value": value, **totals})
        if stat.absent:
            draft.flag(f"no{ability.title()}")
            continue
        others = (part for part in counted(stat) if part not in own)
        draft.settle(("ability", ability), others, total, native=value)
        check = draft.sheet.checks[ability]
        draft.settle(("abilityChecks", f"{ability}Checks"), counted(check), check.total, native=stat.modifier)
        draft.put(f"abilities.{ability}.checkMod", check.total - stat.modifier)


def add_hit_points(draft: Draft, classes: dict[str, Json]) -> None:
    hp, health = draft.sheet.hp, draft.sheet.health
    native = sum(each["hp"] + each["levels"] * draft.modifier("con") for each in classes.values())
    others = (part for part in counted(hp) if part is not hp.parts[0])  # the first is the dice
    draft.settle(("misc", "mhp"), others, hp.total, native=native)
    draft.put(
        "attributes.hp",
        {"value": health.current, "max": hp.total, "temp": health.temporary, "nonlethal": health.nonlethal},
    )


def add_armor_class(draft: Draft, burden: Burden) -> None:
    sheet = draft.sheet
    draft.expect(_AC, "size", sizes.ATTACK_AND_AC[sheet.size])
    for piece in burden.carried.worn.values():
        draft.expect(_ARMOR if piece.category in ARMOR_CATEGORIES else _SHIELD, "base", piece.bonus)
    for part in counted(sheet.ac):
        usual = (_AC, "dodge" if part.type == "dodge" and part.value > 0 else "")
        target, kind = _AC_TYPES.get(part.type, usual)
        draft.send(target, [part], kind)

    dexterity = burden.capped(draft.modifier("dex"))
    unready = min(dexterity, 0)
    if "no-dex" in sheet.flags or sheet.load.category == "overloaded":
        draft.flag("loseDexToAC")
        dexterity = unready
    elif "uncanny-dodge" in sheet.flags and dexterity >= 0:  # D35E would count a penalty twice
        draft.flag("uncannyDodge")
        unready = dexterity
    worn = draft.sent(_ARMOR) + draft.sent(_SHIELD) + draft.sent(_NATURAL)
    for name, member, stat, native in (
        ("normal", "pac", sheet.ac, dexterity + worn + draft.sent(_AC)),
        ("touch", "tch", sheet.touch_ac, dexterity + draft.sent(_AC)),
        ("flatFooted", "ffac", sheet.flat_footed_ac, unready + worn + draft.sent(_AC, without="dodge")),
    ):
        draft.adjust(("ac", member), stat.total - 10 - native)
        draft.put(f"attributes.ac.{name}.total", stat.total)
    draft.remind(("misc", "ac"), sheet.ac.notes)


def add_saves(draft: Draft, classes: dict[str, Json]) -> None:
    bonuses = {}
    for save in SAVES:
        from_tables = class_parts(draft.body, save)
        bonuses[save] = [part for part in counted(getattr(draft.sheet, save)) if part not in from_tables]
    every, on_all = ("savingThrows", "allSavingThrows"), shared(list(bonuses.values()))
    draft.send(every, on_all)
    for save, ability in SAVES.items():
        stat, target = getattr(draft.sheet, save), ("savingThrows", save)
        base = sum(SAVE[each["savingThrows"][save]["value"]](each["levels"]) for each in classes.values())
        own = (part for part in bonuses[save] if part not in on_all)
        draft.settle(target, own, stat.total, native=base + draft.modifier(ability) + draft.sent(every))
        draft.put(f"attributes.savingThrows.{save}", {"base": base, "total": stat.total})
        draft.remind(target, stat.notes)


def add_base_attack(draft: Draft, classes: dict[str, Json]) -> int:
    """With grapple and initiative. Gives the share from classes, by which D35E counts a full attack."""
    sheet, grapple = draft.sheet, ("misc", "cmb")
    base = sum(ATTACK[each["bab"]](each["levels"]) for each in classes.values())
    total = sheet.base_attack.total
    raised = (part for part in counted(sheet.base_attack) if part.origin != "class")
    draft.settle(("attack", "babattack"), raised, total, native=base)
    draft.put("attributes.bab", {"total": total, "base": base, "nonepic": base})

    draft.expect(grapple, "size", sizes.GRAPPLE[sheet.size])
    others = (part for part in counted(sheet.grapple) if part is not sheet.grapple.parts[0])
    draft.settle(grapple, others, sheet.grapple.total, native=total + draft.modifier("str"))
    draft.put("attributes.cmb.total", sheet.grapple.total)

    initiative = sheet.initiative
    draft.settle(("misc", "init"), counted(initiative), initiative.total, native=draft.modifier("dex"))
    draft.put("attributes.init.total", initiative.total)
    return base

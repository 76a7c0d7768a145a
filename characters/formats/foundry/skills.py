"""Skills, under D35E's keys."""

import re

from characters.formats.foundry.burden import Burden
from characters.formats.foundry.text import label
from characters.formats.foundry.words import ability_in
from characters.formats.foundry.writer import Json, Writer, counted, shared
from characters.rules.book import sizes
from characters.rules.sheet import Part, SkillLine

KEYS = {
    "appraise": "apr", "balance": "blc", "bluff": "blf", "climb": "clm", "concentration": "coc",
    "decipher-script": "dsc", "diplomacy": "dip", "disable-device": "dev", "disguise": "dis",
    "escape-artist": "esc", "forgery": "fog", "gather-information": "gif", "handle-animal": "han",
    "heal": "hea", "hide": "hid", "intimidate": "int", "jump": "jmp", "knowledge-arcana": "kar",
    "knowledge-architecture-and-engineering": "ken", "knowledge-dungeoneering": "kdu",
    "knowledge-geography": "kge", "knowledge-history": "khi", "knowledge-local": "klo",
    "knowledge-nature": "kna", "knowledge-nobility-and-royalty": "kno", "knowledge-religion": "kre",
    "knowledge-the-planes": "kpl", "listen": "lis", "move-silently": "mos", "open-lock": "opl", "ride": "rid",
    "search": "src", "sense-motive": "sen", "sleight-of-hand": "slt", "speak-language": "spk",
    "spellcraft": "spl", "spot": "spt", "survival": "sur", "swim": "swm", "tumble": "tmb",
    "use-magic-device": "umd", "use-rope": "uro",
}  # fmt: skip
FAMILIES = {"craft": "crf", "perform": "prf", "profession": "pro"}
_PSIONIC = ("kps", "aut", "psi", "upd")
_EVERY = ("skills", "skills")


def _bonuses(writer: Writer, burden: Burden, line: SkillLine) -> list[Part]:
    """Without ranks and the check penalty, which D35E counts itself."""
    parts = [part for part in counted(line.stat) if not (line.ranks and part is line.stat.parts[0])]
    for worn in writer.sheet.check_penalty.parts if line.skill.check_penalty else ():
        if worn.source in burden.carried.worn:
            penalty = Part(worn.source, worn.origin, worn.type, worn.value * line.skill.check_penalty)
            parts = [part for part in parts if part != penalty]
    return parts


def _own_key(name: str, taken: Json) -> str:
    """For a skill of the site's own. D35E makes the same key of the name when the skill is edited."""
    first, *rest = re.sub(r"[^a-zA-Z0-9\s]", "", name).lower().split() or [""]
    key = first + "".join(word.capitalize() for word in rest)
    return key if key and key not in taken else f"skill{len(taken)}"


def add_skills(writer: Writer, burden: Burden, classes: dict[str, Json]) -> None:
    sheet, standing = writer.sheet, writer.body.standing
    # A skill without `points` has no total at all in D35E.
    skills: Json = {key: {"points": 0} for key in (*KEYS.values(), *FAMILIES.values(), *_PSIONIC)}
    bonuses = {key: _bonuses(writer, burden, line) for key, line in sheet.skills.items()}
    on_all = shared([bonuses[key] for key, line in sheet.skills.items() if line.skill.ability])
    writer.send(_EVERY, on_all)
    writer.expect(("skill", "skill.hid"), "size", sizes.HIDE[sheet.size])
    places = {}
    for key, line in sheet.skills.items():
        place = places[key] = (
            KEYS.get(key) or FAMILIES.get(line.skill.family) or _own_key(line.skill.name, skills)
        )
        skills.setdefault(place, {"custom": True, "name": label(line.skill.name)})
        for class_key, fields in classes.items():
            if standing.is_class_skill(key, class_key):
                fields.setdefault("classSkills", {})[place] = True

    for key, line in sheet.skills.items():
        skill, place = line.skill, places[key]
        own = [part for part in bonuses[key] if part not in on_all]
        is_class_skill = any(place in fields.get("classSkills", ()) for fields in classes.values())
        ability, fields, path = ability_in(line.stat)[0], skills[place], place
        if place in FAMILIES.values():
            fields |= {"cs": is_class_skill, "mod": writer.modifier(ability or "int") + writer.sent(_EVERY)}
            if not (line.ranks or own):
                continue
            members = fields.setdefault("subSkills", {})
            member = f"{place}{len(members) + 1}"
            fields = members[member] = {"name": label(skill.name.partition("(")[2].rstrip(")") or skill.name)}
            path = f"{place}.subSkills.{member}"
        penalty = burden.check_penalty * (2 if place == "swm" else 1) if skill.check_penalty else 0
        native = int(line.ranks) + (writer.modifier(ability) if ability else 0) + penalty
        target = ("skill", f"skill.{path}")
        if ability:  # or else it is never rolled
            writer.settle(target, own, line.stat.total, native=native + writer.sent(_EVERY))
        writer.remind(target, line.stat.notes)
        fields |= {
            "ability": ability,
            "rt": skill.trained_only,
            "acp": bool(skill.check_penalty),
            "cs": is_class_skill,
            "points": line.ranks if is_class_skill else round(line.ranks * 2),
            "rank": int(line.ranks),
            "changeBonus": line.stat.total - native,
            "mod": line.stat.total,
        }
    writer.put("skills", skills)
    # Both are among the changes already.
    writer.put("noSkillSynergy", True)
    writer.put("jumpSkillAdjust", False)

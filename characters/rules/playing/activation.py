"""Getting a spell out of a potion, scroll, wand, staff or item with daily uses: its checks, level and DC."""

from dataclasses import dataclass, field

from characters.rules.book.rulebook import Rulebook
from characters.rules.book.tables import Spell
from characters.rules.playing.roller import D20, Roller
from characters.rules.sheet import Casting, Sheet

USE_MAGIC_DEVICE = "use-magic-device"
DEVICE_DC = 20
MISHAP_DC = 5
EMULATED_SCORE_BELOW_CHECK = 15


def item_dc(spell_level: int) -> int:
    """An item casts with the least score that could."""
    return 10 + spell_level + spell_level // 2


def level_on_list(casting: Casting, spell: Spell) -> int | None:
    levels = [spell.levels.get(casting.character_class.spell_list), *map(spell.domains.get, casting.domains)]
    return min((level for level in levels if level is not None), default=None)


def best_caster(sheet: Sheet, spell: Spell) -> Casting | None:
    """The class with the highest caster level among those that have the spell on their list."""
    able = (
        each
        for each in sheet.casting
        if level_on_list(each, spell) is not None and spell.school not in each.prohibited
    )
    return max(able, key=lambda each: each.caster_level.total, default=None)


def is_trained(sheet: Sheet) -> bool:
    return USE_MAGIC_DEVICE in sheet.skills and sheet.skills[USE_MAGIC_DEVICE].usable


def has_score(book: Rulebook, sheet: Sheet, spell: Spell, spell_level: int) -> bool:
    """Whoever lacks the spell on a list may pass for any class that has it."""
    own = best_caster(sheet, spell)
    classes = [own.character_class] if own else [book.classes[key] for key in spell.levels]
    abilities = {each.casting_ability for each in classes if each.casting_ability} or {"wis"}
    return any(sheet.scores[ability].total >= 10 + spell_level for ability in abilities)


def scroll_failure(book: Rulebook, sheet: Sheet, spell: Spell) -> int:
    """Armor hinders an arcane scroll as it does the spell."""
    if own := best_caster(sheet, spell):
        return own.spell_failure
    arcane = spell.levels and all(book.classes[key].magic == "arcane" for key in spell.levels)
    return sheet.spell_failure.total if arcane else 0


@dataclass(slots=True)
class Checks:
    """Each method says whether the item works, and notes its rolls in `dice`."""

    sheet: Sheet
    roller: Roller
    dice: list[str] = field(default_factory=list)
    mishap: bool = False

    def _passes(self, name: str, bonus: int, dc: int, *, one_fails: bool = False) -> bool:
        total, text = self.roller.roll(name, D20, bonus)
        passed = total >= dc and not (one_fails and total - bonus == 1)
        self.dice.append(f"{name}, DC {dc}: {text}, {'a success' if passed else 'a failure'}.")
        return passed

    def _device(self, dc: int, name: str = "Use Magic Device") -> bool:
        """Without the skill, the table has let it work anyway."""
        return not is_trained(self.sheet) or self._passes(
            name, self.sheet.skills[USE_MAGIC_DEVICE].stat.total, dc
        )

    def trigger(self, spell: Spell) -> bool:
        """A wand or a staff."""
        return bool(best_caster(self.sheet, spell)) or self._device(DEVICE_DC)

    def read(self, book: Rulebook, spell: Spell, spell_level: int, caster_level: int) -> bool:
        """A scroll."""
        own = best_caster(self.sheet, spell)
        if not own and not self._device(DEVICE_DC + caster_level):
            return False
        score_dc = 10 + spell_level + EMULATED_SCORE_BELOW_CHECK
        if not has_score(book, self.sheet, spell, spell_level) and not self._device(
            score_dc, "Emulating the score"
        ):
            return False
        if not own or own.caster_level.total >= caster_level:
            return True
        if self._passes("Caster level check", own.caster_level.total, caster_level + 1):
            return True
        wisdom = self.sheet.checks["wis"].total
        self.mishap = not self._passes("Wisdom check against a mishap", wisdom, MISHAP_DC, one_fails=True)
        return False

"""Casting a spell uses up a prepared copy or a slot; either can be taken back."""

from collections.abc import Sequence

from characters.rules.book.rulebook import Rulebook
from characters.rules.book.tables import Spell
from characters.rules.levels.spell_rules import SPELL_LEVELS
from characters.rules.numbers.casting import HEIGHTENS
from characters.rules.playing.play import PlayRefused
from characters.rules.playing.spellwork import Cast, save_dc
from characters.rules.sheet import Casting, Sheet, SpellLine, SpellTier
from inventory.goods.phrases import uncapitalized

CHANGED = "The spells have changed since this page was drawn. Look again."


def _casting(sheet: Sheet, class_key: str) -> Casting:
    found = next((each for each in sheet.casting if each.character_class.key == class_key), None)
    if found is None:
        raise PlayRefused(CHANGED)
    return found


def _check_able(casting: Casting, line: SpellLine) -> None:
    if casting.blocked:
        raise PlayRefused(f"Cannot cast: {casting.blocked}.")
    if not any(tier.castable for tier in casting.tiers if tier.level >= line.level):
        raise PlayRefused(f"The casting ability is too low for level {line.level} spells.")


def _prepared(casting: Casting, index: int, spell: str) -> tuple[SpellTier, SpellLine]:
    """The spell's key guards against a list that was edited in another tab."""
    for tier in casting.tiers:
        for line in tier.prepared:
            if index in line.indexes and line.spell.key == spell:
                return tier, line
    raise PlayRefused(CHANGED)


def _mark_cast(sheet: Sheet, casting: Casting, line: SpellLine) -> None:
    _check_able(casting, line)
    if not line.left:
        raise PlayRefused(f"Every prepared {uncapitalized(line.spell.name)} has been cast.")
    cast = sheet.play.prepared_cast.setdefault(casting.character_class.key, [])
    cast.append(next(each for each in line.indexes if each not in cast))
    cast.sort()


def _cast(casting: Casting, spell: Spell, level: int, dc: int, metamagic: Sequence[str] = ()) -> Cast:
    return Cast(spell, casting.caster_level.total, dc, tuple(metamagic), casting.spell_failure, level=level)


def spend_prepared(sheet: Sheet, class_key: str, index: int, spell: str) -> tuple[str, Cast]:
    """What to say, and the casting that was paid for."""
    casting = _casting(sheet, class_key)
    tier, line = _prepared(casting, index, spell)
    _mark_cast(sheet, casting, line)
    had = {feat.key for feat in sheet.feats}
    metamagic = [key for key in sheet.build.spells[class_key].prepared[index].metamagic if key in had]
    said = f"Cast {uncapitalized(line.spell.name)}. Level {tier.level}: {tier.left - 1} left."
    return said, _cast(casting, line.spell, line.level, line.dc.total, metamagic)


def cast_prepared(sheet: Sheet, class_key: str, index: int, spell: str) -> str:
    return spend_prepared(sheet, class_key, index, spell)[0]


def spend_instead(sheet: Sheet, class_key: str, index: int, lost: str, spell: str) -> tuple[str, Cast]:
    """Gives up a prepared spell for one that the class casts spontaneously, such as a cure."""
    casting = _casting(sheet, class_key)
    tier, line = _prepared(casting, index, lost)
    wanted = next((each for each in casting.spontaneous if each.key == spell), None)
    if wanted is None:
        raise PlayRefused(CHANGED)
    level = wanted.levels[casting.character_class.spell_list]
    if line.extra:
        raise PlayRefused(f"A {casting.extra_label} spell cannot be given up for another.")
    if tier.level < level:
        raise PlayRefused(f"{wanted.name} takes a prepared spell of level {level} or higher.")
    _mark_cast(sheet, casting, line)
    names = f"{uncapitalized(wanted.name)} in place of {uncapitalized(line.spell.name)}"
    said = f"Cast {names}. Level {tier.level}: {tier.left - 1} left."
    return said, _cast(casting, wanted, level, save_dc(sheet, casting, wanted, level))


def restore_prepared(sheet: Sheet, class_key: str, index: int, spell: str) -> str:
    _, line = _prepared(_casting(sheet, class_key), index, spell)
    cast = sheet.play.prepared_cast.get(class_key, [])
    spent = [each for each in line.indexes if each in cast]
    if not spent:
        raise PlayRefused(f"{line.spell.name} has not been cast.")
    cast.remove(spent[-1])
    return f"{line.spell.name} is prepared again."


def _slots_spent(sheet: Sheet, class_key: str) -> list[int]:
    spent = sheet.play.slots_spent.setdefault(class_key, [])
    spent += [0] * (len(SPELL_LEVELS) - len(spent))
    return spent


def cast_known(book: Rulebook, sheet: Sheet, class_key: str, spell: str, metamagic: list[str]) -> str:
    return spend_slot(book, sheet, class_key, spell, metamagic)[0]


def spend_slot(
    book: Rulebook, sheet: Sheet, class_key: str, spell: str, metamagic: list[str]
) -> tuple[str, Cast]:
    """Takes the lowest slot that is free and high enough."""
    casting = _casting(sheet, class_key)
    line = next((line for tier in casting.tiers for line in tier.known if line.spell.key == spell), None)
    if line is None or not set(metamagic) <= {feat.key for feat in sheet.feats}:
        raise PlayRefused(CHANGED)
    _check_able(casting, line)
    feats = [book.feats[key] for key in metamagic]
    level = line.level + sum(feat.slot_increase for feat in feats)
    tier = next((tier for tier in casting.tiers if tier.level >= level and tier.left), None)
    if tier is None:
        raise PlayRefused(f"No slot of level {level} or higher is left.")
    _slots_spent(sheet, class_key)[tier.level] += 1
    shaped = f" with {' and '.join(feat.name for feat in feats)}" if feats else ""
    said = f"Cast {uncapitalized(line.spell.name)}{shaped}. Level {tier.level}: {tier.left - 1} left."
    raised = sum(feat.slot_increase for feat in feats if any(row.target == HEIGHTENS for row in feat.effects))
    return said, _cast(casting, line.spell, line.level + raised, line.dc.total + raised, metamagic)


def restore_slot(sheet: Sheet, class_key: str, level: int) -> str:
    tier = next((tier for tier in _casting(sheet, class_key).tiers if tier.level == level), None)
    if tier is None or not _slots_spent(sheet, class_key)[level]:
        raise PlayRefused(f"No level {level} slot is spent.")
    spent = _slots_spent(sheet, class_key)
    spent[level] = max(0, min(spent[level], tier.slots.total + tier.extra_slots) - 1)
    return f"Level {level}: {tier.left + 1} left."

"""Using one of an item's daily powers."""

from characters.rules.playing import daily_powers
from characters.rules.playing.activation import item_dc
from characters.rules.playing.daily_powers import DailyPower
from characters.rules.playing.play import PlayRefused
from characters.rules.playing.spellwork import Cast
from characters.rules.spell_items import usual_spell_level
from characters.sheet.steps.attempt import Attempt
from characters.sheet.steps.spells import do_spell
from inventory.goods.owned import Owned
from inventory.services.pack import Pack


def use_daily(attempt: Attempt, pack: Pack, item: Owned, power: DailyPower) -> str:
    book, sheet, row = attempt.book, attempt.sheet, pack.type_of(item)
    attempt.check_can_act()
    if row.worn_at not in ("", "held") and not item.slot:
        attempt.check(f"use {item.name}", "it is not being worn")
    alike = (each for each in pack.items if each.type == item.type)
    owned = sum(each.quantity for each in alike if power in daily_powers.daily_powers(book, each))
    said = [daily_powers.spend(sheet.play, power, item.name, owned)]
    if power.kind == "spell":
        spell = book.spells[power.subject]
        dc = item_dc(usual_spell_level(book, spell))
        cast = Cast(
            spell, row.caster_level, dc, item=item.name, on_self=row.wearer_only, rounds=row.daily_rounds
        )
        said += do_spell(attempt, cast)
    elif power.kind == "daily-switch":
        said.append(daily_powers.switch_on(book, sheet, power, item.name))
    elif power.kind == "daily-recall":
        cast_spells = daily_powers.recallable(sheet, power, owned)
        if not cast_spells:
            raise PlayRefused(f"No prepared spell that {item.name} can recall has been cast.")
        choices = {
            f"recall-{each.class_key}-{each.index}-{each.spell}": (each.name, each) for each in cast_spells
        }
        said.append(daily_powers.recall(sheet, power, attempt.choose("Which spell comes back?", choices)))
    return " ".join(said)

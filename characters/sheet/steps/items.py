"""Using an item: it spends the item, a charge or a daily use, and does what that holds."""

from characters.rules.book.tables import Spell
from characters.rules.playing import activation, spellwork
from characters.rules.playing.activation import Checks, best_caster, item_dc
from characters.rules.playing.daily_powers import DailyPower, daily_powers
from characters.rules.playing.play import PlayRefused
from characters.rules.playing.spellwork import Cast
from characters.rules.spell_items import usual_spell_level
from characters.sheet.steps.attempt import Attempt, Step
from characters.sheet.steps.daily_items import use_daily
from characters.sheet.steps.spells import do_spell
from inventory.goods.item_spells import charges_for, spells_in
from inventory.goods.owned import Owned
from inventory.goods.phrases import counted, uncapitalized
from inventory.services import pack_care
from inventory.services.pack import Pack
from inventory.web.request_values import number


def _use_item(attempt: Attempt) -> str:
    pack = attempt.pack
    assert pack
    item = pack.item(number(attempt.sent.get("key")))
    pack_care.check_usable(pack, item)
    spell, row = _chosen(attempt, pack, item), pack.type_of(item)
    if spell is None:
        pack_care.use(pack, item)
        return " ".join(pack.said)
    if isinstance(spell, DailyPower):
        return use_daily(attempt, pack, item, spell)
    if row.kind == "potion":
        # One who cannot act may have it poured in, so nothing forbids it.
        cast = Cast(spell, item.caster_level, item_dc(item.spell_level), item=item.name, on_self=True)
        return _spend(attempt, pack, item, cast)
    attempt.check(f"use {item.name}", attempt.sheet.forbidden.get("cast"))
    if not best_caster(attempt.sheet, spell):
        _check_trained(attempt, item, f"{uncapitalized(spell.name)} is not on this character's spell list")
    return (
        _scroll(attempt, pack, item, spell) if row.kind == "scroll" else _trigger(attempt, pack, item, spell)
    )


def _chosen(attempt: Attempt, pack: Pack, item: Owned) -> Spell | DailyPower | None:
    """None is a plain charge, of an item whose charges hold no spell."""
    row, known = pack.type_of(item), attempt.book.spells
    choices: dict[str, tuple[str, Spell | DailyPower | None]] = {
        f"spell-{key}": (f"{known[key].name} ({counted(charges_for(row, key), 'charge')})", known[key])
        for key in spells_in(item, row)
        if key in known
    }
    choices |= {f"{each.kind}-{each.subject}": (each.name, each) for each in daily_powers(attempt.book, item)}
    if not choices:
        raise PlayRefused(f"{item.name} holds no spell that the rules have.")
    if row.charges and not spells_in(item, row):
        choices["charge"] = ("A charge", None)
    what = "spell" if all(name.startswith("spell-") for name in choices) else "power"
    return attempt.choose(f"Which {what} from {item.name}?", choices)


def _check_trained(attempt: Attempt, item: Owned, lack: str) -> None:
    if not activation.is_trained(attempt.sheet):
        attempt.check(f"use {item.name}", f"{lack}, and Use Magic Device is untrained")


def _spend(attempt: Attempt, pack: Pack, item: Owned, cast: Cast, charges: int = 1) -> str:
    pack_care.use(pack, item, charges)
    return " ".join([*pack.said, *do_spell(attempt, cast)])


def _scroll(attempt: Attempt, pack: Pack, item: Owned, spell: Spell) -> str:
    book, sheet = attempt.book, attempt.sheet
    if not activation.has_score(book, sheet, spell, item.spell_level):
        _check_trained(attempt, item, f"it takes a casting ability of {10 + item.spell_level}")
    checks = Checks(sheet, attempt.roller, attempt.dice)
    if checks.read(book, spell, item.spell_level, item.caster_level):
        failure = activation.scroll_failure(book, sheet, spell)
        cast = Cast(spell, item.caster_level, item_dc(item.spell_level), failure=failure, item=item.name)
        return _spend(attempt, pack, item, cast)
    if not checks.mishap:
        return f"{item.name} does not work, and is kept."
    pack_care.use(pack, item)
    return " ".join([*pack.said, "A mishap! The game master says what goes wrong."])


def _trigger(attempt: Attempt, pack: Pack, item: Owned, spell: Spell) -> str:
    """A staff casts with its wielder's DC, and at their caster level if that is higher."""
    sheet, row = attempt.sheet, pack.type_of(item)
    if not Checks(sheet, attempt.roller, attempt.dice).trigger(spell):
        return f"{item.name} does not work, and no charge is spent."
    if item.spell:
        level, dc = item.caster_level, item_dc(item.spell_level)
    elif own := best_caster(sheet, spell):
        level = max(row.caster_level, own.caster_level.total)
        dc = spellwork.save_dc(sheet, own, spell, activation.level_on_list(own, spell) or 0)
    else:
        level, dc = row.caster_level, item_dc(usual_spell_level(attempt.book, spell))
    return _spend(attempt, pack, item, Cast(spell, level, dc, item=item.name), charges_for(row, spell.key))


STEPS = (Step("use-item", _use_item, "pack", uses_pack=True),)

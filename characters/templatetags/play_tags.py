"""The sheet's play controls. Long lists are drawn once for each Rulebook."""

from collections.abc import Iterable
from functools import lru_cache
from html import escape
from typing import Any, NamedTuple

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.text import capfirst

from characters.models import Character, PlayLine
from characters.rules.book.rulebook import Rulebook
from characters.rules.book.shaping import keeps_gear, shaping_of
from characters.rules.book.tables import CharacterClass, Condition, Creature, Feat, Spell
from characters.rules.book.vocabulary import BONUS_TYPES
from characters.rules.book.words import ABILITY_NAMES
from characters.rules.build import Timer
from characters.rules.effects.gather import amount_limit
from characters.rules.playing import buff_sets, clock
from characters.rules.playing import shapes as shaping
from characters.rules.sheet import Casting, Power, Sheet, SpellLine, SpellTier
from characters.sheet import offer_forms
from characters.sheet.forms import modifier_targets
from characters.sheet.time_forms import UNITS
from inventory.models.fields import labelled

register = template.Library()


class Switch(NamedTuple):
    key: str
    condition: Condition | None  # None for a spell that only counts down, or if the rules no longer have it
    on: bool
    amount: int
    limit: int
    name: str = ""
    summary: str = ""
    timer: Timer = Timer()

    @property
    def time_left(self) -> str:
        if self.timer.rounds:
            return f"{clock.in_words(self.timer.rounds)} left"
        return "for this fight" if self.timer.for_the_fight else ""

    @property
    def origin(self) -> str:
        level = self.timer.caster_level
        return capfirst(
            ", ".join(filter(None, [self.timer.source, f"caster level {level}" if level else ""]))
        )


@register.simple_tag(takes_context=True)
def posts_to(context: dict[str, Any], path: str) -> SafeString:
    """A form's attributes. A second click while the first is under way is dropped.

    A page that shows a sheet's panel, and answers its forms itself, gives `play_url`.
    """
    url = escape(f"{context.get('play_url') or context['sheet_url']}{path}/")
    return SafeString(
        f'method="post" action="{url}" hx-post="{url}" hx-swap="none" hx-sync="this:drop" hx-disinherit="*"'
    )


@register.simple_tag(takes_context=True)
def roll_button(context: dict[str, Any], what: str, name: str) -> str:
    return die_button(what, name) if context["can_edit"] else ""


@lru_cache(maxsize=1024)
def die_button(what: str, name: str) -> SafeString:
    return format_html(
        '<button type="submit" form="roll" class="roll" name="roll" value="{}" '
        'aria-label="Roll {}"></button>',
        what,
        name,
    )


@lru_cache(maxsize=2048)
def _spell_button(
    verb: str, class_key: str, number: int, key: str, name: str, spent: bool = False
) -> SafeString:
    label, text = ("Restore", "↺") if verb in ("restore", "slot") else ("Cast", "Cast")
    which = (verb, escape(class_key), str(number), escape(key))
    return SafeString(
        f'<button id="{"-".join(which)}" class="small quiet" name="key" value="{" ".join(which)}" '
        f'aria-label="{label} {escape(name)}"{" disabled" if spent else ""}>{text}</button>'
    )


def cast_buttons(casting: Casting, line: SpellLine) -> SafeString:
    class_key, spell = casting.character_class.key, line.spell
    if not line.indexes:
        return _spell_button("known", class_key, line.level, spell.key, spell.name)
    which = (class_key, line.indexes[0], spell.key, spell.name)
    # Cast keeps its place when the last copy is spent, or a second tap would land on Restore.
    cast = _spell_button("cast", *which, spent=not line.left)
    return _spell_button("restore", *which) + cast if line.left < len(line.indexes) else cast


@register.simple_tag
def restore_slot_button(casting: Casting, level: int) -> SafeString:
    return _spell_button("slot", casting.character_class.key, level, "any", f"a level {level} slot")


@register.filter
def forbidden_in_words(sheet: Sheet) -> str:
    """Where nothing can be done, that says it all."""
    reasons = [sheet.forbidden["act"]] if "act" in sheet.forbidden else sheet.forbidden.values()
    return " ".join(f"{capfirst(reason)}." for reason in reasons)


@register.filter
def is_drawn_on(tier: SpellTier, caster: CharacterClass) -> bool:
    """Whether any spell of this level has been cast today."""
    if caster.casting == "spontaneous":
        return tier.left < tier.slots.total + tier.extra_slots
    return any(line.left < len(line.indexes) for line in tier.prepared)


@register.simple_tag
def metamagic_feats(book: Rulebook, sheet: Sheet) -> list[Feat]:
    return [book.feats[feat.key] for feat in sheet.feats if book.feats[feat.key].slot_increase]


def _switch(book: Rulebook, sheet: Sheet, key: str) -> Switch:
    condition = book.conditions.get(key)
    limit = amount_limit(condition, sheet.base_attack.total) if condition and condition.amount_label else 0
    row = condition or book.spells.get(key.removeprefix(clock.SPELL))
    state = sheet.play
    return Switch(
        *(key, condition, key in state.active, state.active.get(key, 0), limit),
        name=clock.name_of(book, key, state),
        summary=row.summary if row else "",
        timer=state.timers.get(key, Timer()),
    )


@register.simple_tag
def active_switches(book: Rulebook, sheet: Sheet) -> list[Switch]:
    return [_switch(book, sheet, key) for key in clock.in_effect(sheet.play)]


@register.simple_tag
def own_tactics(book: Rulebook, sheet: Sheet) -> list[Switch]:
    """Those that come from the character's feats and features, which earn a button of their own."""
    offered = (book.conditions[key] for key in sheet.switches)
    return [
        _switch(book, sheet, each.key) for each in offered if each.kind == "tactic" and each.prerequisites
    ]


@register.simple_tag
def switch_of(book: Rulebook, sheet: Sheet, power: Power) -> Condition | None:
    """The switch that a use of this power pays for, such as a rage."""
    offered = (book.conditions[key] for key in sheet.switches)
    return next((each for each in offered if each.spends == power.key), None)


@lru_cache(maxsize=64)
def _options(choices: tuple[tuple[str, str], ...]) -> SafeString:
    return format_html_join("", '<option value="{}">{}</option>', choices)


def options(choices: Iterable[tuple[str, str]]) -> SafeString:
    return _options(tuple(choices))


@register.simple_tag
def switch_options(book: Rulebook, sheet: Sheet, kind: str) -> SafeString:
    offered = (book.conditions[key] for key in sheet.switches)
    return _switch_options(
        tuple((each.key, each.name, each.amount_label) for each in offered if each.kind == kind)
    )


@lru_cache(maxsize=64)
def _switch_options(choices: tuple[tuple[str, str, str], ...]) -> SafeString:
    """The stylesheet shows the field for an amount only while an option that takes one is chosen."""
    rows = (
        (key, " data-amount", f"{name}, by {label.lower()}") if label else (key, "", name)
        for key, name, label in sorted(choices, key=lambda choice: choice[1])
    )
    return SafeString(
        "".join(f'<option value="{escape(key)}"{takes}>{escape(text)}</option>' for key, takes, text in rows)
    )


@register.simple_tag
def target_options(book: Rulebook) -> SafeString:
    return options(modifier_targets(book).items())


@register.simple_tag
def bonus_type_options() -> SafeString:
    return options(labelled(BONUS_TYPES))


@register.simple_tag
def unit_options() -> SafeString:
    return options(UNITS.items())


@register.simple_tag
def ability_options() -> SafeString:
    return options(ABILITY_NAMES.items())


@register.filter
def target_name(target: str, book: Rulebook) -> str:
    return modifier_targets(book).get(target, target)


@register.simple_tag
def shapes(book: Rulebook, sheet: Sheet) -> list[Creature]:
    return shaping.shapes(book, sheet)


@register.simple_tag
def shape_facts(book: Rulebook, sheet: Sheet) -> dict[str, Any]:
    way, form = shaping_of(book, sheet.play.shape_by), book.creatures.get(sheet.play.shape)
    return {"name": way.name, "keeps_gear": form and keeps_gear(way, form)}


@register.filter
def pays_for_shape(power: Power, sheet: Sheet) -> bool:
    return any(each.feature == power.key for each in sheet.wild_shapes.values())


@register.simple_tag
def current_shape(book: Rulebook, sheet: Sheet) -> Creature | None:
    return book.creatures.get(sheet.play.shape)


@register.simple_tag
def incoming_effects(book: Rulebook, character: Character) -> list[offer_forms.Incoming]:
    return offer_forms.incoming(book, character)


@register.simple_tag
def latest_offer(character: Character, log: Iterable[PlayLine]) -> dict[str, Any]:
    return offer_forms.open_offer(
        character, next((each for each in log if offer_forms.is_worth_a_reminder(each)), None)
    )


@register.simple_tag
def instead_button(casting: Casting, spell: Spell) -> SafeString:
    level = spell.levels[casting.character_class.spell_list]
    return _spell_button("instead", casting.character_class.key, level, spell.key, f"{spell.name} instead")


@register.filter
def level_for(spell: Spell, casting: Casting) -> int:
    return spell.levels[casting.character_class.spell_list]


@register.simple_tag
def buff_choices(book: Rulebook, sheet: Sheet) -> SafeString:
    box = '<label class="check"><input type="checkbox" name="spell" value="{}"> {}</label>'
    entries = buff_sets.choices(book, sheet)
    return SafeString(
        "".join(box.format(escape(each), escape(buff_sets.entry_name(book, each))) for each in entries)
    )


@register.filter
def buff_names(entries: Iterable[str], book: Rulebook) -> list[str]:
    return [buff_sets.entry_name(book, entry) for entry in entries]

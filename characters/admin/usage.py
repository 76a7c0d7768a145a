"""Which rules characters have, and which rules other rules name in text, for deleting or retiring."""

from collections.abc import Iterator

from django.db.models import Q

from characters.formats.build_json import build_from_json, play_from_json
from characters.models import (
    Character,
    CompanionLevel,
    Condition,
    Creature,
    Effect,
    Prerequisite,
    Skill,
    Spell,
    TreasureTable,
)
from characters.models.preferences import WealthLevel
from characters.rules.book import rule_links
from characters.rules.book.creature_races import SHADOWED, race_of
from characters.rules.book.rule_links import RuleLink
from characters.rules.book.rulebook import Rulebook, group_options
from characters.rules.book.special_terms import rules_named
from characters.rules.build import Build, PlayState
from characters.rules.numbers.attacks import UNARMED
from characters.rules.numbers.skills import HIDE, JUMP
from characters.rules.personal.checks import links_in
from characters.rules.personal.overlay import book_for
from characters.storage.rulebook import current_rulebook
from inventory.models import ItemType
from inventory.models.base import Rule
from inventory.ruletables.admin.usage import Usages, count_items
from inventory.ruletables.shipped.origins import origins
from inventory.ruletables.shipped.rows import RowId, family_of, read_table

PICKED_FROM = {
    "weapons": "itemtype",
    "languages": "language",
    "skills": "skill",
    "companions": "creature",
    "spells": "spell",
    "classes": "characterclass",
}
_BY_KEY: dict[type[Rule], dict[str, str]] = {
    ItemType: {UNARMED: "everyone's unarmed attack"},
    Skill: {HIDE: "the rules for size", JUMP: "the rules for speed"},
}
_BY_LEVEL: dict[type[Rule], str] = {
    WealthLevel: "the money of new characters of that level",
    CompanionLevel: "the companions of masters of that level",
    TreasureTable: "the hoards of that level",
}


def _with_grants(book: Rulebook, feature: str) -> Iterator[tuple[str, str]]:
    yield "feature", feature
    for effect in book.features[feature].effects:
        if effect.operation == "grant":
            yield from rule_links.in_target(effect.target)


def _picked(book: Rulebook, group_key: str, picks: list[str]) -> Iterator[tuple[str, str]]:
    yield "choicegroup", group_key
    group = book.groups.get(group_key)
    for pick in picks if group else ():
        if feature := group_options(book, group_key).get(pick):
            yield from _with_grants(book, feature.key)
        if group and group.options in PICKED_FROM:
            yield PICKED_FROM[group.options], pick
        if group and group.companion:
            yield "creature", pick


def _granted(book: Rulebook, build: Build) -> Iterator[tuple[str, str]]:
    race = race_of(book, build.race)
    features = list(race.traits)
    yield from (("language", key) for key in race.languages)
    for key, level in build.class_levels().items():
        gained = book.classes[key].features if key in book.classes else ()
        features += [row.feature for row in gained if row.level <= level]
    for key in features:
        yield from _with_grants(book, key)


def rules_of(book: Rulebook, build: Build, play: PlayState) -> Iterator[tuple[str, str]]:
    """Each as its table's model name and its key."""
    book = book_for(book, build)
    yield from (
        ("race", build.race) if build.race in book.races else ("creature", build.race.removeprefix(SHADOWED)),
        ("plan", build.plan),
        ("characterclass", build.goal),
        ("creature", play.shape),
    )
    yield from (("condition", key) for key in play.active)
    yield from (("template", pick.template) for pick in build.templates)
    yield from (("creature", key) for key in (build.entry, *(pick.animal for pick in build.templates)))
    yield from _granted(book, build)
    yield from (link for rule in build.personal for link in links_in(rule.values))
    for level in build.levels:
        yield "characterclass", level.character_class
        yield from (("skill", key) for key in level.skill_points)
        for pick in level.feats:
            yield from rule_links.in_subject("feat", f"{pick.feat}:{pick.choice or ''}")
        for group_key, picks in level.choices.items():
            yield from _picked(book, group_key, picks)
    for spells in build.spells.values():
        yield from (("spell", key) for key in (*spells.known, *(slot.spell for slot in spells.prepared)))


def in_characters(model: type[Rule], usages: Usages) -> None:
    """Those in the bin count too, since they can be brought back."""
    book = current_rulebook()
    for inventory, build, play in Character.objects.values_list("inventory", "build", "play").iterator():
        for table, key in rules_of(book, build_from_json(build), play_from_json(play)):
            if key in usages and table == model._meta.model_name:
                usages[key].characters.add(inventory)
    if model is Spell:
        count_items(usages, Q(details__has_key="spell"), lambda _, details: [details.get("spell")])


def in_effects_and_prerequisites(model: type[Rule], usages: Usages) -> None:
    def count(named: set[RuleLink], owner: RowId) -> None:
        for table, key in named:
            if key in usages and table == model._meta.model_name:
                usages[key].rules.add(owner)

    for key, base in Creature.objects.exclude(base="").values_list("pk", "base"):
        count({RuleLink("creature", base), RuleLink("race", base)}, RowId("characters.creature", key))
    for row, values in read_table(Effect._meta.label_lower, Q()).items():
        named = rule_links.in_target(values["target"]).union(*map(rule_links.in_tag, values["when"]))
        count(named, family_of(row, values))
    for row, values in read_table(Prerequisite._meta.label_lower, Q()).items():
        count(rule_links.in_subject(values["kind"], values["subject"]), family_of(row, values))
        # The switch is how its feat or feature is used, as with Power Attack.
        if model is Condition and values["condition"] in usages and values["kind"] in ("feat", "feature"):
            needed = RowId(f"characters.{values['kind']}", values["subject"].partition(":")[0])
            usages[values["condition"]].rules.add(needed)


def in_special_abilities(model: type[Rule], usages: Usages) -> None:
    for table, owned in current_rulebook().specials.items():
        for owner, rows in owned.items():
            for named, key in (link for row in rows for link in rules_named(row)):
                if named == model._meta.model_name and key in usages:
                    usages[key].rules.add(RowId(f"characters.{table}", owner))


def in_the_basic_rules(model: type[Rule], usages: Usages) -> None:
    """Rows that no other row names, and that the code looks for by key or by level."""
    for key, purpose in _BY_KEY.get(model, {}).items():
        if key in usages:
            usages[key].needed_for = purpose
    if model in _BY_LEVEL:
        keys = model.objects.filter(Q(level__isnull=False), pk__in=list(usages)).values_list("pk", flat=True)
        for key, origin in origins(model, list(keys)).items():
            if origin != "homebrew":
                usages[key].needed_for = _BY_LEVEL[model]

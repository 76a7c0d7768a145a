"""The buttons beside a personal rule. Each takes the posted form, and says what it did."""

from collections.abc import Callable
from copy import deepcopy
from uuid import UUID

from django.db.models import QuerySet
from django.http import HttpRequest

from characters.editing.personal import changes
from characters.editing.personal.forms import NewRuleForm, casters_of
from characters.editing.saving import save_with_pack
from characters.formats.personal_rules import make_rule
from characters.models import Character
from characters.rules.book.creature_races import race_of
from characters.rules.book.names import by_name
from characters.rules.book.rulebook import Rulebook
from characters.rules.build import CharacterData, PersonalRule
from characters.rules.compute import compute_sheet
from characters.rules.personal.overlay import book_for, table_of
from characters.sheet.changes import changes_between
from characters.storage import database
from characters.storage.access import Access
from characters.storage.rulebook import book_of
from inventory.goods import words
from inventory.goods.catalogue import Row
from inventory.goods.gear import Gear
from inventory.services import pack_care
from inventory.services.action import act
from inventory.services.pack import Pack
from inventory.services.refusals import RENAME, Refusal, Stale
from inventory.web.once import Done

Change = Callable[[Rulebook, CharacterData], list[str]]
MOST_PROBLEMS_SAID = 3


def list_url(access: Access) -> str:
    return f"{access.url}personal/"


def edit_url(access: Access, key: str) -> str:
    return f"{access.url}personal/edit/?key={key}"


def save(request: HttpRequest, character: Character, change: Change) -> str:
    """Returns what `change` said, and then what it did to the sheet."""
    book, said = book_of(character), []

    def propose(data: CharacterData) -> CharacterData:
        after = deepcopy(data)
        said.extend(change(book, after))
        return after

    before, after = save_with_pack(request.user, character, propose, lambda *_: " ".join(said))
    old, new = compute_sheet(book, before), compute_sheet(book, after)
    problems = [each.message for each in new.problems if each not in old.problems]
    more = ["The sheet lists more to check."] if problems[MOST_PROBLEMS_SAID:] else []
    return " ".join([*said, *changes_between(old, new), *problems[:MOST_PROBLEMS_SAID], *more])


def _rule(request: HttpRequest, data: CharacterData) -> PersonalRule:
    return changes.own_rule(data.build, request.POST.get("key", ""))


def add(request: HttpRequest, access: Access) -> Done:
    form = NewRuleForm(request.POST)
    if not form.is_valid():
        raise Refusal(" ".join(str(error) for errors in form.errors.values() for error in errors))
    book, build = access.book(), access.read().build
    table, name = form.cleaned_data["table"], form.cleaned_data["name"]
    if table == "prestige-class":
        rule = make_rule("class", name, kind="prestige", last_level=10)
    elif table == "spell":
        rule = make_rule("spell", name, levels=dict.fromkeys(casters_of(book, build)[:1], 1))
    elif table == "race":
        # It starts with the languages that the character speaks from birth, and shuts none out.
        known = [key for key in race_of(book, build.race).languages if key in book.languages]
        rule = make_rule("race", name, languages=known, any_bonus_language=True)
    else:
        rule = make_rule(table, name)
    said = f"Added {rule.name}. Fill in its numbers now or later."
    text = save(request, access.character, lambda book, data: [said, *changes.put(book, data, rule)])
    return Done(edit_url(access, rule.key), text)


def remove(request: HttpRequest, access: Access) -> Done:
    def change(book: Rulebook, data: CharacterData) -> list[str]:
        rule = _rule(request, data)
        return [f"Removed {rule.name}.", *changes.remove(data, rule)]

    return Done(list_url(access), save(request, access.character, change))


def adopt(request: HttpRequest, access: Access) -> Done:
    def change(book: Rulebook, data: CharacterData) -> list[str]:
        gear = changes.carried_only(data).get(request.POST.get("digest", ""))
        if gear is None:
            raise Stale(f"{data.build.name} no longer has that item, or already has its rule.")
        return [f"{changes.adopt(book, data, gear).name} is now one of {data.build.name}'s own rules."]

    return Done(list_url(access), save(request, access.character, change))


def become(request: HttpRequest, access: Access) -> Done:
    def change(book: Rulebook, data: CharacterData) -> list[str]:
        rule, was = _rule(request, data), compute_sheet(book, data).race.name
        if rule.table != "race":
            raise Refusal(f"{rule.name} is not a race.")
        data.build.race = rule.key
        return [f"Race: {was} → {rule.name}."]

    return Done(access.url, save(request, access.character, change))


def stand_ins(book: Rulebook, rule: PersonalRule) -> list[Row]:
    """What may take its place."""
    no_things = {*words.SPELL_ITEMS, *words.CREATED_TYPES} if rule.table == "item" else set()
    rows = table_of(book, rule.table).values()
    return by_name(
        row for row in rows if row.key not in {rule.key, *no_things} and getattr(row, "kind", "") != "racial"
    )


def use_instead(request: HttpRequest, access: Access) -> Done:
    def change(book: Rulebook, data: CharacterData) -> list[str]:
        rule = _rule(request, data)
        other = {row.key: row for row in stand_ins(book_for(book, data), rule)}.get(
            request.POST.get("other", "")
        )
        if other is None:
            raise Refusal(f"Choose the {rule.table} to use instead.")
        said = f"{other.name} took the place of the personal {rule.table} {rule.name}."
        return [said, *changes.use_instead(book, data, rule, other.key)]

    return Done(list_url(access), save(request, access.character, change))


def put_in_pack(request: HttpRequest, access: Access) -> Done:
    rule = _rule(request, database.data_of(access.character))
    if rule.table != "item":
        raise Refusal(f"{rule.name} is not an item.")

    def change(pack: Pack) -> None:
        size = pack.keeper.size or "medium"
        pack_care.add_item(pack, Gear(type=rule.key, name=rule.name, size=size, rule=rule.text))

    outcome = act(request.user, [(access.character.inventory_id, "manage")], change, accepted=[RENAME])
    return Done(f"{access.url}#gear", outcome.message)


def other_characters(character: Character) -> QuerySet[Character]:
    return Character.objects.kept().filter(owner=character.owner_id).exclude(pk=character.pk)


def copy_target(request: HttpRequest, access: Access) -> Character:
    try:
        return other_characters(access.character).get(pk=UUID(request.POST.get("to", "")))
    except (ValueError, Character.DoesNotExist) as error:
        raise Refusal("Choose one of your other characters.") from error


def copy(request: HttpRequest, access: Access) -> Done:
    data = database.data_of(access.character)
    rule, *named = changes.with_those_named(data.build, _rule(request, data))
    target = copy_target(request, access)

    def change(book: Rulebook, theirs: CharacterData) -> list[str]:
        had = {each.key: each for each in theirs.build.personal}
        if had.get(rule.key, rule) != rule and "replace" not in request.POST:
            raise Refusal(f"{target.name} has another version of {rule.name}. Tick the box to replace it.")
        copied = [rule, *(each for each in named if each.key not in had)]
        said = [f"Copied to {target.name}: {', '.join(each.name for each in copied)}."]
        return said + [more for each in copied for more in changes.put(book, theirs, each)]

    return Done(edit_url(access, rule.key), save(request, target, change))


ACTIONS = {each.__name__: each for each in (add, remove, adopt, become, use_instead, put_in_pack, copy)}

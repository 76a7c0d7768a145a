"""Moves a character between the database and the plain values that the rules work on."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar

from django.db import transaction
from django.db.models import CharField, QuerySet, UUIDField
from django.http import HttpRequest

from characters.formats.build_json import build_from_json, build_to_json, play_from_json, play_to_json
from characters.models import Character, CharacterClass, ClassTaken, Creature, Race
from characters.rules.book.creature_races import SHADOWED
from characters.rules.book.names import class_line, plain
from characters.rules.book.rulebook import Rulebook
from characters.rules.build import Build, CharacterData, PlayState
from characters.rules.levels.makeup import counted_build, race_for
from characters.rules.personal.overlay import book_for
from characters.storage.portraits import set_portrait
from characters.storage.rulebook import current_rulebook
from inventory.goods.gear import Loadout
from inventory.goods.naming import fold
from inventory.models import Inventory
from inventory.models.prepared import Among, Given, Prepared
from inventory.models.together import save_together
from inventory.services.keepers import Visitor
from inventory.services.whole import create_inventories, loadout_of, loadouts_of
from inventory.web.limits import allow_new
from inventory.web.visitors import saving_user

T = TypeVar("T")

_LONGEST_RACE_NAME = Character._meta.get_field("race_name").max_length
_CLASSES = Prepared(CharacterClass.objects.values_list("pk", "name", "kind"))
_RACE = Prepared(Race.objects.filter(pk=Given("key", CharField())).only("name"))
_CREATURE = Prepared(Creature.objects.filter(pk=Given("key", CharField())).only("name"))
_IDS = Among("pks", UUIDField())
# In id order, so that two requests for the same characters cannot each wait for the other.
_LOCKED = Prepared(Character.objects.select_for_update().filter(pk__in=_IDS).order_by("pk"))
_PACKS = Prepared(Inventory.objects.filter(pk__in=_IDS))


class StaleEdit(Exception):
    """The form was opened before another edit was saved."""

    def __init__(self) -> None:
        super().__init__(
            "This character was changed in another tab or on another device, so this was not saved. "
            "Look it over and try again."
        )


def data_of(character: Character, loadout: Loadout | None = None) -> CharacterData:
    """Reads the inventory too, unless the caller already has its loadout."""
    return CharacterData(
        build_from_json(character.build),
        loadout or loadout_of(character.inventory),
        play_from_json(character.play),
    )


def read_all(found: QuerySet[Character]) -> list[tuple[Character, CharacterData]]:
    """Two queries, however many there are."""
    characters = list(found.select_related("inventory"))
    return list(zip(characters, data_of_all(characters), strict=True))


def data_of_all(characters: Sequence[Character]) -> list[CharacterData]:
    """One query, if their inventories have been read."""
    loadouts = loadouts_of([character.inventory for character in characters])
    return [data_of(each, loadout) for each, loadout in zip(characters, loadouts, strict=True)]


def new_owner(request: HttpRequest) -> Visitor:
    """Who a new character will belong to. Raises LimitReached if they may not have another."""
    owned = (
        Character.objects.kept().filter(owner=request.user).count() if request.user.is_authenticated else 0
    )
    allow_new(request, "characters", owned)
    owner: Visitor = saving_user(request)
    return owner


def save_new(
    owner: Visitor, data: CharacterData, *, foe: bool = False, master: Character | None = None, post: str = ""
) -> Character:
    return save_all_new(owner, [data], foe=foe, master=master, post=post)[0]


@transaction.atomic
def save_all_new(owner: Visitor, new: Sequence[CharacterData], **columns: Any) -> list[Character]:
    """With one insert to a table. `columns` are the same for all."""
    packs = create_inventories(owner, [(data.build.name, data.loadout) for data in new], kind="character")
    characters, taken = [], []
    for data, pack in zip(new, packs, strict=True):
        character = Character(owner_id=pack.owner_id, inventory=pack, play=play_to_json(data.play), **columns)
        characters.append(character)
        taken += _set_build(character, data.build)
    Character.objects.bulk_create(characters)
    ClassTaken.objects.bulk_create(taken)
    for character, data in zip(characters, new, strict=True):
        if data.portrait:
            set_portrait(character, data.portrait)
        _keep_minions(character, data, data.minions)
    return characters


def _keep_minions(character: Character, data: CharacterData, new: Mapping[str, CharacterData]) -> None:
    if character.master_id or not (new or character.has_minions or data.play.summoned):
        return
    from characters.storage import minions  # which saves each of them through this module

    for post, each in new.items():
        minions.save_minion(character, post, each)
    minions.keep_up(character, data)


def lock(character: Character) -> None:
    """Reads it afresh, and makes other writers wait until the transaction ends."""
    lock_all([character])


def lock_all(characters: Sequence[Character]) -> None:
    """As `lock`, in one query. Several minions are locked only after their masters."""
    fresh = {row.pk: row for row in _LOCKED.all(pks=[each.pk for each in characters])}
    for character in characters:
        if character.pk not in fresh:
            raise Character.DoesNotExist
        vars(character).update(vars(fresh[character.pk]))  # which also forgets its related rows


def open_all(characters: Sequence[Character]) -> None:
    """Locks them for a change, and reads their inventories afresh too."""
    lock_all(characters)
    packs = {row.pk: row for row in _PACKS.all(pks=[each.inventory_id for each in characters])}
    for character in characters:
        character.inventory = packs[character.inventory_id]


def lock_pack(character: Character) -> None:
    """For whatever may write to both. The pack always comes first, so no two requests wait for each other."""
    Inventory.objects.select_for_update(no_key=True).only("pk").get(pk=character.inventory_id)


@transaction.atomic
def change(character: Character, edit: Callable[[CharacterData], T], revision: int | None = None) -> T:
    """Runs `edit` on the latest build and play state under a row lock, saves both, and returns its result.

    A form that replaces values passes the revision it was opened at, and gets StaleEdit if that is no longer
    current. A step such as "take 5 damage" passes none, since it builds on whatever is there. If `edit`
    raises, nothing is saved. The loadout is there to be read: items change through `inventory.services`.
    """
    if revision is not None:
        lock_pack(character)  # a new name is the pack's too
    open_all([character])
    if revision is not None and revision != character.revision:
        raise StaleEdit
    data = data_of(character)
    outcome = edit(data)
    save_all([(character, data)], revised=revision is not None)
    return outcome


def save_all(changed: Sequence[tuple[Character, CharacterData]], *, revised: bool = False) -> None:
    """The builds and play states of characters that `open_all` has locked."""
    played = []
    for character, data in changed:
        rebuilt = build_to_json(data.build) != character.build
        character.revision += rebuilt or revised
        if rebuilt:
            _save_rebuilt(character, data)
        else:
            played.append((character, data.play))
    save_plays(played)
    for character, data in changed:
        _keep_minions(character, data, {})


def save_plays(played: Sequence[tuple[Character, PlayState]]) -> None:
    """As `save_all`, for a change that no build or minion follows."""
    for character, play in played:
        character.play = play_to_json(play)
    save_together([character for character, _ in played], ["play", "revision", "updated_at"])


def _save_rebuilt(character: Character, data: CharacterData) -> None:
    character.play = play_to_json(data.play)
    if data.build.name != character.name:
        character.inventory.name = data.build.name
        Inventory.objects.filter(pk=character.inventory_id).update(name=data.build.name)
    taken = _set_build(character, data.build)
    character.classes_taken.all().delete()
    ClassTaken.objects.bulk_create(taken)
    character.save()


def _set_build(character: Character, build: Build) -> list[ClassTaken]:
    """Also sets the columns that copy from it. Returns unsaved links to its classes that the tables hold."""
    levels = build.class_levels()
    names = {key: (name, kind) for key, name, kind in _CLASSES.all() if key in levels}
    character.build = build_to_json(build)
    character.name = build.name
    character.name_key = fold(build.name)
    _set_race(character, build)
    character.level = len(build.levels)
    shown = names | {rule.key: (rule.name, "") for rule in build.personal}
    character.class_line = class_line((*shown.get(key, (key, "")), count) for key, count in levels.items())
    if build.templates:
        book = book_for(current_rulebook(), build)
        counted = [
            (book.classes[key], count) for key, count in counted_build(book, build).class_levels().items()
        ]
        character.class_line = class_line((row.name, row.kind, count) for row, count in counted)
        character.race_name = race_for(book, build).name[:_LONGEST_RACE_NAME]
    return [ClassTaken(character=character, character_class_id=key) for key in names]


def _set_race(character: Character, build: Build) -> None:
    key = build.race
    race = _RACE.first(key=key)
    creature = None if race else _CREATURE.first(key=key.removeprefix(SHADOWED))
    character.race_id, character.creature_id = race.pk if race else None, creature.pk if creature else None
    row = race or creature or next((rule for rule in build.personal if rule.key == key), None)
    character.race_name = row.name if row else plain(key).capitalize()


def usual_size(book: Rulebook, character: Character) -> str:
    """What its gear should be made for. Only a creature grows, so a race's build is not read."""
    race = book.races.get(character.build["race"])
    return (race or race_for(book, build_from_json(character.build))).size

"""A minion is a companion or summoned creature with a sheet: a character whose Build follows its master's.

Its hit points, switches, log and pack are its own. One that its master no longer has is only marked as
deleted, so an undo or a level regained brings it back as it was.
"""

from contextlib import suppress
from itertools import count

from django.db import transaction
from django.utils import timezone

from characters.formats.build_json import build_to_json
from characters.generator.monster_gear import listed_gear
from characters.generator.summoned import make_summoned, summoned_posts
from characters.models import Character
from characters.rules.book.bond import Bond
from characters.rules.book.rulebook import Rulebook
from characters.rules.build import CharacterData, PlayState
from characters.rules.compute import bonded_build, compute_sheet
from characters.rules.levels.makeup import race_for
from characters.rules.playing.clock import SUMMONS
from characters.rules.playing.play import PlayRefused
from characters.rules.playing.summons import MOST_SUMMONED
from characters.storage import database
from characters.storage.fights import take_in_behind
from characters.storage.rulebook import book_of
from inventory.models import Inventory


def is_summoned(minion: Character) -> bool:
    return minion.post.startswith(SUMMONS)


def present(*masters: Character) -> list[Character]:
    """Asks nothing of the database for characters that have never had any."""
    if not (having := {master.pk: master for master in masters if master.has_minions}):
        return []
    found = Character.objects.filter(master__in=having, deleted_at=None).select_related("inventory")
    minions = list(found.order_by("created_at", "post"))
    for minion in minions:
        minion.master = having[minion.seated_as]
    return minions


def with_minions(master: Character, data: CharacterData) -> CharacterData:
    """Adds them to its data. A companion that is away comes too, for the sake of its gear."""
    if master.has_minions:
        found = master.minions.exclude(post__startswith=SUMMONS, deleted_at__isnull=False)
        data.minions = {minion.post: each for minion, each in database.read_all(found)}
    return data


def save_minion(master: Character, post: str, data: CharacterData) -> Character:
    if not master.has_minions:
        master.has_minions = True
        Character.objects.filter(pk=master.pk).update(has_minions=True)
    return database.save_new(master.owner, data, master=master, post=post)


def _rebuild(book: Rulebook, minion: Character, bond: Bond) -> None:
    """Another creature in the same post keeps the gear, and none of the wounds."""
    build = bonded_build(book, bond)
    if build_to_json(build) == minion.build:
        return

    def replace_build(data: CharacterData) -> None:
        if build.race != data.build.race:
            data.play = PlayState()
            minion.log.all().delete()
        data.build = build

    database.lock_pack(minion)
    database.change(minion, replace_build)


def _summon(book: Rulebook, master: Character, data: CharacterData, had: list[Character]) -> None:
    posts = {each.post for each in had}
    names = {each.name for each in had if not each.deleted_at}
    for post, summoned in summoned_posts(data.play).items():
        if post in posts:
            continue
        with suppress(ValueError):  # a file may name a creature that this site lacks
            made = make_summoned(book, summoned)
            plain = made.build.name
            if summoned.count > 1 or plain in names:
                made.build.name = next(name for at in count(1) if (name := f"{plain} {at}") not in names)
            names.add(made.build.name)
            take_in_behind(master, save_minion(master, post, made))


def keep_up(master: Character, data: CharacterData) -> None:
    """Brings them into step with their master, whose row the caller has locked."""
    book, had = book_of(master), list(master.minions.select_related("inventory").order_by("-created_at"))
    bonds = compute_sheet(book, data).bonds if not all(map(is_summoned, had)) else {}
    wanted = {*bonds, *summoned_posts(data.play)}
    for minion in had:
        if minion.post in bonds:
            _rebuild(book, minion, bonds[minion.post])
        if (minion.post in wanted) == bool(minion.deleted_at):
            minion.deleted_at = None if minion.deleted_at else timezone.now()
            minion.save(update_fields=["deleted_at", "updated_at"])
    if long_gone := [each.inventory_id for each in had if each.deleted_at and is_summoned(each)][
        MOST_SUMMONED:
    ]:
        Inventory.objects.filter(pk__in=long_gone).delete()
    _summon(book, master, data, had)


@transaction.atomic
def minion_at(master: Character, post: str) -> Character:
    """A companion gets its sheet when it is first asked for."""
    database.lock(master)
    data, book = database.data_of(master), book_of(master)
    keep_up(master, data)
    if minion := master.minions.filter(post=post, deleted_at=None).first():
        return minion
    bond = compute_sheet(book, data).bonds.get(post)
    if bond is None:
        raise PlayRefused(f"{master.name} has no such companion.")
    build = bonded_build(book, bond)
    race = race_for(book, build)
    assert race.nature.creature
    return save_minion(master, post, CharacterData(build, listed_gear(book, race.nature.creature, race.size)))

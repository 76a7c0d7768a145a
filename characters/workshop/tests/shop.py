"""A character's Workshop, as its owner uses it."""

import secrets
from html import unescape

from django.contrib.messages import get_messages
from django.test import Client
from django.utils.html import strip_tags

from characters.models import Character
from characters.rules.book.advancement import xp_for
from characters.rules.build import Build, CharacterData, FeatPick, Level, PlayState, SpellPicks
from characters.storage import database
from inventory.goods.gear import Coins, Loadout
from inventory.services.pack import Pack
from inventory.tests.holders import gear
from rpgsite.tests.factories import UserFactory

SCORES = {"str": 16, "dex": 10, "con": 10, "int": 18, "wis": 18, "cha": 18}


def make_character(
    *items, owner=None, name="Ilse", of="wizard", level=5, feats=(), known=(), skills=None, spare=0, gp=20_000
):
    """Intelligence 18. `skills` are ranks, and `spare` is the XP above the level's."""
    levels = [Level(of, 4) for _ in range(level)]
    levels[-1].feats = [FeatPick(key) for key in feats]
    levels[-1].skill_points = dict(skills or {})
    build = Build(name=name, gender="female", race="human", base_scores=dict(SCORES), levels=levels)
    build.alignment, build.spells = "n", {of: SpellPicks(known=list(known))} if known else {}
    loadout = Loadout([gear(each) if isinstance(each, str) else each for each in items], Coins(gp=gp), False)
    play = PlayState(xp=xp_for(level) + spare if spare else None)
    return database.save_new(owner or UserFactory(), CharacterData(build, loadout, play))


def words(reply):
    return " ".join(unescape(strip_tags(reply.text)).split())


class Shop:
    def __init__(self, *items, **made):
        character = make_character(*items, **made)
        self.pk, self.url, self.client = character.pk, f"{character.get_absolute_url()}workshop/", Client()
        self.client.force_login(character.owner, backend="django.contrib.auth.backends.ModelBackend")

    @property
    def character(self):
        return Character.objects.get(pk=self.pk)

    @property
    def data(self):
        return database.data_of(self.character)

    @property
    def gp(self):
        return self.data.loadout.purse.total_cp / 100

    @property
    def names(self):
        return [item.name for item in self.data.loadout.items]

    def __getitem__(self, name):
        return Pack(self.character.inventory).named(name)

    def read(self, path="", **query):
        reply = self.client.get(self.url + path, query)
        assert reply.status_code == 200
        return words(reply)

    def post(self, path, **sent):
        """Returns what the user is told."""
        self.client.cookies.pop("messages", None)
        reply = self.client.post(self.url + path, {"token": secrets.token_hex(), **sent})
        if reply.status_code != 302:
            return words(reply)
        return str(list(get_messages(reply.wsgi_request))[-1])

    def undo(self):
        lines = self.character.inventory.ledger.filter(deed__undone=False, deed__is_undo=False)
        return self.post("undo/", deed=lines.latest("id").deed_id)

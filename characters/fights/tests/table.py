"""A fight as its game master drives it."""

import html

from characters.fights.joining import add_foes
from characters.fights.rows import read_rows
from characters.models import Blow
from characters.parties.tests.table import HTMX
from characters.rules.build import Build, CharacterData, CustomModifier, Level, PlayState
from characters.storage.rulebook import current_rulebook
from characters.tests.factories import fighter_gear
from inventory.goods.gear import Coins, Loadout

SCORES = {"str": 18, "dex": 14, "con": 14, "int": 10, "wis": 10, "cha": 10}


def foe(name="Grask", classes=("fighter",), *, race="human", hp=50, items=None, active=None):
    """As the factory's character: AC 16, touch 12, flat-footed 14, and at level 1 `hp` hit points."""
    build = Build(
        name=name,
        gender="male",
        race=race,
        base_scores=dict(SCORES),
        levels=[Level(key, 4) for key in classes],
    )
    play = PlayState(modifiers=[CustomModifier("Tough", "hp", "untyped", hp - 6)], active=active or {})
    return CharacterData(build, Loadout(fighter_gear() if items is None else items, Coins(gp=7)), play)


def text_of(reply):
    return html.unescape(reply.content.decode())


class Table:
    def __init__(self, client, party):
        self.client, self.party, self.url = client, party, f"{party.get_absolute_url()}fight/"

    @property
    def fight(self):
        return self.party.fights.first()

    @property
    def rows(self):
        return {row.name: row for row in read_rows(current_rulebook(), self.fight)}

    @property
    def acting(self):
        return next(name for name, row in self.rows.items() if row.combatant.pk == self.fight.acting)

    @property
    def said(self):
        return str(self.fight.log.first())

    @property
    def blow(self):
        return Blow.objects.waiting().last().pk

    def post(self, path, status=200, **data):
        reply = self.client.post(f"{self.url}{path}/", data, headers=HTMX)
        assert reply.status_code == status, text_of(reply)[-400:]
        return text_of(reply)

    def add(self, *foes, **options):
        add_foes(self.party.game_master, self.party, foes, **options)

    def start(self, **counts):
        rows = self.rows
        self.post("do/initiative", roll="start", **{f"initiative-{rows[k].id}": n for k, n in counts.items()})

    def next(self, **data):
        self.post("do/next", turn=self.fight.turns, **data)
        return self.acting

    def tick(self, names, status=200, **data):
        rows = self.rows
        who = [rows[name].id if name in rows else name for name in names.split(",")]
        return self.post("do/ticked", status, who=who, **data)

    def attack(self, attacker, target, status=200, **data):
        rows, data = self.rows, {"roll": "attack::Longsword", **data}
        return self.post(f"as/{rows[attacker].id}/play/attack", status, target=rows[target].id, **data)

    def undo(self, status=200):
        return self.post("undo", status, key=self.fight.log.filter(undone=False).first().pk)

    def lost(self, name):
        return self.rows[name].summary.damage

    def effects(self, name):
        return {effect.key: effect.rounds for effect in self.rows[name].summary.effects}

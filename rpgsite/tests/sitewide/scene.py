"""A small site with one of everything, and everyone who might come to it. Every name holds markup."""

from random import Random

from django.contrib.auth.models import Group
from django.contrib.auth.tokens import default_token_generator
from django.http import QueryDict
from django.test import Client
from django.utils import timezone
from django.utils.http import urlsafe_base64_encode

from characters.editing.builder import completing, drafts
from characters.editing.builder.draft import blank_draft
from characters.fights import editing
from characters.fights.encounters import groups, saved
from characters.fights.joining import add_foes
from characters.fights.moves import make_move
from characters.fights.turns import roll_initiative
from characters.formats.personal_rules import make_rule
from characters.formats.portrait import make_portrait
from characters.generator.generate import generate
from characters.generator.request import Request
from characters.models import Character, Encounter, Member
from characters.parties import loot, membership
from characters.rules.spell_items import spell_item
from characters.sheet.steps.attack import ATTACK
from characters.storage import database
from characters.storage.portraits import set_portrait
from characters.storage.rulebook import current_rulebook
from characters.tests.factories import CharacterFactory
from characters.tests.pictures import picture
from characters.workshop.tests.shop import make_character
from inventory.goods.crafting import new_gear
from inventory.goods.gear import Coins, Gear, Loadout
from inventory.goods.unidentified import conceal
from inventory.models import Inventory, MerchantKind, Offer, SettlementSize
from inventory.services import moving, offers, pack_care, purse, swapping
from inventory.services.action import act
from inventory.services.merchants import roll_merchant
from inventory.services.whole import create_inventory
from rpgsite.tests.factories import UserFactory
from rpgsite.tests.sitewide.calls import request, undone
from rpgsite.tests.sitewide.html import MARK

OWNER = "owner"  # of the character that most routes are tried on, who is in the party
READER = "share-link reader"
GAME_MASTER = "game master"
MEMBER = "member"
FORMER_MEMBER = "former member"
STRANGER = "stranger"
ANONYMOUS = "anonymous visitor"
GUEST = "guest"
RULE_EDITOR = "rule editor"
ADMIN = "admin"

# In the name of all that a stranger must not see.
SECRET = "Hush"


def named(name):
    return f"{SECRET} {name} {MARK}"


def _gear(book):
    """Between them these show every form that an item can have."""
    return [
        new_gear(book.catalogue, "longsword", slot="main-hand"),
        new_gear(book.catalogue, "backpack"),
        new_gear(book.catalogue, "gem-10", quantity=5),
        spell_item(book, "wand", "cure-light-wounds"),
        Gear(type="custom-weapon", name=named("blade"), attack=1, quantity=3, hp=1, notes=MARK),
    ]


class Scene:
    def __init__(self):
        self.book = current_rulebook()
        self.users = {
            visitor: UserFactory(guest=visitor == GUEST, admin=visitor == ADMIN)
            for visitor in (OWNER, READER, GAME_MASTER, MEMBER, FORMER_MEMBER, STRANGER, GUEST, ADMIN)
        }
        self.users[RULE_EDITOR] = UserFactory(is_staff=True)
        self.users[RULE_EDITOR].groups.add(Group.objects.get(name="Rule editors"))
        self.clients = {visitor: Client() for visitor in (*self.users, ANONYMOUS)}
        for visitor, user in self.users.items():
            self.clients[visitor].force_login(user, backend="django.contrib.auth.backends.ModelBackend")
        self._make_characters()
        self._make_party()
        self._make_deals()
        self._make_fight()
        self._make_encounter()
        self.clients[READER].get(f"/shared/{self.character.share_token}/")

    def new_character(self, visitor, name):
        return CharacterFactory(owner=self.users[visitor], name=name, items=_gear(self.book), gp=500)

    def _generated(self, character_class, level):
        data = generate(
            self.book, Request(race="human", character_class=character_class, level=level, seed=1)
        )
        data.build.name, data.loadout = named(character_class), Loadout(_gear(self.book), Coins(gp=500))
        if character_class == "sorcerer":
            data.build.personal = (make_rule("item", named("orb"), salt="scene", summary=MARK),)
        return database.save_new(self.users[OWNER], data)

    def _wizard(self):
        """One whose Workshop shows every form."""
        wizard = make_character(
            new_gear(self.book.catalogue, "longsword", masterwork=True, name=named("sword"), hp=1),
            "spellbook-wizards",
            spell_item(self.book, "scroll", "web"),
            owner=self.users[OWNER],
            name=named("wizard"),
            feats=["craft-magic-arms-and-armor"],
            known=["sleep"],
            skills={"spellcraft": 4},
        )
        for action, sent in (("magic/ask", {"xp": 5}), ("services/pay", {"what": MARK, "amount": 1})):
            self.clients[OWNER].post(f"{wizard.get_absolute_url()}workshop/{action}/", sent, follow=True)
        return wizard

    def _make_characters(self):
        self.character = self._generated("druid", 6)
        self.sorcerer = self._generated("sorcerer", 3)
        play = f"{self.sorcerer.get_absolute_url()}play"
        modifier = {"name": MARK, "target": "ac", "bonus_type": "luck", "value": 1}
        self.clients[OWNER].post(f"{play}/add-modifier/", modifier, headers={"HX-Request": "true"})
        self.clients[OWNER].post(f"{play}/switch-on/", {"key": "shaken"}, headers={"HX-Request": "true"})
        self.wizard = self._wizard()
        self.character.share_token = "a-share-link"
        self.character.save()
        self.deleted = self.new_character(OWNER, named("ghost"))
        Character.objects.filter(pk=self.deleted.pk).update(
            deleted_at=timezone.now(), share_token="a-dead-link"
        )
        draft = completing.pick_classes(self.book, blank_draft(self.book), Random(1))
        draft.build.name = named("draft")
        self.draft = drafts.save_new(self.users[OWNER], self.book, draft)
        self.companion = self.new_character(MEMBER, named("friend"))
        self.npc = self.new_character(GAME_MASTER, named("villain"))
        for character in (self.character, self.npc):
            set_portrait(character, make_portrait(picture()))
        self.outsiders = {
            visitor: self.new_character(visitor, f"Own {MARK}") for visitor in (FORMER_MEMBER, STRANGER)
        }

    def _make_party(self):
        game_master = self.users[GAME_MASTER]
        self.party = membership.start(game_master, named("party"))
        for character in (self.character, self.companion, self.outsiders[FORMER_MEMBER]):
            membership.join(character.owner, self.party, character)
        membership.leave(self.users[FORMER_MEMBER], self.outsiders[FORMER_MEMBER])
        Member.objects.create(party=self.party, character=self.npc, npc=True)
        self.closed_stash = create_inventory(named("chest"), game_master, Loadout(_gear(self.book)))
        self.merchant = self.new_merchant(GAME_MASTER)
        self.party.merchants.add(self.merchant)
        self.private_merchant = self.new_merchant(GAME_MASTER)

        self.hoard = loot.new_hoard(self.party, 3, Random(1))
        self.note = self.party.notes.create(
            writer=self.character, who=self.character.name, text=named("note")
        )

        def fill(stash):
            purse.earn(stash, 100_00)
            ring = new_gear(self.book.catalogue, "ring-of-protection-1")
            moving.add(stash, conceal(ring, self.book.catalogue))
            pack_care.add_item(stash, _gear(self.book)[-1])

        act(game_master, [(self.party.stash_id, "manage")], fill)

    def new_merchant(self, visitor):
        kind = MerchantKind.objects.earliest("key")
        merchant = roll_merchant(
            self.users[visitor], kind, SettlementSize.objects.earliest("stock"), Random(1)
        )
        Inventory.objects.filter(pk=merchant.pk).update(name=named("shop"))
        return merchant

    def make_offer(self, proposer, partner):
        def propose(mine, theirs):
            gives, gets = (
                swapping.side_of(mine, coins=Coins(gp=1)),
                swapping.side_of(theirs, coins=Coins(sp=1)),
            )
            return offers.propose(proposer.owner, mine, theirs, swapping.draw_up(theirs, gives, gets))

        act(proposer.owner, [(proposer.inventory_id, "manage"), (partner.inventory_id, "trade")], propose)
        return Offer.objects.latest("pk")

    def _make_deals(self):
        self.character.inventory.basket.create(order="type=torch")
        self.offer = self.make_offer(self.companion, self.character)
        act(self.users[OWNER], [(self.character.inventory_id, "manage")], pack_care.sort_by_name)

    def _make_fight(self):
        game_master = self.users[GAME_MASTER]
        add_foes(game_master, self.party, [database.data_of(self.npc)])
        self.fight = self.party.fights.get()
        self.foe = self.fight.combatants.get(character__foe=True)
        self.fight.combatants.filter(pk=self.foe.pk).update(initiative=99)
        make_move(game_master, self.party, roll_initiative, QueryDict("roll=start"))
        aim = QueryDict(f"roll=attack::Longsword&target={self.foe.pk}")
        make_move(game_master, self.party, lambda move: editing.play(move, self.foe.pk, ATTACK), aim)
        self.fight.combatants.filter(character=self.character).update(initiative=None)

    def _make_encounter(self):
        about = {"name": named("ambush"), "notes": named("plan"), "party": self.party}
        self.encounter = Encounter.objects.create(owner=self.users[GAME_MASTER], **about)
        villain = groups.in_groups(self.book, [database.data_of(self.npc)])
        saved.add(self.encounter, saved.rows_for(self.book, villain))

    def _inventory(self, inventory):
        return {
            "pk": inventory.pk,
            "item_id": inventory.items.latest("pk").pk,
            "deed_id": inventory.ledger.latest("pk").deed_id,
            "offer_id": self.offer.pk,
        }

    def places(self):
        """By name, what the parts of a route's path are filled with."""
        owner = self.users[OWNER]
        party = {"pk": self.party.pk, "invitation": self.party.invitation, "character_id": self.character.pk}
        party |= {"hoard_id": self.hoard.pk, "merchant_id": self.merchant.pk, "note_id": self.note.pk}
        party |= {"fight_id": self.fight.pk, "combatant_id": self.foe.pk, "name": "next", "step": "rest"}
        rule = {"section_key": "actions", "key": "trip"}
        below = rule | {"step": "rest", "number": 1, "part": "looks"}
        return {
            "site": {"section_key": "spells", "key": "bless"},
            "character": below | {"pk": self.character.pk},
            "npc": below | {"pk": self.npc.pk},
            "deleted": below | {"pk": self.deleted.pk},
            "draft": {"pk": self.draft.pk, "step": "details"},
            "encounter": {"pk": self.encounter.pk, "step": "describe"},
            "link": rule | {"token": self.character.share_token},
            "dead_link": rule | {"token": "a-dead-link", "invitation": "a-dead-link", "uidb64": "MA"},
            "reset_link": {
                "uidb64": urlsafe_base64_encode(str(owner.pk).encode()),
                "token": default_token_generator.make_token(owner),
            },
            "party": party,
            "party_npc": party | {"character_id": self.npc.pk},
            "pack": self._inventory(self.character.inventory),
            "npc_pack": self._inventory(self.npc.inventory),
            "stash": self._inventory(self.party.stash),
            "closed_stash": self._inventory(self.closed_stash),
            "merchant": self._inventory(self.merchant.inventory),
        }

    def send(self, call, **extra):
        """The reply has `written`, the tables that the request wrote to. Nothing is kept."""
        client = self.clients[call.visitor]
        with undone(client) as written:
            reply = request(client, call, **extra)
        reply.written = sorted(set(written))
        return reply

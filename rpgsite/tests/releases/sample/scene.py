"""The sample site in mid-play: who is there, what they own, and what each of them can open and do next."""

from random import Random

from django.contrib.auth.models import Group

from characters.models import Member, Party
from characters.parties import loot, membership
from inventory.goods.gear import Coins
from inventory.models import MerchantKind, Offer, SettlementSize
from inventory.services import offers, shopping, swapping
from inventory.services.action import act
from inventory.services.merchants import roll_merchant
from rpgsite.accounts.models import User

from . import files
from .people import Person


def _pack(character):
    return character.inventory.get_absolute_url()


def _item(character, name):
    return character.inventory.items.get(name=name).pk


class Scene:
    def __init__(self):
        self._make_people()
        self._make_characters()
        self._make_party()
        self._play()
        self._trade()

    def _make_people(self):
        self.master = Person("master", "owlbear-on-a-ladder")
        self.player = Person("player", "größere Würfel 20")
        self.editor = Person("editor", "a-quill-and-a-rule")
        self.guest, self.stranger, self.nobody = Person("guest"), Person("stranger"), Person("nobody")
        self.people = [self.master, self.player, self.editor, self.guest, self.stranger, self.nobody]
        User.objects.filter(username="master").update(is_staff=True, is_superuser=True)
        User.objects.filter(username="editor").update(is_staff=True)
        Group.objects.get(name="Rule editors").user_set.add(User.objects.get(username="editor"))
        self.master.submit("/admin/auth/group/add/", name="Regulars")

    def _make_characters(self):
        self.wizard = self.player.upload(files.WIZARD)
        self.collector = self.player.upload(files.collector())
        self.deleted = self.player.create("Ghost", "halfling", "bard", 2)
        self.orc = self.guest.upload(files.ORC_WARRIOR)
        self.druid = self.guest.upload(files.DRUID)
        self.cleric = self.guest.create("Brunna", "dwarf", "cleric", 9)
        self.npcs = [
            self.master.create("Villain", "orc", "warrior", 5),
            self.master.create("Crone", "stoneborn", "hedge-witch", 4),
        ]
        self.loner = self.stranger.create("Loner", "human", "paladin", 6)
        self.player.submit(f"{self.deleted.get_absolute_url()}delete/")
        self.guest.press(f"{self.cleric.get_absolute_url()}share/")
        self.cleric.refresh_from_db()

    def _make_party(self):
        url = self.master.submit("/parties/", name="Grey Company")
        self.party = Party.objects.get()
        for character in (self.wizard, self.orc):
            membership.join(character.owner, self.party, character)
        for character in self.npcs:
            Member.objects.create(party=self.party, character=character, npc=True)
        town = SettlementSize.objects.earliest("stock")
        self.merchants = [
            roll_merchant(self.party.game_master, kind, town, Random(1))
            for kind in (MerchantKind.objects.get(key="eel-monger"), MerchantKind.objects.earliest("key"))
        ]
        self.master.press(f"{url}merchants/open/", merchant=self.merchants[0].pk)
        self.master.press(f"{url}award/coins/", amount="40 gp", to=[self.wizard.pk, self.orc.pk])
        self.player.press(f"{url}coins/", pack=self.wizard.inventory_id, amount="12 gp 3 sp")
        self.guest.press(f"{url}put/", pack=self.orc.inventory_id, item=_item(self.orc, "Torch"), quantity=2)
        self.hoard = loot.new_hoard(self.party, 12, Random(1))

    def _play(self):
        self.guest.press(f"{self.cleric.get_absolute_url()}play/health/", change="damage", amount=11)
        self.guest.press(f"{self.cleric.get_absolute_url()}play/switch-on/", key="bless")
        self.player.press(f"{_pack(self.wizard)}items/{_item(self.wizard, 'Twig')}/use/")
        self.player.press(f"{_pack(self.wizard)}items/{_item(self.wizard, 'Bow')}/damage/", points=2)
        self.player.press(f"{_pack(self.collector)}coins/", amount="7 pp")
        self.player.press(self._undo(self.collector))
        self.player.press(f"{_pack(self.collector)}create/", type="custom", name="Lucky button")
        button = _item(self.collector, "Lucky button")
        self.player.press(f"{_pack(self.collector)}items/{button}/rename/", name="Plain button")

    def _undo(self, character):
        return f"{_pack(character)}undo/{character.inventory.ledger.latest('pk').deed_id}/"

    def _trade(self):
        def buy(buyer, shop):
            shopping.buy(buyer, shop, shop.item(self.merchants[0].inventory.items.earliest("pk").pk), 1)

        def propose(mine, theirs):
            gives = swapping.side_of(mine, [(_item(self.wizard, "Odd key"), 1)])
            gets = swapping.side_of(theirs, coins=Coins(gp=2))
            return offers.propose(self.wizard.owner, mine, theirs, swapping.draw_up(theirs, gives, gets))

        act(self.orc.owner, [(self.orc.inventory_id, "manage"), (self.merchants[0].pk, "trade")], buy)
        act(
            self.wizard.owner,
            [(self.wizard.inventory_id, "manage"), (self.orc.inventory_id, "trade")],
            propose,
        )

    def kept_characters(self):
        """Each with its owner."""
        return [
            *((character, self.player) for character in (self.wizard, self.collector)),
            *((character, self.guest) for character in (self.orc, self.druid, self.cleric)),
            *((character, self.master) for character in self.npcs),
            (self.loner, self.stranger),
        ]

    def pages(self):
        """Each address, with a text that only those who may open it see there."""
        return {
            **{character.get_absolute_url(): character.name for character, _ in self.kept_characters()},
            **{merchant.get_absolute_url(): str(merchant) for merchant in self.merchants},
            f"/shared/{self.cleric.share_token}/": "Brunna",
            "/characters/": "Magpie",
            f"{_pack(self.collector)}history/": "Lucky button",
            self.party.get_absolute_url(): "Grey Company",
            self.party.invitation_url: "Grey Company",
            f"{self.party.stash.get_absolute_url()}list.txt": "Torch",
            "/reference/races/orc/": "Fen orc",
            "/reference/classes/warrior/": "Warrior of the fens",
            "/admin/characters/race/orc/change/": "Fen orc",
            "/admin/accounts/user/": "player@example.com",
        }

    def next_steps(self):
        """What was left half done: who presses which button, and the page that then gains a text."""
        ghost, party = self.deleted.get_absolute_url(), self.party.get_absolute_url()
        stash, orc = self.party.stash.get_absolute_url(), _pack(self.orc)
        treasure = self.hoard.items[-1]["name"]
        return [
            (self.player, f"{ghost}restore/", ghost, "Ghost"),
            (self.player, self._undo(self.collector), f"{_pack(self.collector)}list.txt", "Lucky button"),
            (self.guest, f"{orc}offers/{Offer.objects.get().pk}/accept/", f"{orc}list.txt", "Odd key"),
            (self.master, f"{party}hoard/{self.hoard.pk}/drop/", f"{stash}list.txt", treasure),
        ]

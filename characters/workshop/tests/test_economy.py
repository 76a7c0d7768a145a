"""The random economy, with a wizard in it who makes things. XP and spells are counted too."""

from dataclasses import dataclass, replace
from urllib.parse import urlencode

import pytest
from django.http import QueryDict
from hypothesis import settings as hypothesis_settings
from hypothesis import strategies as st
from hypothesis.stateful import invariant, rule, run_state_machine_as_test

from characters.rules.playing.play import PlayRefused
from characters.rules.playing.roller import Roller
from characters.rules.spell_items import spell_item
from characters.sheet.play_log import take_step
from characters.sheet.steps import STEPS
from characters.storage import database
from characters.storage.rulebook import current_rulebook
from characters.workshop.tests.shop import make_character
from inventory.models import LedgerLine, Service
from inventory.services import paying, upgrading
from inventory.services.tests.economy import SETTINGS, Flow, pick, picks, who
from inventory.services.tests.market_economy import MarketEconomy
from inventory.tests.holders import gear

LEVEL_6 = 15_000


@dataclass
class WorkFlow(Flow):
    xp: int = 0
    spells: int = 0


class WorkshopEconomy(MarketEconomy):
    def __init__(self):
        super().__init__()
        self.wizard = make_character(
            "spellbook-wizards",
            "cloak-of-resistance-1",
            gear("longsword", masterwork=True),
            gear("dagger", hp=1),
            replace(spell_item(current_rulebook(), "scroll", "web"), quantity=2),
            owner=self.user,
            level=6,
            feats=["craft-magic-arms-and-armor", "craft-wondrous-item"],
            known=["resistance"],
            skills={"spellcraft": 4, "craft-weaponsmithing": 4},
            spare=100,
        )
        self.ids[0] = self.wizard.inventory_id
        self.coins_cp, self.items = self.totals()
        self.xp, self.spells = LEVEL_6 + 100, 1

    def count(self, flow, sign=1):
        super().count(flow, sign)
        self.xp += sign * getattr(flow, "xp", 0)
        self.spells += sign * getattr(flow, "spells", 0)

    def read(self):
        self.wizard.refresh_from_db()
        return database.data_of(self.wizard)

    def find(self, fits):
        return next((item.id for item in self.read().loadout.items if fits(item)), 0)

    def work(self, step, flow, die=10, **asked):
        before, roller = self.read(), Roller(typed={"Spellcraft": die})
        try:
            take_step(self.user, self.wizard, STEPS[step], QueryDict(urlencode(asked)), roller=roller)
        except PlayRefused:
            assert self.read() == before
        else:
            self.count(flow)
            self.flows[LedgerLine.objects.latest("id").deed_id] = flow

    def spend_xp(self, xp, add):
        """What is missing may be added, and is then spent at once."""
        return -min(xp, self.xp - LEVEL_6), {"add-xp": 1} if add else {}

    @rule(add=st.booleans())
    def make_a_cloak(self, add):
        xp, agreed = self.spend_xp(40, add)
        flow = WorkFlow(-500_00, {"cloak-of-resistance-1": 1}, xp)
        self.work("make", flow, type="cloak-of-resistance-1", **agreed)

    @rule(add=st.booleans())
    def enchant_a_sword(self, add):
        xp, agreed = self.spend_xp(80, add)
        sword = self.find(lambda item: item.type == "longsword" and not item.enhancement)
        self.work("enchant", WorkFlow(-1000_00, {}, xp), item=sword, enhancement=1, **agreed)

    @rule(mend=st.booleans())
    def craft_or_mend_a_dagger(self, mend):
        if mend:
            dagger = self.find(
                lambda item: (item.name, item.quantity) == ("Dagger", 1) and item.hp is not None
            )
            self.work("craft", WorkFlow(-40), item=dagger, **{"take-10": 1})
        else:
            self.work("craft", WorkFlow(-2_00, {"dagger": 3}), type="dagger", quantity=3, **{"take-10": 1})

    @rule(die=st.sampled_from([20, 1]))
    def copy_a_scroll(self, die):
        flow = WorkFlow(-200_00, {"scroll": -1}, spells=1) if die == 20 else WorkFlow()
        self.work("copy-spell", flow, die, item=self.find(lambda item: item.spell), spell="web")

    @rule(number=picks)
    def upgrade_a_cloak(self, number):
        def change(pack):
            cloak = pick([item for item in pack.items if item.type == "cloak-of-resistance-1"], number)
            upgrading.upgrade(
                pack, cloak, replace(upgrading.to_upgrade(pack, cloak), type="cloak-of-resistance-2")
            )
            return Flow(-3000_00, {"cloak-of-resistance-1": -1, "cloak-of-resistance-2": 1})

        self.attempt([0], change)

    @rule(index=who, days=st.integers(1, 3))
    def stay_at_an_inn(self, index, days):
        def change(pack):
            paying.pay_for_service(pack, Service.objects.get(pk="inn-stay-common"), days)
            return Flow(-50 * days)

        self.attempt([index], change)

    @rule()
    def undo_the_wizards_latest(self):
        self.undo(0)

    @invariant()
    def xp_and_spells_are_conserved_and_no_level_is_lost(self):
        data = self.read()
        assert data.play.xp == self.xp >= LEVEL_6
        assert len(data.build.spells["wizard"].known) == self.spells


@pytest.mark.slow
def test_making_upgrading_copying_and_paying_conserve_coins_items_and_xp(db):
    run_state_machine_as_test(WorkshopEconomy, settings=hypothesis_settings(SETTINGS, max_examples=8))


def test_each_of_those_actions_goes_through_and_is_undone(db):
    economy = WorkshopEconomy()
    start = economy.coins_cp, economy.xp, economy.spells
    actions = [
        lambda: economy.make_a_cloak(add=False),
        lambda: economy.enchant_a_sword(add=True),
        lambda: economy.craft_or_mend_a_dagger(mend=True),
        lambda: economy.craft_or_mend_a_dagger(mend=False),
        lambda: economy.copy_a_scroll(die=20),
        lambda: economy.upgrade_a_cloak(number=0),
        lambda: economy.stay_at_an_inn(index=0, days=2),
    ]
    for action in [*actions, *[economy.undo_the_wizards_latest] * len(actions)]:
        coins_cp = economy.coins_cp
        action()
        assert economy.coins_cp != coins_cp
        economy.coins_and_items_are_conserved()
        economy.xp_and_spells_are_conserved_and_no_level_is_lost()
    assert (economy.coins_cp, economy.xp, economy.spells) == start

from inventory.models import Deed
from inventory.services import purse
from inventory.tests.holders import together


def pay_both(*packs):
    for pack in packs:
        purse.earn(pack, 100)
        pack.say("Found 1 gp.")


def test_a_deed_lasts_as_long_as_some_ledger_tells_of_it(holder):
    brunna, zoe = holder(), holder(name="Zoë")
    together([brunna, zoe], pay_both)
    brunna.inventory.delete()
    assert set(Deed.objects.all()) == {line.deed for line in zoe.inventory.ledger.all()}
    assert Deed.objects.count() == 2
    zoe.inventory.delete()
    assert not Deed.objects.exists()


def test_deleting_a_user_leaves_no_deed_between_their_own_inventories(holder, owner):
    together([holder(), holder(name="Zoë")], pay_both)
    owner.delete()
    assert not Deed.objects.exists()

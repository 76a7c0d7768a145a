import pytest
from django.db.models import CharField, Q, UUIDField

from inventory.models import Inventory
from inventory.models.prepared import Among, Given, Prepared

pytestmark = pytest.mark.django_db


@pytest.fixture
def packs(owner):
    return [Inventory.objects.create(name=name, owner=owner) for name in ("Chest", "Sack", "100%s")]


def test_each_run_takes_its_own_values(packs, owner, django_assert_num_queries):
    by_id = Prepared(Inventory.objects.select_related("owner").filter(pk=Given("pk", UUIDField())))
    for pack in packs:
        with django_assert_num_queries(1):
            found = by_id.get(pk=pack.pk)
            assert (found.pk, found.name, found.owner.date_joined) == (pack.pk, pack.name, owner.date_joined)


def test_given_values_mix_with_fixed_ones(packs):
    either = Inventory.objects.filter(Q(name="Chest") | Q(name=Given("name", CharField()))).order_by("name")
    assert Prepared(either.values_list("name", flat=True)).all(name="100%s") == ["100%s", "Chest"]
    assert Prepared(either.values("name")).all(name="' OR ''='") == [{"name": "Chest"}]


def test_a_list_may_have_any_length(packs):
    among = Inventory.objects.filter(name__in=Among("names", CharField())).exclude(name="Crate")
    names = Prepared(among.order_by("name").values_list("name", flat=True))
    assert names.all(names=["Sack", "Crate", "100%s"]) == ["100%s", "Sack"]
    assert (names.all(names=["Chest"]), names.all(names=[])) == (["Chest"], [])


def test_a_later_run_sees_what_was_saved_meanwhile(packs):
    named = Prepared(Inventory.objects.filter(name=Given("name", CharField())))
    assert named.first(name="Crate") is None
    with pytest.raises(Inventory.DoesNotExist):
        named.get(name="Crate")
    Inventory.objects.filter(name="Sack").update(name="Crate")
    assert named.first(name="Crate") == packs[1]

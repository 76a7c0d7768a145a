"""Many items at once, wishes, and who has taken what. Prices are the SRD's, and a sale fetches half."""

from html import unescape

from characters.parties import membership
from characters.parties.tests.table import HTMX, everything, item_id, names_in, post, purse_of, stock
from inventory.goods.gear import Coins
from inventory.models import Item, LedgerLine, Offer, Wish
from inventory.tests.holders import gear
from inventory.tests.traders import make_merchant


def ticks(inventory_id, *names):
    return [item_id(inventory_id, name) for name in names]


def ask(client, address, **data):
    """Returns the question, and a function that says yes to it."""
    data["token"] = "once"
    reply = client.post(address, data)
    assert reply.status_code == 409
    return reply.context["refusal"].message, lambda: client.post(
        address, data | {"accept": reply.context["remedy"].key}
    )


def many_of(inventory):
    return f"{inventory.get_absolute_url()}many/"


def undo(client, inventory):
    deed = inventory.ledger.filter(deed__moved=True).latest("id").deed_id
    return client.post(f"{inventory.get_absolute_url()}undo/{deed}/", headers=HTMX)


def test_a_sale_shows_its_total_first_acts_once_and_is_undone_whole(ann, ann_client):
    pack, before = ann.inventory, everything()
    question, yes = ask(ann_client, many_of(pack), do="sell", item=ticks(pack, "Breastplate", "Longsword"))
    assert question == "Sell 2 items for 107 gp 5 sp? In use: Longsword."
    assert everything() == before
    assert [yes().status_code, yes().status_code] == [302, 302]
    assert (names_in(pack), purse_of(pack.pk)) == ({"Scale mail"}, Coins(gp=207, sp=5))
    assert pack.ledger.latest("id").text == "Sold 2 items for 107 gp 5 sp: Longsword, Breastplate."
    undo(ann_client, pack)
    assert everything() == before


def test_a_yes_to_a_total_that_has_changed_asks_again(party, owner_client):
    stock(party, gear("dagger"))
    _, yes = ask(owner_client, many_of(party.stash), do="sell", item=ticks(party.stash, "Dagger"))
    stock(party, gear("dagger"))
    assert "The total has changed. Sell 1 item for 2 gp?" in yes().text
    assert names_in(party.stash) == {"Dagger"}


def test_what_cannot_be_sold_stays_and_a_bag_goes_only_with_all_that_it_holds(party, owner_client):
    stock(party, gear("sack"), gear("backpack"), gear("dagger"), gear("greataxe"), gear("club"))
    stash = party.stash
    for name, bag in (("Dagger", "Sack"), ("Greataxe", "Backpack")):
        Item.objects.filter(name=name).update(container=item_id(stash, bag))
    Item.objects.filter(name="Club").update(hp=0)
    question, yes = ask(
        owner_client, many_of(stash), do="sell", item=ticks(stash, "Sack", "Dagger", "Backpack", "Club")
    )
    assert question == "Sell 2 items for 1 gp 5 cp? Not sold: Backpack (not empty) and Club (broken)."
    yes()
    assert names_in(stash) == {"Backpack", "Greataxe", "Club"}


def test_a_player_sells_and_splits_and_only_the_game_master_undoes_it(
    party, ann, bo, owner_client, ann_client
):
    stock(party, gear("greataxe", quantity=3), gear("longsword"), gear("dagger"), gp=9)
    before, address = everything(), f"{party.get_absolute_url()}sell-and-split/"
    question, yes = ask(ann_client, address, item=ticks(party.stash, "Greataxe", "Longsword"))
    assert question == "Sell 2 items for 37 gp 5 sp and split that between Ann and Bo?"
    yes()
    assert [purse_of(each.inventory_id).total_cp for each in (ann, bo)] == [118_75, 118_75]
    assert (names_in(party.stash), purse_of(party.stash_id)) == ({"Dagger"}, Coins(gp=9))
    assert undo(ann_client, party.stash).status_code == 409
    undo(owner_client, party.stash)
    assert everything() == before
    ask(owner_client, address, item=ticks(party.stash, "Dagger"), coins="on")[1]()
    assert (purse_of(ann.inventory_id).total_cp, purse_of(party.stash_id).total_cp) == (105_00, 0)


def test_a_player_cannot_sell_the_stash_for_themselves_or_hand_it_to_another(party, ann, bo, ann_client):
    stock(party, gear("dagger"))
    before, dagger = everything(), ticks(party.stash, "Dagger")
    for verb in ("sell", "remove", "move"):
        assert ann_client.post(many_of(party.stash), {"do": verb, "item": dagger}).status_code == 403
    reply = ann_client.post(many_of(party.stash), {"do": "give", "item": dagger, "to": bo.inventory_id})
    assert "not open to you" in reply.text and everything() == before
    ask(ann_client, many_of(party.stash), do="give", item=dagger, to=ann.inventory_id)[1]()
    assert "Dagger" in names_in(ann.inventory)


def test_a_gift_goes_straight_to_the_stash_but_is_offered_to_a_companion(party, ann, bo, ann_client):
    pack = ann.inventory
    assert [each.name for each in ann_client.get(many_of(pack)).context["receivers"]] == [
        party.stash.name,
        "Bo",
    ]
    question, yes = ask(
        ann_client, many_of(pack), do="give", item=ticks(pack, "Breastplate"), to=party.stash_id
    )
    assert question == f"Give 1 item, worth 200 gp, to {party.stash.name}?"
    yes()
    assert names_in(party.stash) == {"Breastplate"}
    rest = ticks(pack, "Longsword", "Scale mail")
    ask(ann_client, many_of(pack), do="give", item=rest, to=bo.inventory_id)[1]()
    assert len(Offer.objects.get().terms["gives"]["lots"]) == 2 and len(names_in(pack)) == 2


def test_ticked_items_go_into_one_bag_of_a_stack_come_out_and_are_removed(party, owner_client):
    stock(party, gear("sack", quantity=2), gear("dagger"), gear("torch", quantity=3))
    stash, sack = party.stash, item_id(party.stash, "Sack")
    things = ticks(stash, "Dagger", "Torch")
    ask(owner_client, many_of(stash), do="move", item=[sack, *things], container=sack)[1]()
    assert set(Item.objects.filter(pk__in=things).values_list("container__name", flat=True)) == {"Sack 2"}
    ask(owner_client, many_of(stash), do="move", item=things, container="")[1]()
    assert not Item.objects.filter(container__isnull=False).exists()
    question, yes = ask(owner_client, many_of(stash), do="remove", item=things)
    assert question.startswith("Remove 2 items, worth 2 gp 3 cp, from")
    yes()
    assert names_in(stash) == {"Sack", "Sack 2"}


def test_no_tick_or_a_stale_one_changes_nothing(party, ann, owner_client):
    stock(party, gear("dagger"))
    lines = LedgerLine.objects.count()
    assert owner_client.post(many_of(party.stash), {"do": "sell"}).status_code == 422
    theirs = ticks(ann.inventory, "Breastplate") + ticks(party.stash, "Dagger")
    assert "no longer has all" in owner_client.post(many_of(party.stash), {"do": "sell", "item": theirs}).text
    assert LedgerLine.objects.count() == lines


def test_a_wish_shows_to_all_is_passed_over_by_tick_all_and_leaves_with_its_member(
    party, ann, bo, owner_client, ann_client, bo_client
):
    stock(party, gear("dagger"), gear("greataxe"))
    want = f"{party.stash.get_absolute_url()}items/{item_id(party.stash, 'Greataxe')}/want/"
    for who, browser in ((ann, ann_client), (bo, bo_client)):
        browser.post(want, {"to": who.inventory_id}, headers=HTMX)
    assert ann_client.post(want, {"stop": bo.inventory_id}, headers=HTMX).status_code == 409
    assert "Wanted by Ann and Bo" in owner_client.get(party.get_absolute_url()).text
    shown = owner_client.get(many_of(party.stash), {"all": 1}).context["ticks"]
    assert {tick.row.name: tick.is_ticked for tick in shown} == {"Dagger": True, "Greataxe": False}
    bo_client.post(want, {"stop": bo.inventory_id}, headers=HTMX)
    question, yes = ask(owner_client, many_of(party.stash), do="sell", item=ticks(party.stash, "Greataxe"))
    assert question.endswith("Wanted: Greataxe (Ann).")
    yes()
    undo(owner_client, party.stash)
    assert "Wanted by Ann<" in bo_client.get(party.get_absolute_url()).text
    membership.leave(ann.owner, ann)
    assert not Wish.objects.exists()


def test_the_game_master_sees_what_each_has_taken_less_returns_and_undos(
    party, ann, bo, owner_client, ann_client
):
    stock(party, gear("greataxe", quantity=2), gear("longsword"), gear("dagger"), gp=10)
    stash = party.stash
    ask(
        ann_client, many_of(stash), do="give", item=ticks(stash, "Greataxe", "Longsword"), to=ann.inventory_id
    )[1]()
    post(
        ann_client, party, "put/", pack=ann.inventory_id, item=item_id(ann.inventory, "Greataxe"), quantity=1
    )
    post(owner_client, party, "split/")
    ask(owner_client, many_of(stash), do="give", item=ticks(stash, "Dagger"), to=bo.inventory_id)[1]()
    undo(owner_client, stash)
    page = owner_client.get(f"{party.get_absolute_url()}takings/")
    assert [(each.name, each.sums) for each in page.context["takings"]] == [
        ("Ann", ["35 gp", "5 gp", "40 gp"]),
        ("Bo", ["0 gp", "5 gp", "5 gp"]),
    ]
    assert "Greataxe" in unescape(page.text)
    assert ann_client.get(f"{party.get_absolute_url()}takings/").status_code == 404


def test_with_the_store_closed_the_loot_sells_to_an_open_merchant_alone(
    party, ann, bo, owner_client, ann_client
):
    stock(party, gear("greataxe", quantity=2), gear("longsword"))
    post(owner_client, party, "store/", store="closed")
    shop, own = make_merchant(party.game_master, gp=25), make_merchant(ann.owner, gp=500)
    party.merchants.add(shop.pk)
    address, before = f"{party.get_absolute_url()}sell-and-split/", everything()
    axes, sword = ticks(party.stash, "Greataxe", "Longsword")
    assert "closed the store" in ask(ann_client, address, item=axes)[0]
    assert "does not buy from" in ask(ann_client, address, item=axes, buyer=own.pk)[0]
    assert "has only 25 gp" in ask(ann_client, address, item=[axes, sword], buyer=shop.pk)[0]
    ask(ann_client, address, item=axes, buyer=shop.pk)[1]()
    assert (names_in(shop), purse_of(shop.pk).total_cp) == ({"Greataxe"}, 5_00)
    assert purse_of(bo.inventory_id).total_cp == 110_00 and everything() == before
    undo(owner_client, party.stash)
    assert (names_in(shop), purse_of(bo.inventory_id).total_cp) == (set(), 100_00)

"""What holds for every action and page: access, repeats, stale pages and bad input."""

import pytest
from django.urls import reverse

from inventory import urls
from inventory.tests.holders import gear

PAGES = {"page", "item", "item-list", "item-list-text", "history", "find-loot"}
ITEM_ROUTES = {pattern.name for pattern in urls.item_patterns}
ROUTES = sorted(ITEM_ROUTES | {pattern.name for pattern in urls.pack_patterns})
ACTIONS = [route for route in ROUTES if route not in PAGES]
BAD_NUMBERS = ["-1", "1.5e-9", "0", "9" * 5000, str(2**70), "lots", "nan", "inf", "\0", "<b>"]


def address(holder, route):
    ids = [holder.loadout.items[0].id] if route in ITEM_ROUTES else [1] if route == "undo" else []
    return reverse(f"inventory:{route}", args=[holder.pk, *ids])


def test_a_stranger_gets_404_everywhere(holder, stranger_client, client):
    brunna = holder("dagger")
    for route in ROUTES:
        for visitor in (stranger_client, client):
            send = visitor.get if route in PAGES else visitor.post
            assert send(address(brunna, route)).status_code == 404, route


def test_someone_who_may_only_look_sees_no_forms_and_changes_nothing(holder, stranger):
    theirs = holder("dagger", user=stranger, kind="showcase")
    assert 'method="post"' not in theirs.client.get(theirs.url, {"open": theirs["Dagger"].id}).text
    for route in ACTIONS:
        assert theirs.send(address(theirs, route)).status_code == (409 if route == "undo" else 403), route
    assert theirs.inventory.version == 0


def test_an_inventory_without_a_keeper_is_closed_even_to_its_owner(holder):
    brunna = holder(kind="unheard-of")
    assert brunna.client.get(brunna.url).status_code == 404


def test_no_action_answers_a_get(holder):
    brunna = holder("dagger")
    actions = set(ACTIONS) - {"many"}  # its address is also the page with its form
    assert {brunna.client.get(address(brunna, route)).status_code for route in actions} == {405}


def test_a_request_sent_twice_acts_once(holder):
    brunna = holder()
    brunna.post("coins", amount="5", token="page-1")
    assert brunna.post("coins", amount="5", token="page-1").message == "That was already done: Added 5 gp."
    brunna.post("coins", amount="1", token="page-1")
    brunna.post("coins", amount="5", token="page-2")
    assert (brunna.purse.gp, brunna.inventory.version) == (11, 3)


def test_a_stale_page_gets_a_refusal_and_fresh_panels(holder):
    brunna = holder("dagger", "torch")
    equip = address(brunna, "equip")
    brunna.post("remove", "Dagger", accept="sure")
    reply = brunna.send(equip)
    assert (reply.status_code, reply.message) == (409, "Brunna no longer has that item.")
    assert "1 of 500 items" in reply.text


def test_ids_of_someone_elses_things_change_nothing(holder, stranger):
    brunna, theirs = holder("dagger"), holder("backpack", user=stranger)
    for other_id in (theirs["Backpack"].id, theirs.inventory.ledger.get().deed_id, 2**70):
        assert brunna.send(f"{brunna.url}undo/{other_id}/").status_code == 409
    for other_id in (theirs["Backpack"].id, 2**70):
        assert brunna.send(f"{brunna.url}items/{other_id}/remove/", {"accept": "sure"}).status_code == 409
        assert brunna.post("stow", "Dagger", container=other_id).status_code in (409, 422)
    assert (brunna.inventory.version, theirs.inventory.version) == (0, 0)


@pytest.mark.parametrize(
    ("route", "field", "others"),
    [
        *[(route, "quantity", {"accept": "sure"}) for route in ("use", "split", "remove", "cash", "stow")],
        ("damage", "points", {}),
        ("coins", "amount", {}),
        ("coins", "amount", {"direction": "remove"}),
        ("buy-gems", "quantity", {"gem": "gem-10"}),
        ("buy-gems", "gem", {"quantity": 1}),
        ("add-loot", "type", {}),
        *[
            ("add-loot", field, {"type": "dagger"})
            for field in ("quantity", "size", "enhancement", "material")
        ],
        ("add-loot", "spell", {"type": "potion"}),
        *[("create", field, {"type": "custom", "name": "Map"}) for field in ("quantity", "max_hp")],
    ],
)
def test_a_bad_amount_changes_nothing(holder, route, field, others):
    brunna = holder(gear("torch", quantity=5), gp=50)
    for bad in BAD_NUMBERS:
        reply = brunna.send(address(brunna, route), {**others, field: bad})
        assert (reply.status_code, bool(reply.message)) == (422, True), bad[:20]
    assert brunna.inventory.version == 0


@pytest.mark.parametrize(
    "bad",
    [
        *[{"name": name} for name in ("", " \u200b", "a\0b", "a\x07", "x" * 101)],
        *[{"value": value} for value in ("", "-1", "2.5", "101", "sharp")],
        *[{"weight_lb": weight} for weight in ("-1", "nan", "1e999")],
        {"price": "-3"},
        {"damage": "lots"},
        {"type": "full-plate"},
    ],
)
def test_a_badly_described_item_is_not_created(holder, bad):
    brunna = holder()
    reply = brunna.post("create", **{"type": "custom-weapon", "name": "Sting", "value": 1, **bad})
    assert (reply.status_code, brunna.stacks) == (422, {})


def test_pages_survive_any_query_and_keep_names_as_text(holder):
    brunna = holder(gear("custom", name="<script>"))
    for route in PAGES:
        for bad in ("\0", "9" * 5000, "<script>"):
            page = brunna.client.get(
                address(brunna, route), dict.fromkeys(["q", "find", "page", "open"], bad)
            )
            assert page.status_code == 200
            assert route == "item-list-text" or "<script>" not in page.text


def test_without_javascript_an_action_returns_to_the_page_with_its_message(holder):
    brunna = holder("dagger")
    for message in ("Equipped Dagger.", "Dagger is already equipped."):
        page = brunna.client.post(address(brunna, "equip"), follow=True)
        assert page.redirect_chain == [(f"{brunna.url}#pack", 302)]
        assert message in page.text


def test_without_javascript_a_remedy_has_a_page_that_repeats_the_request(holder):
    brunna = holder("dagger")
    page = brunna.client.post(address(brunna, "create"), {"type": "custom", "name": "Dagger"})
    assert page.status_code == 409
    brunna.client.post(
        page.context["action"], {**dict(page.context["again"]), "accept": page.context["remedy"].key}
    )
    assert list(brunna.stacks) == ["Dagger", "Dagger 2"]


def test_without_javascript_any_other_refusal_gives_back_what_was_typed(holder):
    brunna = holder()
    typed = {"type": "custom-weapon", "name": "Sting", "value": "2", "price": "3 gp", "damage": "lots"}
    page = brunna.client.post(address(brunna, "create"), typed)
    assert page.status_code == 422
    assert "Damage dice: " in page.text
    assert '<option value="custom-weapon" selected>' in page.text
    for name in ("name", "value", "price", "damage"):
        assert f'name="{name}" value="{typed[name]}"' in page.text
    brunna.client.post(page.context["action"], typed | {"damage": "1d6"})
    assert list(brunna.stacks) == ["Sting"]


def test_without_javascript_a_retry_remembers_which_button_was_pressed(holder):
    brunna = holder(gp=5)
    page = brunna.client.post(address(brunna, "coins"), {"amount": "50 gp", "direction": "remove"})
    assert page.status_code == 409
    assert 'name="amount" value="50 gp"' in page.text
    assert 'type="hidden" name="direction" value="remove"' in page.text

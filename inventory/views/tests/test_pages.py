import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from inventory.tests.holders import gear


def listed(holder, **view):
    return [row.name for row in holder.client.get(holder.url, view).context["inventory"].listed]


def test_the_pack_lists_contents_under_their_container_and_nothing_equipped(holder):
    brunna = holder(gear("torch", inside=2), gear("dagger", slot="main-hand"), "backpack", "club")
    assert listed(brunna) == ["Backpack", "Torch", "Club"]
    assert re.findall(r">(Equip|Unequip)</button>", brunna.client.get(brunna.url).text).count("Unequip") == 1


def test_items_are_found_by_name_in_any_case_or_by_being_broken(holder):
    brunna = holder(gear("custom", name="Épée"), gear("club", hp=0), "torch")
    assert listed(brunna, find="éP") == ["Épée"]
    assert listed(brunna, broken="on") == ["Club"]


def test_the_load_is_shown_against_its_three_limits(holder):
    brunna = holder(gear("torch", quantity=25), capacity_lb=120)
    load = brunna.client.get(brunna.url).context["inventory"].load
    assert (load.weight, load.category, load.limits) == ("25 lb", "Medium load", (20, 40, 60))


def test_the_item_list_is_numbered_and_aligned(holder):
    brunna = holder(gear("full-plate", hp=24), gear("longsword", name="刀", hp=0), gear("torch", quantity=3))
    assert brunna.client.get(f"{brunna.url}list.txt").text.splitlines() == [
        "Item List",
        "1. Full plate  24 / 40 hp",
        "2. 刀           0 /  5 hp  broken",
        "3. Torch ×3    10 / 10 hp",
    ]
    assert "24 / 40" in brunna.client.get(f"{brunna.url}list/").text
    assert "Full plate" not in brunna.client.get(f"{brunna.url}list/", {"broken": "on"}).text


def test_the_history_lists_every_change_and_charts_the_purse(holder):
    brunna = holder("dagger", gp=10)
    brunna.post("coins", amount="4", direction="remove")
    brunna.post("rename", "Dagger", name="Sting")
    page = brunna.client.get(f"{brunna.url}history/")
    assert [(line.text, change, balance) for line, change, balance in page.context["lines"]] == [
        ("Renamed Dagger to Sting.", "0 gp", "6 gp"),
        ("Removed 4 gp.", "-4 gp", "6 gp"),
        ("Started with 1 item and 10 gp.", "10 gp", "10 gp"),
    ]
    assert "The purse went from 10 gp to 6 gp" in page.text


@pytest.mark.parametrize("path", ["", "list/", "history/", "items/{id}/", "items/{id}/equip/", "coins/"])
def test_300_items_take_as_many_queries_as_10(holder, path):
    counts = []
    for size in (10, 300):
        brunna = holder(
            "backpack", *(gear("dagger", name=f"Knife {n}", hp=1, inside=0) for n in range(1, size))
        )
        url = brunna.url + path.format(id=brunna["Knife 1"].id)
        brunna.client.get(brunna.url)
        with CaptureQueriesContext(connection) as queries:
            is_action = path.endswith(("equip/", "coins/"))
            reply = brunna.send(url, {"amount": "1"}) if is_action else brunna.client.get(url)
        assert reply.status_code == 200
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_a_remembered_row_keeps_its_name_as_text_and_gets_each_pages_own_token(holder):
    brunna = holder(gear("dagger", name="<!--fields-->"))
    pages = [brunna.client.get(brunna.url).text for _ in range(2)]
    tokens = [re.findall(r'/equip/">.*?name="token" value="([\w-]+)"', page) for page in pages]
    assert [len(found) for found in tokens] == [1, 1]
    assert tokens[0] != tokens[1]
    assert "&lt;!--fields--&gt;</a>" in pages[1]

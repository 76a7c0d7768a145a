"""A player follows every link, sends every form and opens every file, and learns nothing that is hidden.

The hidden things are homebrew with names and prices of their own, since the store and the rule pages rightly
show every shipped one. They are retired, so that those pages leave them out.
"""

import io
import re
import zipfile
from collections import Counter, deque
from html import unescape
from urllib.parse import urlsplit

import pytest
from django.test import Client

from characters.models import Character, Effect, Hoard, Spell
from characters.parties.tests.table import HTMX, item_id, npc_in, post
from characters.rules.spell_items import spell_item
from characters.storage.rulebook import current_rulebook
from inventory.goods.money import format_cp
from inventory.goods.owned import write_details
from inventory.goods.pricing import price_cp, sale_cp
from inventory.models import Item, ItemAbility, ItemType
from inventory.services import moving
from inventory.services.action import act
from inventory.tests.holders import gear
from inventory.tests.traders import make_merchant
from rpgsite.tests.sitewide.calls import Call, is_html, request, undone
from rpgsite.tests.sitewide.crawl import view_of
from rpgsite.tests.sitewide.html import Page

WORD = "zyx"  # in every hidden name, key, summary and note
# These reveal, as they should, or lead away from the character.
NOT_FOLLOWED = re.compile(
    r"parties:leave|characters:(delete|build)|accounts:(delete|sign-)|reference:|cast:|admin:"
)
MOST_ALIKE = 2  # requests to one view, besides one about each hidden item


def brew():
    common = {"summary": "Zyx lore.", "retired": True}
    ability = ItemAbility.objects.create(
        key="zyx-fire",
        name="Zyxfire",
        applies_to=["melee", "ranged", "ammunition"],
        price_cp=7_313_00,
        **common,
    )
    Effect.objects.create(item_ability=ability, target="extra-damage:this", operation="set", text="1d6 zyx")
    Effect.objects.create(item_ability=ability, target="damage:this", amount=1, bonus_type="luck")
    Effect.objects.create(item_ability=ability, target="attack:this", operation="note", text="Zyx glows")
    for key, name, price, kind, place in (
        ("zyx-ring", "Ring of zyx", 9_137_00, "ring", "ring"),
        ("zyx-cloak", "Cloak of zyx", 6_719_00, "wondrous", "shoulders"),
    ):
        row = ItemType.objects.create(
            key=key, name=name, price_cp=price, kind=kind, worn_at=place, magic=True, **common
        )
        Effect.objects.create(item_type=row, target="saves", amount=2, bonus_type="resistance")
        Effect.objects.create(item_type=row, target="daily:zyx-blast", amount=1)
    spell = Spell.objects.create(
        key="zyx-ward", name="Zyx ward", material_cost_cp=4_271_00, potion=True, **common
    )
    spell.levels.create(character_class_id="wizard", level=2)
    book, magic = current_rulebook(), {"enhancement": 2, "abilities": ["zyx-fire"]}
    return [
        gear("longsword", notes="Zyx forged it.", **magic),
        gear("arrows", quantity=50, **magic),
        gear("zyx-ring"),
        gear("zyx-cloak"),
        *(spell_item(book, kind, "zyx-ward") for kind in ("potion", "scroll", "wand")),
    ]


def text_of(reply):
    content = b"".join(reply.streaming_content) if reply.streaming else reply.content
    if reply.get("Content-Type") == "application/zip":
        archive = zipfile.ZipFile(io.BytesIO(content))
        content = b" ".join(name.encode() + archive.read(name) for name in archive.namelist())
    # Random tokens could spell anything.
    text = re.sub(
        r'name="(csrfmiddlewaretoken|token)" value="[^"]*"|"X-CSRFToken[^}]*',
        "",
        content.decode(errors="replace"),
    )
    return unescape(text)


def all_replies(client, starts, hidden_ids):
    """Each request is taken back, after the page that it leads to has been read."""
    waiting, seen, sent = deque(Call.to("", address) for address in starts), set(), Counter()
    while waiting:
        call = waiting.popleft()
        fields = {(each.name, each.value) for each in (*call.query, *call.body) if each.name != "token"}
        if (
            not call.match
            or NOT_FOLLOWED.match(call.route)
            or (key := (call.path, call.method, frozenset(fields))) in seen
        ):
            continue
        seen.add(key)
        about = hidden_ids & {str(call.match.kwargs.get("item_id")), *(value for _, value in fields)}
        sent[kind := (view_of(call), min(about, default=""))] += 1
        if sent[kind] > (1 if about else MOST_ALIKE) and call.url not in starts:
            continue
        with undone(client) as written:
            reply = request(client, call.but(htmx=call.method == "POST"))
            yield call, text_of(reply)
            if reply.status_code == 302 and reply.url.startswith("/"):
                yield call, text_of(client.get(reply.url))
        if is_html(reply) and not written:
            page = Page(call.url, reply.text)
            waiting += (Call.to("", link) for link in page.links if not urlsplit(link).netloc)
            for form in page.forms:
                for action, button in form.buttons or [(None, None)]:
                    values = tuple([*form.fields, button] if button and button.name else form.fields)
                    new = Call.to("", action or form.action, form.method)
                    waiting.append(new.but(query=values) if form.method == "GET" else new.but(body=values))


@pytest.mark.slow
def test_no_reply_or_file_of_a_players_holds_a_true_name_or_price(party, ann, bo, owner_client, ann_client):
    hidden, foe, stash, pack = brew(), npc_in(party), party.stash, ann.inventory
    catalogue, url = current_rulebook().catalogue, pack.get_absolute_url()
    prices = {count(each, catalogue) for each in hidden for count in (price_cp, sale_cp)}
    amounts = {text for cp in prices for text in (format_cp(cp), str(cp))}
    telling = re.compile(
        "|".join([WORD, *(rf"(?<![\w,-]){re.escape(each)}(?![\w-])" for each in amounts)]), re.I
    )

    def arm(body):
        for each in (*hidden, gear("longbow")):
            moving.add(body, each)

    act(party.game_master, [(foe.inventory_id, "manage")], arm)
    post(owner_client, party, f"npcs/{foe.pk}/loot/", unidentified="on")
    rolled = [{"type": each.type, "name": each.name, **write_details(each)} for each in hidden[:3:2]]
    hoard = Hoard.objects.create(party=party, level=9, coins={}, items=rolled)
    post(owner_client, party, f"hoard/{hoard.pk}/drop/", unidentified="on")
    shop = make_merchant(party.game_master, "dagger", gp=90_000)
    party.merchants.add(shop.pk)
    Character.objects.filter(pk=ann.pk).update(share_token="link")

    def on(inventory, name, action, **data):
        address = f"{inventory.get_absolute_url()}items/{item_id(inventory, name)}/{action}/"
        return ann_client.post(address, data, headers=HTMX)

    played = []
    worn = ["Fine longsword", "Curious ring", "Curious cloak"]
    for name in (*worn, "Fine arrows", "Longbow", "Curious potion", "Curious scroll", "Curious wand"):
        played.append(on(stash, name, "take", to=pack.pk))
    played += [on(pack, name, "equip") for name in worn]
    played += [
        on(pack, "Fine longsword", "damage", points=3),
        on(stash, "Curious ring 2", "want", to=pack.pk),
    ]
    played.append(
        ann_client.post(f"{ann.get_absolute_url()}play/pin/", {"key": "item:Fine longsword"}, headers=HTMX)
    )
    assert {reply.status_code for reply in played} == {200}
    ids = {str(pk) for pk in Item.objects.filter(details__has_key="secret").values_list("pk", flat=True)}
    ring, sheet = item_id(pack, "Curious ring"), ann.get_absolute_url()
    starts = [
        sheet,
        party.get_absolute_url(),
        f"{party.get_absolute_url()}poll/?seen=",
        f"/parties/sheets/{ann.pk}/poll/?seen=",
        f"{party.get_absolute_url()}fight/",
        "/accounts/",
        "/characters/",
        f"{sheet}?q=curious",
        f"{sheet}?q=fine",
        f"{url}sell/?with={shop.pk}",
        *(f"{url}trade/?with={other}&give={ring}" for other in (shop.pk, bo.inventory_id)),
    ]
    shared = ["/shared/link/", "/shared/link/export.json"]
    replies = [
        *((reply.request["PATH_INFO"], text_of(reply)) for reply in played),
        *all_replies(ann_client, starts, ids),
        *all_replies(Client(), shared, ids),
    ]
    assert {f"{call}: {found[0]}" for call, text in replies if (found := telling.search(text))} == set()

    routes = {call.route for call, _ in replies if isinstance(call, Call)}
    wanted = "characters:export characters:print characters:stat_block characters:log characters:roll"
    wanted += (
        " characters:duplicate characters:shared:print accounts:download inventory:history inventory:undo"
    )
    wanted += (
        " inventory:many inventory:item inventory:item-list-text inventory:propose parties:sell-and-split"
    )
    assert set(wanted.split()) - routes == set()
    assert "Nothing in the pack is called" in ann_client.get(sheet, {"find": WORD}).text
    # The same search does find what the game master sees.
    assert len({found.lower() for found in telling.findall(text_of(owner_client.get(sheet)))}) > 5

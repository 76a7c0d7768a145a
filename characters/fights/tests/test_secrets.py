"""Whatever a player can ask for during a fight holds no hidden name or number."""

import re

import pytest

from characters.fights.tests.table import foe, text_of
from characters.models import Character
from characters.parties.tests.table import HTMX, item_id
from characters.rules.build import CustomModifier, Prepared, SpellPicks
from inventory.services import moving
from inventory.services.action import act
from inventory.tests.holders import gear

NAMES = ("Zzyzx", "Qwghlm", "Xochitl", "Gnome", "Wizard")
# Hit points as they fall, AC, the two numbers of a bare line, an attack roll, a DC and an initiative count.
NUMBERS = ("7331", "7324", "7330", "477", "8642", "173", "563", "891", "187")


def strange_foe(name, **options):
    data = foe(name, hp=7331, **options)
    data.play.modifiers += [
        CustomModifier("Hard", "ac", "luck", 461),
        CustomModifier("Keen", "attack", "luck", 548),
        CustomModifier("Deep", "spell-dc", "luck", 877),
    ]
    return data


@pytest.mark.slow
def test_no_reply_to_a_player_holds_a_secret(table, dice, party, ann, ann_client, owner):
    sheet, lobby, replies = ann.get_absolute_url(), party.get_absolute_url(), []
    Character.objects.filter(pk=ann.pk).update(share_token="link")

    def look():
        addresses = [
            *(sheet + part for part in ("", "log/", "export.json", "print/", "stat-block/", "search/?q=a")),
            *(lobby + part for part in ("", "poll/", "fight/", "fight/screen/", "fight/screen/poll/")),
            f"/parties/sheets/{ann.pk}/poll/", "/shared/link/", table.fight.get_absolute_url(),
            f"{party.stash.get_absolute_url()}history/", f"{ann.inventory.get_absolute_url()}history/",
        ]  # fmt: skip
        for address in addresses:
            replies.append(ann_client.get(address))
            assert replies[-1].status_code == 200, address
        replies.append(table.client.get(f"{table.url}screen/"))

    def send(address, **data):
        replies.append(ann_client.post(address, data, headers=HTMX))
        return replies[-1].status_code

    lurker = strange_foe("Qwghlm", classes=["wizard"], race="gnome", items=[])
    lurker.build.base_scores["int"] = 16
    lurker.build.spells = {"wizard": SpellPicks(["cause-fear"], [Prepared("cause-fear")])}
    table.add(strange_foe("Zzyzx"))
    table.add(lurker, hidden=True)
    table.post("add", name="Xochitl", hp=8642, ac=173, attack=1, dice="1", hidden="on")
    rows = table.rows
    assert "Human" not in text_of(ann_client.get(table.url))
    assert send(f"{sheet}roll/", roll="attack::Longsword", target=rows["Zzyzx"].id) == 409
    send(f"{table.url}initiative/", key=ann.pk, initiative=5)
    table.start(Qwghlm=187, Zzyzx=20, Xochitl=10)
    table.post(f"as/{rows['Qwghlm'].id}/play/spells", key="cast wizard 0 cause-fear")
    look()
    table.tick("Ann", blow=table.blow)
    assert table.effects("Ann")
    table.next()
    table.attack("Zzyzx", "Ann")
    table.post("do/apply", blow=table.blow)
    table.tick("Ann", do="heal", points=9)
    dice[20] = 20
    table.attack("Xochitl", "Ann")
    table.post("do/apply", blow=table.blow)
    assert send(f"{sheet}roll/", roll="attack::Longsword", target=rows["Qwghlm"].id) == 409
    assert send(f"{sheet}roll/", roll="attack::Longsword", target=rows["Zzyzx"].id, anyway=1) == 200
    table.post("do/apply", blow=table.blow)
    table.tick("Zzyzx,Qwghlm,Xochitl,Ann", do="damage", points=1, dc=891)
    for line in ann.log.all():
        send(f"{sheet}play/undo/", key=line.pk)
    look()
    known_to_the_game_master = text_of(table.client.get(table.fight.get_absolute_url()))
    assert all(
        secret in known_to_the_game_master for secret in ("Qwghlm", "7331", "477", "563", "891", "187")
    )
    foes = [row.id for row in rows.values() if row.is_foe]
    table.client.post(f"{table.url}end/", {"fight": table.fight.pk, "defeated": foes, "looted": foes})
    look()

    hidden_ids = [rows[name].id for name in ("Qwghlm", "Xochitl")]
    hidden_ids += [str(rows[name].combatant.character_id) for name in ("Qwghlm", "Zzyzx")]
    for reply in replies:
        text = re.sub(r"<svg.*?</svg>|<select.*?</select>", "", text_of(reply), flags=re.S)
        words = set(
            re.findall(r"[\w-]+", re.sub(r'(id|key|value|for|describedby|action|post)="[^"]*"', "", text))
        )
        found = [each for each in (*NAMES[:3], *hidden_ids) if each in text_of(reply)]
        assert not found + sorted(words & {*NAMES, *NUMBERS}), reply.request["PATH_INFO"]
    assert "Human hits Ann." in text_of(ann_client.get(table.fight.get_absolute_url()))


def test_a_foe_that_is_shown_takes_the_next_number(table, ann_client):
    table.add(foe("Lurker"), hidden=True)
    table.add(foe("Grask"), foe("Mog"))
    table.start()
    assert re.findall(r"<bdi>(Human.*?)<", text_of(ann_client.get(table.url))).count("Human 3") == 0
    table.tick("Lurker", do="show")
    assert [table.rows[name].shown_as for name in ("Grask", "Mog", "Lurker")] == [
        "Human 1",
        "Human 2",
        "Human 3",
    ]


def test_polls_answer_only_when_the_fight_has_changed(table, party, ann, ann_client):
    table.add(foe())
    table.start(Grask=20, Ann=1)
    for address, after_a_turn in (
        (f"{table.url}screen/poll/", 200),
        (f"/parties/sheets/{ann.pk}/poll/", 200),
        (f"{party.get_absolute_url()}poll/", 204),  # it shows nothing of the fight
    ):
        seen = re.search(r'data-seen="(\w+)"', text_of(ann_client.get(address)))[1]
        assert ann_client.get(address, {"seen": seen}).status_code == 204
        table.next()
        assert ann_client.get(address, {"seen": seen}).status_code == after_a_turn
    assert "Your turn" in text_of(ann_client.get(ann.get_absolute_url()))


@pytest.mark.slow
def test_a_fight_tells_no_player_what_an_unidentified_item_is(table, dice, party, ann, ann_client):
    """Ann is hit with it, loots it, and then strikes with it in the next fight."""
    sheet, pack, replies = ann.get_absolute_url(), ann.inventory.get_absolute_url(), []

    def look():
        stash, log = party.stash.get_absolute_url(), table.fight.get_absolute_url()
        own = (sheet + part for part in ("", "log/", "export.json", "stat-block/"))
        for address in (*own, table.url, f"{table.url}screen/", log, stash, f"{stash}history/"):
            replies.append(ann_client.get(address, follow=True))
            assert replies[-1].status_code == 200, address

    def send(address, **data):
        replies.append(ann_client.post(address, data, headers=HTMX))
        assert replies[-1].status_code == 200, address

    sword = gear("longsword", enhancement=2, abilities=["ghost-touch"], slot="main-hand")
    table.add(foe(items=[sword]))
    table.start(Grask=20, Ann=10)
    table.attack("Grask", "Ann", roll=f"attack::{sword.name}")
    table.post("do/apply", blow=table.blow)
    table.tick("Ann", do="heal", points=20)
    foes = [table.rows["Grask"].id]
    table.client.post(f"{table.url}end/", {"fight": table.fight.pk, "looted": foes, "unidentified": "on"})
    look()

    def take(stash, own):
        moving.move(stash, own, stash.named("Fine longsword"))

    act(ann.owner, [(party.stash_id, "take"), (ann.inventory_id, "manage")], take)
    send(f"{pack}items/{item_id(ann.inventory_id, 'Fine longsword')}/equip/")
    table.add(foe("Mog"))
    table.start(Ann=20, Mog=10)
    send(f"{sheet}roll/", roll="attack::Fine longsword", target=table.rows["Mog"].id)
    table.post("do/apply", blow=table.blow)
    assert table.lost("Mog")
    look()
    for reply in replies:
        found = re.findall(r"ghost.touch|\+2 longsword|18,315|1831500", text_of(reply), re.IGNORECASE)
        assert not found, reply.request["PATH_INFO"]

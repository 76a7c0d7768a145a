"""Finds the site's pages and forms by reading its pages, so that a new one is covered by itself."""

import re
from collections import defaultdict, deque
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from django.contrib import admin
from django.urls import reverse

from rpgsite.tests.sitewide.calls import Call, is_html
from rpgsite.tests.sitewide.html import Page
from rpgsite.tests.sitewide.scene import ADMIN, ANONYMOUS, GAME_MASTER, MEMBER, OWNER

# Parts of a path that choose a row, and not what the page does with it.
ROW = re.compile(r"pk|key|id|number|\w+_id")
MOST_BUTTONS = 4


@dataclass
class Site:
    pages: list[Call] = field(default_factory=list)  # GET
    actions: list[Call] = field(default_factory=list)  # POST
    documents: list[Call] = field(default_factory=list)  # the pages that are whole HTML documents


def kind_of(name):
    """A form's rows are alike: `levels-3-hit_die`, `skill-hide` or `points-3-hide` stands for the others."""
    return re.sub(r"(?<=^skill-).+|(?<=^with-).+|(?<=^points-).+|\d+", "0", name)


def view_of(call):
    """What tells one piece of code from another. The rule tables share all but their lists and forms."""
    route = re.sub(r"^admin:(characters|inventory)_[a-z]+_(?!change)", "admin:rule_", call.route)
    if call.route.endswith("_changelist") and (call.query or call.body):
        route = "admin:changelist"
    parts = [str(value) for name, value in call.match.kwargs.items() if not ROW.fullmatch(name)]
    return call.method, route, *parts


class _Crawler:
    def __init__(self, scene):
        self.scene, self.site, self.waiting = scene, Site(), deque()
        self.sent, self.verbs = defaultdict(set), defaultdict(set)

    def is_new(self, call, verb=""):
        """Whether its view has not yet been sent this button, or one of these fields."""
        view = view_of(call)
        fields = call.body if call.method == "POST" else call.query
        names = {"", *(kind_of(each.name) for each in fields)} - {"_changelist_filters"}
        new = names - self.sent[view] or (
            verb not in self.verbs[view] and len(self.verbs[view]) < MOST_BUTTONS
        )
        self.sent[view] |= names
        self.verbs[view].add(verb)
        return new

    def add(self, call, verb=""):
        if (
            call.match
            and call.route.startswith("admin:") == (call.visitor == ADMIN)
            and self.is_new(call, verb)
        ):
            self.waiting.append(call)

    def add_form(self, source, form):
        visitor, page = source.visitor, source.url if source.method == "GET" else source.page
        # The admin's other buttons save in the same way, and only lead somewhere else.
        buttons = form.buttons[:1] if visitor == ADMIN else form.buttons
        for action, button in buttons or [(None, None)]:
            fields = [*form.fields, button] if button and button.name else form.fields
            fields = tuple(each for each in fields if each.name != "csrfmiddlewaretoken")
            call = Call.to(visitor, action or form.action, form.method).but(page=page)
            # A button's first word says what it does, as in "cast druid 1 entangle".
            verb = re.match("[a-z]*", button.value or "")[0] if button and button.name else ""
            self.add(call.but(query=fields) if form.method == "GET" else call.but(body=fields), verb)

    def visit(self, call):
        reply = self.scene.send(call)
        if call.method == "POST":
            self.site.actions.append(call)
        elif reply.status_code == 200:
            self.site.pages.append(call)
            if is_html(reply) and "<html" in reply.text:
                self.site.documents.append(call)
        elif reply.status_code == 302:
            self.add(Call.to(call.visitor, reply.url))
        # What a saved action leads to is gone again, but a preview's or a question's forms still hold.
        if is_html(reply) and not reply.written:
            page = Page(call.url, reply.text)
            for link in page.links:
                if not urlsplit(link).netloc:
                    self.add(Call.to(call.visitor, link))
            for form in page.forms:
                self.add_form(call, form)

    def run(self, starts):
        for visitor, addresses in starts.items():
            for address in addresses:
                self.waiting.append(call := Call.to(visitor, address))
                self.is_new(call)
            while self.waiting:
                self.visit(self.waiting.popleft())
        return self.site


def _rules_with_child_rows():
    """The form of one rule for each kind of inline, which a table's first rule may have no row of."""
    found = {}
    for model, table in admin.site._registry.items():
        for inline in table.inlines:
            if inline.model not in found:
                links = [each for each in inline.model._meta.fields if each.related_model is model]
                keys = inline.model.objects.values_list(
                    getattr(inline, "fk_name", None) or links[0].name, flat=True
                )
                if key := next(filter(None, keys.order_by("pk")), None):
                    name = f"admin:{model._meta.app_label}_{model._meta.model_name}_change"
                    found[inline.model] = reverse(name, args=[key])
    return list(dict.fromkeys(found.values()))


def crawl(scene):
    """Following one link of a kind would miss these starts, which show forms that their likes do not."""
    pack, merchant = scene.character.inventory, scene.merchant
    url, items = pack.get_absolute_url(), list(pack.items.order_by("pk"))
    workshop, sword = (
        f"{scene.wizard.get_absolute_url()}workshop/",
        scene.wizard.inventory.items.earliest("pk"),
    )
    owner = [
        "/",
        "/cast/?count=1&seed=1",
        "/reference/monsters/owlbear/",
        "/reference/templates/vampire/",
        f"/parties/sheets/{scene.character.pk}/poll/?seen=",
        f"/parties/{scene.party.pk}/poll/?seen=",
        scene.character.get_absolute_url(),
        scene.sorcerer.get_absolute_url(),
        f"{workshop}upgrade/?item={sword.pk}&enhancement=1",
        f"{workshop}magic/item/?type=scroll&spell=sleep",
        f"{workshop}spellbook/",
        f"{workshop}services/?spell=fly",
        scene.party.get_absolute_url(),
        scene.party.invitation_url,
        f"/shared/{scene.character.share_token}/",
        *(f"{url}items/{item.pk}/" for item in items),
        *(f"{url}loot/?type={key}" for key in ("longbow-composite", "wand&spell=bless")),
        *(f"{url}store/order/?type={key}" for key in ("longbow-composite", "wand&spell=bless")),
        f"{url}store/basket/",
        f"{url}trade/?with={merchant.pk}&give={items[0].pk}",
        f"{url}trade/?with={scene.companion.inventory_id}&give={items[0].pk}&get_coins=1",
    ]
    game_master = [
        scene.party.get_absolute_url(),
        "/parties/",
        f"/parties/{scene.party.pk}/fight/",
        f"/parties/{scene.party.pk}/fight/poll/?seen=",
        f"{scene.encounter.get_absolute_url()}?q=ogre+mage",
        f"/encounters/surprise/?difficulty=easy&levels=1&seed=1&party={scene.party.pk}",
        "/encounters/monster/?creature=ogre",
        f"/cast/?count=1&seed=1&party={scene.party.pk}",
        merchant.get_absolute_url(),
        scene.character.get_absolute_url(),
        scene.npc.get_absolute_url(),
        scene.closed_stash.get_absolute_url(),
        f"{scene.npc.inventory.get_absolute_url()}shop/?with={merchant.pk}",
    ]
    return _Crawler(scene).run(
        {
            OWNER: owner,
            GAME_MASTER: game_master,
            MEMBER: [scene.companion.get_absolute_url()],
            ANONYMOUS: ["/accounts/"],
        }
    )


def crawl_admin(scene):
    # What all rule tables share is tried on the first one found, so that is a small one.
    small = ["/admin/characters/language/", "/admin/characters/language/common/change/"]
    return _Crawler(scene).run({ADMIN: ["/admin/", *small, *_rules_with_child_rows()]})

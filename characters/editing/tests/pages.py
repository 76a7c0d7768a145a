"""Opens a page and submits its form as a browser without JavaScript would."""

from html.parser import HTMLParser

from characters.generator.generate import generate
from characters.generator.request import Request
from characters.models import Character
from characters.rules.compute import compute_sheet
from characters.storage import database


class Page(HTMLParser):
    """`values` holds what the page's form would send, and `options` the text of each select's options."""

    def __init__(self, client, url, response=None):
        super().__init__()
        self.client, self.url = client, url
        self.response = response or client.get(url)
        self.status, self.text = self.response.status_code, self.response.content.decode()
        self.values, self.options = {}, {}
        self._name = self._inside = ""
        self.feed(self.text)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        self._inside = tag
        if tag == "input" and (attrs.get("type") not in ("checkbox", "radio") or "checked" in attrs):
            default = "on" if "checked" in attrs else ""
            self.values.setdefault(attrs["name"], []).append(attrs.get("value", default))
        elif tag in ("select", "textarea"):
            self._name = attrs["name"]
            self.values.setdefault(self._name, []).append("")
            self.options.setdefault(self._name, []).append([])
        elif tag == "option" and "selected" in attrs:
            self.values[self._name][-1] = attrs.get("value", "")

    def handle_endtag(self, tag):
        self._inside = ""

    def handle_data(self, data):
        if self._inside == "textarea":
            self.values[self._name][-1] = data.removeprefix("\n").replace("\n", "\r\n")
        elif self._inside == "option":
            self.options[self._name][-1].append(data)

    def send(self, changes=None, **more):
        response = self.client.post(self.url, self.values | (changes or {}) | more, follow=True)
        return Page(
            self.client, response.redirect_chain[-1][0] if response.redirect_chain else self.url, response
        )


def page_of(client, character, place):
    return Page(client, character.get_absolute_url() + place)


def saved(character):
    return database.data_of(Character.objects.get(pk=character.pk))


def sheet_now(book, character):
    return compute_sheet(book, saved(character))


def generated(book, owner, character_class, level, seed=1, **inputs):
    request = Request(race="human", character_class=character_class, level=level, seed=seed, **inputs)
    return database.save_new(owner, generate(book, request))


def level_up(client, character, **fields):
    url = character.get_absolute_url() + "level-up/"
    return client.post(url, {"level": len(saved(character).build.levels), **fields}, follow=True)

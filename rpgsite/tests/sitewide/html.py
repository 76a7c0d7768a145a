"""Reads a page as a browser would: where its links lead, and what each of its buttons would send."""

from dataclasses import dataclass, field
from html.parser import HTMLParser
from urllib.parse import urldefrag, urljoin

from rpgsite.tests.factories import PASSWORD

# Left unescaped it makes an element, and inside a quoted attribute another attribute.
MARK = "\"' x-bad <x-bad>"


@dataclass(frozen=True)
class Field:
    name: str
    value: str | None  # None is not sent, like a box without a tick
    kind: str = "text"


@dataclass
class Form:
    method: str
    action: str
    fields: list[Field] = field(default_factory=list)
    buttons: list[tuple[str, Field]] = field(default_factory=list)  # each with the address that it sends to


def _plausible(attrs):
    """What a user might type into an empty field that has to be filled."""
    if attrs.get("type") == "password":
        return PASSWORD
    return "Ann" if "name" in attrs["name"] else attrs.get("min", "1")


class Page(HTMLParser):
    def __init__(self, url, html):
        super().__init__()
        self.url, self.links, self.forms = url, [], []
        self._by_id, self._form, self._select, self._textarea = {}, None, None, None
        self.feed(html)

    def _address(self, written):
        return urldefrag(urljoin(self.url, written or "")).url

    def _named(self, form_id):
        return self._by_id.setdefault(form_id, Form("GET", self.url))

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "a" and attrs.get("href"):
            self.links.append(self._address(attrs["href"]))
        if attrs.get("hx-get"):
            self.links.append(self._address(attrs["hx-get"]))
        if tag == "form":
            self._form = self._named(attrs.get("id") or object())
            self._form.method = attrs.get("method", "get").upper()
            self._form.action = self._address(attrs.get("action"))
            self.forms.append(self._form)
        elif tag == "option" and self._select:
            self._option(attrs)
        elif (form := self._named(attrs["form"]) if "form" in attrs else self._form) is not None:
            self._control(form, tag, attrs)

    def _control(self, form, tag, attrs):
        name = attrs.get("name", "")
        kind = attrs.get("type", "submit" if tag == "button" else "text")
        if "__prefix__" in name or "disabled" in attrs:
            return
        if tag in ("button", "input") and kind == "submit":
            action = attrs.get("formaction") and self._address(attrs["formaction"])
            form.buttons.append((action, Field(name, attrs.get("value", ""), "button")))
        elif name and tag == "input":
            value = attrs.get("value") or ""
            if kind in ("checkbox", "radio"):
                value = (value or "on") if "checked" in attrs else None
            elif not value and "required" in attrs:
                value = _plausible(attrs)
            form.fields.append(Field(name, value, kind))
        elif name and tag == "select":
            self._select = (form, name, "multiple" in attrs, [])
        elif name and tag == "textarea":
            self._textarea = (form, name)
            form.fields.append(Field(name, ""))

    def _option(self, attrs):
        if "disabled" not in attrs:
            self._select[3].append([attrs.get("value"), "selected" in attrs])

    def handle_data(self, data):
        if self._textarea:
            form, name = self._textarea
            form.fields[-1] = Field(name, data.removeprefix("\n"))
        elif self._select and self._select[3] and self._select[3][-1][0] is None:
            self._select[3][-1][0] = data.strip()

    def handle_endtag(self, tag):
        if tag == "form":
            self._form = None
        elif tag == "textarea":
            self._textarea = None
        elif tag == "select" and self._select:
            form, name, multiple, options = self._select
            first = None if multiple or not options else options[0][0]
            chosen = [value for value, selected in options if selected] or [first]
            form.fields += [Field(name, value, "select") for value in chosen]
            self._select = None


class _Injected(HTMLParser):
    found = ""

    def handle_starttag(self, tag, attrs):
        if tag == "x-bad" or "x-bad" in dict(attrs):
            self.found = self.get_starttag_text()


def mishandled_mark(html):
    """Where MARK came back as markup, or escaped twice; empty if it is text wherever it appears."""
    if "x-bad" not in html:
        return ""
    for wrong in ("<x-bad", "&amp;lt;x-bad"):
        if (at := html.find(wrong)) >= 0:
            return html[max(0, at - 80) : at + 30]
    if '" x-bad' not in html and "' x-bad" not in html:
        return ""
    parser = _Injected()
    parser.feed(html)
    return parser.found

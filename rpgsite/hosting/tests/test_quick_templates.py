"""Django's own Template is the judge of what each of these should give."""

from collections import defaultdict, namedtuple
from datetime import date
from decimal import Decimal
from itertools import product
from types import SimpleNamespace

import pytest
from django.core.exceptions import ObjectDoesNotExist
from django.http import QueryDict
from django.template import Context, Engine, Template
from django.template.loader import get_template
from django.test.utils import override_script_prefix
from django.utils.functional import SimpleLazyObject, lazystr
from django.utils.safestring import SafeString

from rpgsite.hosting.quick_templates import QuickTemplate


class Thing:
    reads = 0

    @property
    def a(self):
        self.reads += 1
        return lambda: SimpleNamespace(b=f"read {self.reads} <times>")

    @property
    def gone(self):
        raise ObjectDoesNotExist

    @property
    def broken(self):
        raise AttributeError("a bug")

    def delete(self):
        raise AssertionError("A template must not call this.")

    delete.alters_data = True

    def __str__(self):
        return "<thing>"


def values():
    plain = [None, "", "<i>'&\"", SafeString("<b>"), 0, 12345, True, 1.5, Decimal("2.50"), date(2020, 1, 2)]
    plain += [lazystr("<lazy>"), ["<x>", "y"], lambda: "<called>", lambda needed: "never"]
    holders = [{"a": each, "items": "own"} for each in plain] + [SimpleNamespace(a=each) for each in plain]
    return [
        *plain,
        *holders,
        {"a": {"b": 1}, 0: "zero"},
        defaultdict(lambda: "default"),
        QueryDict("a=1&a=2"),
        namedtuple("Pair", "a b")(None, 2),
        SimpleLazyObject(lambda: SimpleNamespace(a="<lazy>")),
        Thing(),
    ]


def outcome(template, value, **options):
    try:
        return template.render(Context({"x": value}, **options))
    except Exception as error:
        return type(error)


PATHS = [
    "x.a",
    "x.a.b",
    "x.a.0",
    "x.0",
    "x.items",
    "x.gone",
    "x.broken",
    "x.delete",
    "y",
    "y.a",
    "autoescape",
]
USES = ["{{ @ }}", "{{ @|default:'<none>' }}", "{% if @ is None %}none{% elif @ %}yes{% endif %}"]


@pytest.mark.parametrize("options", [{}, {"use_l10n": False}, {"autoescape": False}])
def test_a_variable_reads_as_in_djangos_own(options):
    engine = Engine()
    for path, use in product([*PATHS, "x.upper", "x"], USES):
        own, quick = (kind(use.replace("@", path), engine=engine) for kind in (Template, QuickTemplate))
        for one, twin in zip(values(), values(), strict=True):
            if path != "x" or " at 0x" not in str(one):
                assert outcome(quick, twin, **options) == outcome(own, one, **options), (path, use, one)


def test_a_fixed_address_reads_as_in_djangos_own_under_any_prefix():
    source = """{% load static %}{% static 'css/site.css' %} {% url 'healthz' %}
    {% url 'characters:list' as mine %}{{ mine }} {% url 'nowhere' as none %}{{ none }}"""
    own, quick = Template(source), QuickTemplate(source)
    for prefix in ("/", "/", "/game/"):
        with override_script_prefix(prefix):
            assert quick.render(Context()) == own.render(Context())
            assert f"{prefix}characters/" in quick.render(Context())


def test_the_sites_templates_take_the_short_cut():
    assert isinstance(get_template("base.html").template, QuickTemplate)

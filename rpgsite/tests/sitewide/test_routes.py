"""Every route, by GET and POST, as every kind of visitor, against `route_rules.TABLE`."""

from dataclasses import replace

import pytest
from django.urls import reverse

from rpgsite.tests.sitewide.calls import Call, routes
from rpgsite.tests.sitewide.route_rules import EVERYONE, PUBLIC, RULES
from rpgsite.tests.sitewide.scene import GAME_MASTER, MEMBER, SECRET, STRANGER

ROUTES = {name: parts for name, parts in routes() if not name.startswith("admin:")}


def is_refusal(reply):
    return reply.status_code in (403, 404) or "/sign-in/?next=" in reply.get("Location", "")


def calls_to(route, place, site):
    """With the fields of one of the route's real pages and forms, which would work if they got through."""
    path = reverse(route, kwargs={part: place[part] for part in ROUTES[route]})
    for method, found in (("GET", site.pages), ("POST", site.actions)):
        real = [call for call in found if call.route == route] or [Call("", method, path)]
        yield next((call for call in real if call.path == path), real[0]).but(path=path)


def as_sent_by(scene, visitor, call):
    """On the party's page, each visitor's forms name a pack of their own."""
    own = {GAME_MASTER: scene.npc, MEMBER: scene.companion}.get(visitor, scene.character).inventory_id
    body = tuple(replace(field, value=str(own)) if field.name == "pack" else field for field in call.body)
    return call.but(visitor=visitor, body=body)


def test_every_route_has_a_stated_rule_and_every_rule_a_route():
    assert sorted(ROUTES) == sorted(RULES)


@pytest.mark.parametrize("route", RULES)
@pytest.mark.slow
def test_a_route_lets_in_those_that_its_rule_names_and_gives_the_rest_nothing(scene, site, route):
    places, wrong, answered = scene.places(), [], False
    for place, allowed in RULES[route].items():
        for sample in calls_to(route, places[place], site):
            for visitor in sorted(EVERYONE):
                reply = scene.send(call := as_sent_by(scene, visitor, sample))
                if reply.status_code == 405:
                    break
                answered = True
                if is_refusal(reply) == (visitor in allowed):
                    wrong.append(f"{reply.status_code} on {place} for {call}")
                if reply.written and (visitor not in allowed or call.method == "GET"):
                    wrong.append(f"{reply.written} changed by {call}")
                if reply.status_code == 404 and SECRET.encode() in reply.content:
                    wrong.append(f"A name is given away to {call}")
    assert answered
    assert not wrong, "\n".join(wrong)


@pytest.mark.parametrize("visitor", [GAME_MASTER, MEMBER])
@pytest.mark.slow
def test_nobody_at_the_table_puts_in_from_another_players_pack(scene, site, visitor):
    call = next(call for call in site.actions if call.route == "parties:coins")
    assert scene.send(call).written
    assert not scene.send(call.but(visitor=visitor)).written


@pytest.mark.slow
def test_no_public_page_shows_a_stranger_anything_of_the_others(scene, site):
    for call in site.pages:
        if RULES[call.route] is PUBLIC:
            assert SECRET not in scene.send(call.but(visitor=STRANGER)).text, call


@pytest.mark.slow
def test_every_action_has_a_form_that_the_crawl_finds(scene, site):
    """Without one, the tests here would have no fields to send to it. Add its page to the crawl's starts."""
    found, places = {call.route for call in site.actions}, scene.places()
    for route in RULES.keys() - found:
        visit, _ = calls_to(route, places[next(iter(RULES[route]))], site)
        assert scene.send(visit.but(visitor=STRANGER)).status_code != 405, route

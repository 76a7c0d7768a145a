"""What `rpgsite serve` does with connections, around a stand-in for the site."""

import json
import signal
import socket
import sys
from contextlib import ExitStack, closing, suppress
from http.client import HTTPConnection
from threading import Event

import pytest

from rpgsite.hosting import server as serving_code
from rpgsite.hosting.whole_requests import THREADS
from rpgsite.tests.in_thread import serving_here, wait_until
from rpgsite.tests.processes import serving

HALF_A_FORM = b"POST / HTTP/1.1\r\nHost: a\r\nContent-Length: 9\r\n\r\nhalf"


class Site:
    def __init__(self):
        self.asked, self.may_answer = [], Event()

    def __call__(self, environ, start_response):
        self.asked.append(path := environ["PATH_INFO"])
        if path == "/slow":
            self.may_answer.wait(20)
        body = environ["wsgi.input"].read(int(environ["CONTENT_LENGTH"])).decode()
        start_response("200 OK", [])
        if path == "/large":
            return [bytes(2**16)] * 200
        return [json.dumps([body, environ.get("HTTP_X_FORWARDED_FOR"), environ["REMOTE_ADDR"]]).encode()]


@pytest.fixture
def site():
    return Site()


@pytest.fixture
def connect():
    with ExitStack() as opened:

        def connected(server, sent=b""):
            connection = HTTPConnection("127.0.0.1", server.port, timeout=20)
            opened.enter_context(closing(connection)).connect()
            connection.sock.sendall(sent)
            return connection

        yield connected


def ask(connection, path="/", body=None, **headers):
    connection.request("POST" if body else "GET", path, body, headers)
    return json.load(connection.getresponse())


def test_idle_and_slow_visitors_hold_no_thread_and_half_a_form_is_never_acted_on(site, connect):
    with serving_here(site) as server:
        large = b"GET /large HTTP/1.1\r\nHost: a\r\n\r\n"
        slow = [connect(server, sent) for sent in (b"", b"GET / HT", HALF_A_FORM, large) * (THREADS + 1)]
        assert ask(connect(server), "/whole", "a=1")[0] == "a=1"
        for each in slow:
            each.close()
    assert set(site.asked) == {"/large", "/whole"}


def test_past_the_limit_a_visitor_waits_for_a_connection_to_close(site, connect):
    with serving_here(site, most_connections=2) as server:
        first, second, third = (connect(server) for _ in range(3))
        third.request("GET", "/third")
        assert ask(first) and ask(second)
        assert "/third" not in site.asked
        first.close()
        assert third.getresponse().status == 200


def test_a_visitor_who_does_nothing_is_dropped_but_not_one_who_waits_for_the_site(site, connect, monkeypatch):
    monkeypatch.setattr(serving_code, "IDLE_SECONDS", 0.3)
    monkeypatch.setattr(serving_code, "SWEEP_SECONDS", 0.02)
    with serving_here(site) as server:
        waiting = connect(server)
        waiting.request("GET", "/slow")
        connect(server, b"GET /large HTTP/1.1\r\nHost: a\r\n\r\n")
        for idle in [connect(server, sent) for sent in (b"", b"GET / HT", HALF_A_FORM)]:
            with suppress(ConnectionResetError):
                assert idle.sock.recv(1) == b""
        wait_until(lambda: len(server.server_state.connections) == 1)
        site.may_answer.set()
        assert waiting.getresponse().status == 200


def test_stopping_finishes_the_requests_under_way(site, connect):
    with serving_here(site) as server:
        waiting, _ = connect(server), connect(server, HALF_A_FORM)
        waiting.request("GET", "/slow")
        wait_until(lambda: site.asked)
        server.should_exit = True
        wait_until(lambda: server.listener.fileno() < 0)
        site.may_answer.set()
        assert json.load(waiting.getresponse())


def test_a_body_in_pieces_arrives_whole_and_only_a_real_proxy_header_gets_through(site, connect):
    with serving_here(site) as server:
        connection, long = connect(server), "x" * 2**20
        assert ask(connection, body=iter([long.encode(), b"y"]))[0] == f"{long}y"
        headers = {"X-Forwarded-For": "192.0.2.1", "X_Forwarded_For": "192.0.2.2"}
        assert ask(connection, **headers)[1:] == ["192.0.2.1", "127.0.0.1"]


@pytest.mark.parametrize(("claimed", "sent"), [(13 * 2**20, 13 * 2**20), (2**31, 0)])
def test_a_request_that_is_too_large_gets_the_sites_explanation(connect, claimed, sent):
    with serving_here() as server:
        connection = connect(server)
        connection.request("POST", "/accounts/sign-in/", bytes(sent), {"Content-Length": str(claimed)})
        reply = connection.getresponse()
        assert reply.status == 413 and b"12 MB" in reply.read()


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such signals")
@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT])
def test_a_signal_stops_the_command_quietly(site_folder, stop):
    with serving(site_folder) as server, socket.create_connection(("127.0.0.1", server.port)):
        assert server.get("/healthz")[0] == 200
        server.process.send_signal(stop)
        assert (server.process.wait(15), server.process.stderr.read()) == (0, "")

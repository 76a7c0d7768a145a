"""A visitor over HTTP, who sends what a browser with HTMX would: cookies, form fields and panel digests."""

import gzip
import re
from dataclasses import dataclass
from html import unescape
from http.client import HTTPConnection, HTTPException
from http.cookies import SimpleCookie
from urllib.parse import urlencode

from benchmarks.servers import HOST

BOUNDARY = "a-boundary"
FORM = re.compile(r'<form [^>]*?hx-post="([^"]*)"[^>]*>(.*?)</form>', re.DOTALL)
FIELD = re.compile(r'<input type="(?:hidden|number)" name="([^"]*)"[^>]*? value="([^"]*)"')
PANEL = re.compile(r'id="panel-([\w-]+)" data-digest="(\w+)"')


class Unexpected(Exception):
    """The site answered in a way that makes the measurement worthless."""


@dataclass(frozen=True)
class Form:
    action: str
    fields: list[tuple[str, str]]


@dataclass(frozen=True)
class Reply:
    status: int
    location: str
    text: str

    def forms(self, action_part: str) -> list[Form]:
        return [
            Form(unescape(action), [(name, unescape(value)) for name, value in FIELD.findall(body)])
            for action, body in FORM.findall(self.text)
            if action_part in action
        ]

    def find(self, pattern: str) -> str:
        if found := re.search(pattern, self.text):
            return found[0]
        raise Unexpected(f"The page has nothing like {pattern}")


class Browser:
    expected: tuple[int, ...] = (200, 302)

    def __init__(self, port: int, cookies: dict[str, str] | None = None) -> None:
        self.connection = HTTPConnection(HOST, port, timeout=60)
        self.cookies = dict(cookies or {})
        self.panels: dict[str, str] = {}

    def send(self, path: str, body: str | None, headers: dict[str, str]) -> Reply:
        return self._exchange(path, None if body is None else body.encode(), headers)

    def _exchange(self, path: str, body: bytes | None, headers: dict[str, str]) -> Reply:
        headers = headers | {
            "Accept-Encoding": "gzip",
            "Cookie": "; ".join(f"{name}={value}" for name, value in self.cookies.items()),
        }
        if body is not None:
            headers.setdefault("Content-Type", "application/x-www-form-urlencoded")
        try:
            self.connection.request("GET" if body is None else "POST", path, body, headers)
            response = self.connection.getresponse()
            content = response.read()
        except (OSError, HTTPException):
            self.connection.close()  # the next request opens another
            raise
        for line in response.headers.get_all("Set-Cookie", []):
            self.cookies |= {name: morsel.coded_value for name, morsel in SimpleCookie(line).items()}
        if response.getheader("Content-Encoding") == "gzip":
            content = gzip.decompress(content)
        if response.status not in self.expected:
            raise Unexpected(f"{response.status} from {path}")
        reply = Reply(response.status, response.getheader("Location", ""), content.decode())
        self.panels.update(PANEL.findall(reply.text))
        return reply

    def get(self, path: str) -> Reply:
        return self.send(path, None, {})

    def submit(self, path: str, **fields: object) -> Reply:
        """An ordinary form. It does not follow the redirect."""
        if "csrftoken" not in self.cookies:
            self.get("/")
        reply = self.send(path, urlencode(fields | {"csrfmiddlewaretoken": self.cookies["csrftoken"]}), {})
        if not reply.location:
            raise Unexpected(f"{path} refused {fields}")
        return reply

    def upload(self, path: str, field: str, content: bytes) -> Reply:
        head = f'--{BOUNDARY}\r\nContent-Disposition: form-data; name="{field}"; filename="file"\r\n\r\n'
        headers = {
            "Content-Type": f"multipart/form-data; boundary={BOUNDARY}",
            "X-CSRFToken": self.cookies["csrftoken"],
        }
        return self._exchange(path, head.encode() + content + f"\r\n--{BOUNDARY}--\r\n".encode(), headers)

    def _htmx(self) -> dict[str, str]:
        return {"HX-Request": "true", "X-Panels": " ".join(self.panels.values())}

    def click(self, form: Form) -> Reply:
        return self.send(form.action, urlencode(form.fields), self._htmx())

    def market(self, path: str, target: str = "market-results", **query: object) -> Reply:
        """A screen of the Buy and trade panel."""
        return self.send(f"{path}?{urlencode(query)}", None, self._htmx() | {"HX-Target": target})


def pack_url(sheet: Reply) -> str:
    return sheet.find(r"/inventories/[\w-]+/")

"""The sample site's visitors, who act through its pages wherever they can."""

import json

from django.conf import settings
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.utils.html import strip_tags

from characters.models import Character


class Person:
    """With a password, they sign up. Without, their first save makes them a guest."""

    def __init__(self, name, password=None):
        self.name, self.password = name, password
        self.client = Client(headers={"Host": "localhost"})
        if password:
            fields = {"username": name, "email": f"{name}@example.com"}
            self.submit("/accounts/sign-up/", password1=password, password2=password, **fields)

    @property
    def cookie(self):
        morsel = self.client.cookies.get(settings.SESSION_COOKIE_NAME)
        return f"{morsel.key}={morsel.value}" if morsel else ""

    def submit(self, path, **fields):
        """Sends a form that leads to another page, and returns that page's address."""
        reply = self.client.post(path, fields)
        assert reply.status_code == 302, (path, " ".join(strip_tags(reply.text).split()))
        self.client.get(reply.url)  # which shows, and so clears, the message
        return reply.url

    def press(self, path, **fields):
        """As HTMX does, since it is told of a refusal by the status."""
        reply = self.client.post(path, fields, headers={"HX-Request": "true"})
        assert reply.status_code < 400, (path, " ".join(strip_tags(reply.text).split()[-40:]))

    def create(self, name, race, character_class, level):
        self.submit("/", name=name, gender="female", race=race, character_class=character_class, level=level)
        return Character.objects.get(name=name)

    def upload(self, file):
        self.submit("/characters/import/", file=SimpleUploadedFile("a.json", json.dumps(file).encode()))
        return Character.objects.get(name=file["name"])

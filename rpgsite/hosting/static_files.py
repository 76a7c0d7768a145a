"""A static file's address carries a hash of its content, so a browser keeps it until it changes.

Django's manifest storage does the same, but only after a `collectstatic` step.
"""

import hashlib
from functools import cache
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import StaticFilesStorage
from django.http import HttpRequest, HttpResponseBase
from whitenoise.middleware import WhiteNoiseMiddleware
from whitenoise.responders import StaticFile


@cache
def version(name: str) -> str:
    path = finders.find(name)
    return hashlib.sha256(Path(path).read_bytes()).hexdigest()[:12] if path and Path(path).is_file() else ""


@cache
def _versioned_url(base_url: str, name: str) -> str:
    url = StaticFilesStorage(base_url=base_url).url(name)
    return f"{url}?v={version(name)}" if version(name) else url


class VersionedStorage(StaticFilesStorage):
    def url(self, name: str | None) -> str:
        return _versioned_url(self.base_url, name) if name and not settings.DEBUG else super().url(name)


class VersionedWhiteNoise(WhiteNoiseMiddleware):  # type: ignore[misc]
    def serve(self, static_file: StaticFile, request: HttpRequest) -> HttpResponseBase:
        response: HttpResponseBase = super().serve(static_file, request)
        # During an upgrade, an old instance must not have its file kept under the new version's address.
        if request.GET.get("v") == version(request.path_info.removeprefix(self.static_prefix)):
            response["Cache-Control"] = "public, max-age=31536000, immutable"
        return response

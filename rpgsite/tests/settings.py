"""The real settings, in a data folder of the test run's own."""

import atexit
import os
import shutil
import tempfile

_folder = os.environ["RPGSITE_DATA_DIR"] = tempfile.mkdtemp(prefix="rpgsite-tests-")
atexit.register(shutil.rmtree, _folder, ignore_errors=True)

from rpgsite.settings import *  # noqa: E402, F403
from rpgsite.settings import DATA_DIR, DATABASES  # noqa: E402

# Connections that outlive their thread would keep the test database from being dropped.
DATABASES["default"]["CONN_MAX_AGE"] = 0
if "sqlite" in DATABASES["default"]["ENGINE"]:
    # In memory, tests with threads lock each other out.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Otherwise every test client lists all the static files first.
WHITENOISE_AUTOREFRESH = True

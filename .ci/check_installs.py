"""Installs rpgsite outside the checkout, from a wheel and from a git URL, and uses each as a visitor."""

import json
import os
import re
import subprocess
import sys
import tempfile
import urllib.parse
import urllib.request
import venv
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parent.parent


def use_site(address: str) -> None:
    browser = urllib.request.build_opener(
        urllib.request.ProxyHandler({}), urllib.request.HTTPCookieProcessor()
    )

    def read(path: str, form: dict[str, str] | None = None) -> str:
        data = urllib.parse.urlencode(form).encode() if form else None
        with browser.open(urllib.parse.urljoin(address, path), data, timeout=60) as reply:
            return reply.read().decode(errors="replace")

    home = read("/")
    token = re.findall(r'name="csrfmiddlewaretoken" value="([^"]+)"', home)[0]
    form = {"name": "Brunna", "gender": "female", "race": "dwarf", "character_class": "cleric", "level": "5"}
    sheet = read("/", form | {"csrfmiddlewaretoken": token})
    assert "Brunna" in sheet and "Unequip" in sheet, "The form did not lead to a sheet."
    static_files = set(re.findall(r'"(/static/[^"]+)"', home + sheet + read("/admin/")))
    assert static_files, "The pages link to no static file."
    for path in static_files:
        assert read(path), f"{path} is empty."


def check(source: str, folder: Path) -> None:
    venv.create(folder / "venv", with_pip=True)
    programs = folder / "venv" / "bin"
    install = [
        "install",
        "--quiet",
        "--disable-pip-version-check",
        "-c",
        CHECKOUT / "constraints.txt",
        source,
    ]
    subprocess.run([programs / "pip", *install], check=True, cwd=folder)
    outside = {"cwd": folder, "env": os.environ | {"RPGSITE_DATA_DIR": str(folder / "data")}, "text": True}

    with subprocess.Popen(
        [programs / "rpgsite", "serve", "--port", "0"], stdout=subprocess.PIPE, **outside
    ) as server:
        try:
            use_site(re.findall(r"http://\S+", server.stdout.readline())[0])
        finally:
            server.terminate()
    printed = subprocess.check_output([programs / "rpgsite", "generate", "--format", "json"], **outside)
    assert json.loads(printed)["format"] == "rpgsite-character"
    print(f"Works when installed from {source}")


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        dist = Path(scratch) / "dist"
        subprocess.check_output([sys.executable, "-m", "build", "--outdir", dist, CHECKOUT])
        check(str(next(dist.glob("*.whl"))), Path(scratch) / "from-wheel")
        check(f"git+{CHECKOUT.as_uri()}", Path(scratch) / "from-git")


if __name__ == "__main__":
    main()

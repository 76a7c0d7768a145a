"""Adds a release's data: `python -m rpgsite.tests.releases.record COMMIT`."""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from rpgsite.tests.releases import DATA

HERE = Path(__file__).resolve().parent
# It promised every public name. Later releases add only what `rpgsite.api` offers.
FIRST_RELEASE = "9304500"


def _git(*arguments):
    done = subprocess.run(["git", *arguments], cwd=HERE.parents[2], capture_output=True)
    if done.returncode:
        sys.exit(done.stderr.decode().strip())
    return done.stdout


def _run_in(checkout, script, *arguments):
    """Runs one of this folder's scripts against the release's code, on an SQLite site of its own."""
    ours = ("RPGSITE_", "DATABASE_URL", "DJANGO_")
    env = {name: value for name, value in os.environ.items() if not name.startswith(ours)} | {
        "PYTHONPATH": str(checkout),
        "DJANGO_SETTINGS_MODULE": "rpgsite.settings",
        "RPGSITE_DATA_DIR": str(checkout / "data"),
        "RPGSITE_SECRET_KEY": "the-sample-site-has-no-secrets",
    }
    done = subprocess.run([sys.executable, HERE / script, *arguments], env=env, stdout=subprocess.PIPE)
    if done.returncode:
        sys.exit(f"{script} failed inside the release, so nothing was recorded.")
    return done.stdout


def _record(commit):
    release = _git("rev-parse", "--verify", f"{commit}^{{commit}}").decode()[:7]
    if (DATA / release).exists():
        sys.exit(f"{release} is already recorded in {DATA / release}.")
    with tempfile.TemporaryDirectory() as temporary:
        archive, checkout, site, out = (Path(temporary, name) for name in ("code.zip", "code", "site", "out"))
        _git("archive", "--output", archive, release)
        shutil.unpack_archive(archive, checkout)
        out.mkdir()
        modules = [] if release == FIRST_RELEASE else ["rpgsite.api"]
        (out / "names.txt").write_bytes(_run_in(checkout, "names.py", *modules))
        (out / "interface.txt").write_bytes(_run_in(checkout, "interface.py"))
        _run_in(checkout, "sample_site.py", site)
        shutil.make_archive(out / "site", "xztar", site, owner="root", group="root")
        shutil.copytree(out, DATA / release)
    print(f"Recorded {release} in {DATA / release}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Keeps what a release promised as test data.")
    parser.add_argument("commit", metavar="COMMIT", help="The release's commit or tag.")
    _record(parser.parse_args().commit)

"""Holds the site to what its releases promised. docs/releases.md explains it."""

from pathlib import Path

DATA = Path(__file__).parent / "data"
# One folder a release, named by its commit.
RELEASES = sorted(path for path in DATA.glob("*") if path.is_dir())

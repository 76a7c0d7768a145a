import shutil

import pytest

from rpgsite.tests.processes import run


@pytest.fixture(scope="session")
def _started_site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    result = run(folder, "sync_rules")
    assert result.returncode == 0, result.stderr
    return folder


@pytest.fixture
def site_folder(_started_site, tmp_path):
    """The data folder of a site that has had its first start."""
    return shutil.copytree(_started_site, tmp_path / "site")

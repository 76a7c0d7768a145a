import pytest

from rpgsite.tests.releases import RELEASES
from rpgsite.tests.releases.stored import StoredSite


@pytest.fixture(scope="module", params=RELEASES, ids=lambda folder: folder.name)
def release(request):
    return request.param


@pytest.fixture(scope="module")
def stored(release):
    return StoredSite(release)


@pytest.fixture
def expect_no(release):
    """Fails with the losses that it is given, one a line."""

    def check(losses):
        if lines := list(losses):
            pytest.fail("\n  ".join([f"Lost since release {release.name}:", *lines]), pytrace=False)

    return check

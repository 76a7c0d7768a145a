from rpgsite.tests.conftest import _started_site, site_folder  # noqa: F401

import pytest

from tests.browsing import browser, playwright, site_files, visit, whole_browser  # noqa: F401
from tools.site.trial import Host


@pytest.fixture
def backend(site_files):  # noqa: F811
    """A host of the test's own, which it may change or stop."""
    with Host(dict(site_files)) as host:
        yield host

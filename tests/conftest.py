import gc
from pathlib import Path

import pytest
from hypothesis import settings

pytest_plugins = ["support.browser", "support.fixtures", "support.layout"]

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_collection_finish():
    """As a server does. The collector would otherwise take a good part of each site's start."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture(scope="session")
def shared():
    """The folder of third-party samples that may lie beside the checkout."""
    folder = Path(__file__).parents[2] / "shared"
    if not folder.is_dir():
        pytest.skip("the third-party samples in ../shared are absent")
    return folder

"""What every test may use. docs/developing.md describes the fixtures."""

import pytest
from hypothesis import settings

pytest_plugins = ["tests.support.browsers", "tests.support.databases"]

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_itemcollected(item):
    for name in ("browser", "postgres"):
        if name in item.fixturenames:
            item.add_marker(getattr(pytest.mark, name))

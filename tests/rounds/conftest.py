"""The usual table."""

import pytest

from tests.support.games import lay_table


@pytest.fixture
def table(db):
    return lay_table()

"""The fixtures really do what other tests count on."""

import pytest
from django.db import connection

from realm.accounts.models import User
from tests.support.browsers import assert_accessible
from tests.support.servers import wait_until

VENDORS = {"sqlite": "sqlite", "postgres": "postgresql"}


@pytest.mark.postgres
@pytest.mark.django_db
def test_a_marked_test_runs_on_each_database(database):
    assert connection.vendor == VENDORS[database]
    assert User.objects.count() == 0


@pytest.mark.postgres
def test_so_does_one_that_commits(transactional_db, database):
    User.objects.create_guest("Elf")
    assert (connection.vendor, User.objects.count()) == (VENDORS[database], 1)


def test_the_browser_reports_an_inline_style_and_a_missing_label(page, complaints):
    page.goto("/no-such-page/")
    page.evaluate("document.body.innerHTML = '<input style=\"color: red\">'")
    wait_until(lambda: page.evaluate("1") and complaints)
    assert "Content Security Policy" in complaints[0]
    with pytest.raises(AssertionError, match="label"):
        assert_accessible(page)
    complaints.clear()

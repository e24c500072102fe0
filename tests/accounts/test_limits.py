"""Rate limits."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from realm.accounts import limits
from realm.accounts.models import Allowance

MINUTE = timedelta(minutes=1)


@pytest.mark.postgres
def test_simultaneous_tries_are_all_counted(transactional_db):
    def attempt(_):
        try:
            return limits.spend("door", 5, MINUTE)
        finally:
            connection.close()

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(attempt, range(24))).count(0) == 5


@pytest.mark.postgres
def test_a_window_ends_and_is_swept_away(db, time_machine):
    time_machine.move_to(timezone.now(), tick=False)
    assert [limits.spend(key, 1, MINUTE) for key in ("door", "gate", "door")] == [0, 0, 60]
    time_machine.shift(45)
    assert limits.spend("door", 1, MINUTE) == 15
    time_machine.shift(15)
    assert limits.spend("door", 1, MINUTE) == 0
    assert Allowance.objects.count() == 1


@pytest.mark.parametrize(
    ("address", "counted_as"),
    [
        ("192.0.2.1", "192.0.2.1"),
        ("::ffff:192.0.2.1", "192.0.2.1"),
        ("2001:db8::7", "2001:db8::/64"),
    ],
)
def test_one_visitor_is_one_client(rf, address, counted_as):
    assert limits.client(rf.get("/", REMOTE_ADDR=address)) == counted_as

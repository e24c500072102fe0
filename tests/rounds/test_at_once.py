"""Acts that arrive together, on both databases."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection

from combat.actions import orders, rounds, seats
from combat.actions.refusals import Stale
from combat.queries.records import record
from combat.record.verify import verify
from realm.accounts.models import User
from tests.support.games import character, lay_table, monster

pytestmark = [pytest.mark.postgres, pytest.mark.django_db(transaction=True)]


def together(*acts):
    """Run each act in a thread of its own, and say which of them went through."""
    start = Barrier(len(acts))

    def attempt(act):
        start.wait()
        try:
            act()
        except Stale:
            return False
        finally:
            connection.close()
        return True

    with ThreadPoolExecutor(len(acts)) as pool:
        return list(pool.map(attempt, acts))


def sealing(table, name):
    arguments = table.player(name), table.round, table.seat(name), orders.Draft()
    return lambda: orders.seal(*arguments)


def test_the_last_seal_and_two_submits_give_one_result_and_one_next_round():
    table = lay_table(
        [character("Amazon", hp=90), character("Dwarf", hp=90), monster("Orc")], "d20"
    )
    table.seal("Amazon")
    first, again = table.round, table.round
    done = together(
        sealing(table, "Dwarf"),
        lambda: rounds.submit(table.moderator, first, 1),
        lambda: rounds.submit(table.moderator, again, 1),
    )
    assert done.count(True) == 1
    assert list(table.combat.rounds.values_list("number", "state")) == [
        (1, "resolved"),
        (2, "open"),
    ]
    assert verify(record(table.combat)).replayed == 1


def test_seals_that_arrive_together_are_all_taken():
    names = ["Amazon", "Dwarf", "Elf", "Witch"]
    table = lay_table([*map(character, names), monster("Troll")])
    assert together(*(sealing(table, name) for name in names)) == [True] * 4
    assert verify(record(table.combat)).replayed == 1


def test_an_invitation_opened_twice_at_once_seats_one_guest():
    table = lay_table()
    seats.reissue(table.moderator, table.seat("Dwarf"))
    first, second = table.seat("Dwarf").invitation, table.seat("Dwarf").invitation
    done = together(
        lambda: seats.claim(first, None, "Twin"), lambda: seats.claim(second, None, "Twin")
    )
    assert sorted(done) == [False, True]
    assert User.objects.filter(name="Twin").count() == 1

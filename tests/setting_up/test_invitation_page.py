"""The page behind an invitation link."""

import pytest
from django.test import Client

from combat.actions import seats
from realm.accounts.models import User
from tests.support.games import character, lay_table
from tests.support.pages import Visit

pytestmark = pytest.mark.django_db


@pytest.fixture
def table():
    return lay_table()


@pytest.fixture
def link(table):
    return seats.reissue(table.moderator, table.seat("Amazon")).get_absolute_url()


def test_a_scanner_claims_nothing_and_the_player_still_gets_in(client, table, link):
    people = User.objects.count()
    assert Client().get(link).status_code == Client().head(link).status_code == 200
    assert Client(enforce_csrf_checks=True).post(link, {"name": "Scanner"}).status_code == 403
    assert (table.player("Amazon"), User.objects.count()) == (None, people)
    page = Visit(client, link).fill(name="Ann").press("Take this seat")
    assert page.path == table.round.get_absolute_url()
    assert table.player("Amazon").name == "Ann"


def test_a_new_guest_is_told_once_to_keep_their_link(client, link):
    page = Visit(client, link).fill(name="Ann").press("Take this seat")
    assert "keep your private link" in page.text
    assert "keep your private link" not in Visit(client, page.path).text


@pytest.mark.parametrize("name", ["", "  ", "x" * 61, "a\x07b", "a\x00b"])
def test_a_bad_name_leaves_the_invitation_unused(client, table, link, name):
    page = Visit(client, link).fill(name=name).press("Take this seat")
    assert (page.status, page["name"]) == (400, [name])
    assert table.player("Amazon") is None


def test_one_person_holds_several_seats(table, link):
    page = Visit(table.client("Dwarf"), link).press("Take this seat as Player of Dwarf")
    assert table.player("Amazon") == table.player("Dwarf")
    assert "keep your private link" not in page.text


def test_a_seat_with_no_open_round_leads_to_the_game(client, table):
    (seat,) = seats.add(table.moderator, [character("Bob")])
    page = Visit(client, seat.invitation.get_absolute_url()).fill(name="B").press("Take this seat")
    assert page.path == table.game.get_absolute_url()


def test_a_used_link_sends_its_own_user_on_and_tells_others_what_to_do(client, table, link):
    late = Visit(Client(), link).fill(name="Late")
    Visit(client, link).fill(name="Ann").press("Take this seat")
    assert Visit(client, link).path == table.round.get_absolute_url()
    assert late.press("Take this seat").status == 410
    assert "ask your moderator" in late.text
    assert Visit(table.client("Dwarf"), link).status == 410
    assert table.player("Amazon").name == "Ann"


def test_a_withdrawn_link_says_so_and_names_no_game(client, table, link):
    seats.reissue(table.moderator, table.seat("Amazon"))
    page = Visit(client, link)
    assert page.status == 404
    assert "Ask your moderator" in page.text
    assert table.game.name not in page.text

"""Correcting a resolved round's scene."""

import pytest
from django.urls import reverse

from combat.queries.summary import summary
from tests.support.games import character, lay_table, monster
from tests.support.pages import Visit

pytestmark = pytest.mark.django_db


@pytest.fixture
def table():
    table = lay_table([character("Ann", missile=True), character("Bob"), monster("Troll")])
    table.seal("Ann", targets=["Troll"])
    table.seal("Bob", targets=["Troll"])
    return table


def correcting(table, round=None):
    return Visit(table.client(), reverse("round_correct_scene", args=[(round or table.round).pk]))


def test_a_called_number_is_corrected_with_a_reason_and_the_same_dice(table):
    first = table.round
    page = correcting(table).fill({"call-0": "8"}).press("Play it again")
    assert (page.status, page["call-0"]) == (400, ["8"])
    page.fill(reason="The passage was narrow.").press("Play it again")
    (before,), (shot,) = first.result["shots"], table.round.result["shots"]
    assert (table.round.attempt, shot["number"], shot["roll"]) == (2, 8, before["roll"])
    assert "The passage was narrow." in page.text


def test_the_reason_is_kept_while_the_scene_is_changed(table):
    page = correcting(table).fill(reason="Forgot the giant").press("pick:Giant")
    page.press("Play it again")
    assert "Giant" in table.round.result["assignments"]


def test_a_correction_that_changes_nothing_is_refused(table):
    assert "Nothing was changed" in correcting(table).fill(reason="x").press("Play it again").text


def test_an_order_that_no_longer_fits_is_named():
    table = lay_table([character("Ann"), monster("Troll")])
    table.seal("Ann", **{"from": "left"})
    page = correcting(table).fill(reason="x", approaches=["front"])
    assert "The order for Ann no longer fits" in page.press("Play it again").text


def test_only_the_latest_resolved_round_is_offered(table):
    first = table.round
    table.open_next()
    table.play()
    assert "Only the latest resolved round" in correcting(table, first).text


@pytest.mark.parametrize("dead", [[], ["Ann", "Bob", "Troll"]])
def test_a_scene_with_nobody_left_is_refused(table, dead):
    page = correcting(table).fill(reason="x", dead=dead)
    for name in () if dead else ("Ann", "Bob", "Troll"):
        page.press(f"Take {name} out of the scene")
    assert (page.press("Play it again").status, table.round.attempt) == (400, 1)


def test_a_figure_marked_dead_is_among_the_kills(table):
    correcting(table).fill(reason="It had died", dead=["Troll"]).press("Play it again")
    assert [kill.victim for kill in summary(table.combat).kills] == ["Troll"]

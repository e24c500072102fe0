"""The shared and audit pages in a real browser."""

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from combat.actions import combats, corrections
from tests.support.browsers import assert_accessible
from tests.support.records import fought


@pytest.fixture
def table(transactional_db):
    table = fought()
    corrections.correct(table.moderator, table.round, "He meant to pass", orders={"Dwarf": None})
    return table


def test_a_stranger_reads_a_combat_on_a_phone(table, new_page):
    page = new_page(phone=True)
    table.open_next()
    page.goto(table.combat.shares.get(number=None).get_absolute_url())
    expect(page.get_by_role("heading", name="Round 2 waits for Amazon, Dwarf")).to_be_visible()
    assert_accessible(page)
    combats.end(table.moderator, table.round, dead=["Troll"])
    page.reload()
    expect(page.get_by_role("heading", name="The combat is over")).to_be_visible()
    assert_accessible(page)
    page.get_by_role("link", name="Round 1").click()
    page.get_by_text("Replaced", exact=True).click()
    expect(page.get_by_text("attempt 2 replaces this result")).to_be_visible()
    assert_accessible(page)
    page.goto("/s/revoked/")
    assert_accessible(page)


def test_a_player_filters_the_history_and_steps_through_a_round(table, new_page):
    page = new_page(table.player("Amazon").user, phone=True, dark=True)
    page.goto(reverse("game_history", args=[table.game.pk]))
    page.get_by_text("Filter the history").click()
    page.get_by_label("Kind of act").select_option("round_corrected")
    page.get_by_role("button", name="Show").click()
    expect(page.get_by_role("heading", name="1 entry")).to_be_visible()
    page.get_by_text("Mod corrected round 1").click()
    expect(page.get_by_text(table.round.correction.hash)).to_be_visible()
    assert_accessible(page)
    page.get_by_role("link", name="Audit this round").click()
    page.get_by_role("link", name="Next").click()
    expect(page.get_by_text("Step 2 of")).to_be_visible()
    expect(page.get_by_role("link", name="Next")).to_be_focused()
    assert_accessible(page)


def test_a_moderator_voids_a_round(table, new_page):
    page = new_page(table.moderator.user)
    page.goto(reverse("round_correct", args=[table.round.pk]))
    assert_accessible(page)
    page.get_by_label("Why is it voided?").fill("Wrong Troll")
    page.get_by_role("button", name="Void round 1").click()
    expect(page.get_by_text("open again with new dice")).to_be_visible()
    assert (table.round.attempt, table.round.is_open) == (3, True)

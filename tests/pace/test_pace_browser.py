"""The pace page in a browser."""

from django.urls import reverse
from playwright.sync_api import expect

from realm.outbox.delivery import deliver_due
from tests.support.browsers import assert_accessible
from tests.support.games import lay_table


def test_a_moderator_sets_a_pace_and_sees_a_webhook_fail(new_page, discord):
    table = lay_table()
    page = new_page(table.moderator.user, phone=True)
    page.goto(reverse("game_pace", args=[table.game.pk]))
    expect(page.get_by_label("Hour of the day")).to_be_hidden()
    page.get_by_label("A fixed hour each day").check()
    page.get_by_label("Hour of the day").select_option("18:00")
    page.get_by_role("button", name="Save the pace").click()
    expect(page.get_by_text("The pace is saved.")).to_be_visible()
    assert table.round.deadline.hour == 18

    page.get_by_label("Webhook URL").fill(discord.url)
    page.get_by_role("button", name="Save the webhook").click()
    page.get_by_role("button", name="Send a test").click()
    expect(page.get_by_text("Sending to")).to_be_visible()
    discord.replies.append((404, {}, ""))
    deliver_due()
    expect(page.get_by_text("Discord no longer knows this webhook")).to_be_visible()
    assert_accessible(page)

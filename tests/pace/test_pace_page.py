"""The pace page and the moderator's controls, through HTTP."""

from datetime import timedelta

import pytest
from django.urls import reverse

from realm.outbox.delivery import deliver_due
from realm.outbox.models import Webhook


@pytest.fixture
def send(table):
    client = table.client()

    def send(name, **data):
        subject = table.round if name.startswith("round") else table.game
        return client.post(reverse(name, args=[subject.pk]), data, follow=True)

    return send


def page(table):
    return table.client().get(reverse("game_pace", args=[table.game.pk])).text


def test_a_moderator_sets_the_pace(table, send):
    send("game_pace", pace="daily", pace_hour="0", pace_hours="", time_zone="Europe/London")
    game = table.game
    assert (game.pace, game.pace_hour, game.time_zone) == ("daily", 0, "Europe/London")


def test_a_bad_pace_keeps_what_was_typed(table, send):
    reply = send("game_pace", pace="hours", pace_hours="9999", time_zone="UTC")
    assert (reply.status_code, table.game.pace_hours) == (400, 24)
    assert 'value="9999"' in reply.text


def test_the_page_says_when_there_is_no_mail_server(table, settings):
    assert "No mail server" in page(table)
    settings.EMAIL_HOST = "127.0.0.1"
    assert "No mail server" not in page(table)


def test_a_webhook_that_is_not_public_https_is_refused(send, discord, settings):
    settings.REALM_ALLOW_PRIVATE_WEBHOOKS = False
    reply = send("game_webhook", url=discord.url.replace("http:", "https:"))
    assert (reply.status_code, Webhook.objects.count()) == (400, 0)
    assert "only to public addresses" in reply.text


def test_a_webhooks_test_shows_its_failure_and_never_its_url(table, send, discord):
    send("game_webhook", url=f" {discord.url} ")
    discord.replies.append((404, {}, ""))
    assert "Sending to" in send("game_webhook_test").text
    deliver_due()
    assert "no longer knows this webhook" in page(table)
    assert "Posting to Discord failed" in table.client().get(table.round.get_absolute_url()).text
    send("game_webhook_test")
    deliver_due()
    assert "Working" in page(table)
    assert "hush" not in page(table) + "".join(table.game.entries.values_list("text", flat=True))
    send("game_webhook_remove")
    assert "no webhook to test" in send("game_webhook_test").text


def test_the_controls_extend_nudge_pause_and_resume(table, send):
    round = table.round
    send("round_extend", wait=round.wait, hours=6)
    assert table.round.deadline == round.deadline + timedelta(hours=6)
    assert "whole number" in send("round_extend", wait=round.wait, hours="six").text
    assert "moved on" in send("round_extend", wait=round.wait + 1, hours=6).text
    assert "reaches Amazon, Dwarf and Elf" in send("round_nudge", wait=round.wait).text
    assert "Resume the game" in send("game_pause", next=round.get_absolute_url()).text
    reply = send("game_resume", next="//elsewhere.example/")
    assert reply.redirect_chain == [(reverse("game_pace", args=[round.game_id]), 302)]
    assert table.game.paused_at is None

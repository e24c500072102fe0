"""Who is told what, by email and by webhook."""

import json
from datetime import UTC, datetime

import pytest

from combat.actions import corrections, pace, rounds, seats, shares
from combat.actions.refusals import Stale
from realm.accounts.models import User
from realm.outbox.models import Message
from tests.support.games import character, monster

PLAYERS = ("Amazon", "Dwarf", "Elf")


def next_round(table, heard):
    table.play()
    heard.look()
    table.open_next()


def test_a_new_round_calls_its_players(table, heard):
    next_round(table, heard)
    assert heard.look() == [(name, "Your move") for name in PLAYERS]
    assert heard.mail[0].subject == "Your move: The Ford, round 2 (The Long Road)"
    assert table.round.get_absolute_url() in heard.mail[0].body
    assert heard.pings == [["2", "3", "4"]]
    assert "<@2> <@3> <@4>" in heard.posts[0]["content"]


def test_someone_with_two_seats_is_told_once(table, heard):
    seats.hand_over(table.moderator, table.seat("Elf"), table.player("Dwarf"))
    assert heard.look() == [("Dwarf", "Your move")]
    next_round(table, heard)
    assert heard.look() == [("Amazon", "Your move"), ("Dwarf", "Your move")]


def test_the_awaited_get_one_reminder_even_if_the_deadline_moves(table, clock, heard):
    table.seal("Elf")
    clock.run(17.9)
    assert heard.look() == []
    clock.run(0.1)
    assert heard.look() == [("Amazon", "Reminder"), ("Dwarf", "Reminder")]
    assert heard.pings == [["2", "3"]]
    pace.extend(table.moderator, table.round, table.round.wait, 24)
    assert heard.look() == [("Amazon", "New deadline"), ("Dwarf", "New deadline")]
    clock.run(29)
    assert (heard.look(), heard.posts) == ([], [])


def test_a_result_goes_to_everyone_and_asks_the_moderator_for_the_next_round(table, heard):
    round = table.play()
    assert heard.look() == [(name, "Resolved") for name in (*PLAYERS, "Mod")]
    assert [m.to for m in heard.mail if "open the next round" in m.body] == [["Mod@example.org"]]
    [post] = heard.posts
    assert round.outcome.fingerprint in post["content"]
    assert post["content"].endswith(table.combat.shares.get(number=1).get_absolute_url())
    assert heard.pings == [[]]


def test_a_correction_is_announced_without_reviving_a_revoked_link(table, heard):
    round = table.play()
    heard.look()
    shares.revoke(table.moderator, table.combat, 1)
    corrections.correct(table.moderator, round, "A slip", orders={"Elf": {"targets": ["Troll"]}})
    assert ("Elf", "Corrected") in heard.look()
    assert "A slip" in heard.posts[0]["content"]
    assert heard.posts[0]["content"].endswith(table.round.get_absolute_url())


def test_editing_an_order_sends_nothing(table, heard):
    for edit in range(5):
        table.save("Elf", note=f"Draft {edit}")
        table.seal("Elf", note=f"Seal {edit}")
    assert (heard.look(), heard.posts) == ([], [])


def test_an_edit_to_the_scene_tells_only_those_whom_it_unsealed(table, heard):
    next_round(table, heard)
    heard.look()
    table.seal("Elf")
    for newcomer in ("Bat", "Ogre"):
        scene = table.round.scene
        scene["figures"] += [monster(newcomer), character(f"{newcomer} Hunter")]
        rounds.edit_scene(table.moderator, table.round, scene)
    assert (heard.look(), heard.pings) == ([("Elf", "Seal again")], [["4"]])


def test_a_call_that_is_overtaken_by_the_result_is_not_sent(table, heard):
    next_round(table, heard)
    table.play()
    assert {headline for _, headline in heard.look()} == {"Resolved"}


def test_a_nudge_names_those_it_cannot_reach_and_is_not_repeated(table, clock, heard):
    table.seal("Elf")
    User.objects.filter(name__endswith="Dwarf").update(wants_email=False, discord_id="")
    assert pace.nudge(table.moderator, table.round, table.round.wait) == ["Dwarf"]
    assert (heard.look(), heard.pings) == ([("Amazon", "A nudge")], [["2"]])
    with pytest.raises(Stale, match="an hour ago"):
        pace.nudge(table.moderator, table.round, table.round.wait)
    clock.run(1)
    pace.nudge(table.moderator, table.round, table.round.wait)
    assert heard.look() == [("Amazon", "A nudge")]


def test_a_london_deadline_after_the_clock_change_is_read_from_sydney(table, clock, heard):
    User.objects.filter(name__endswith="Elf").update(time_zone="Australia/Sydney")
    clock.set(datetime(2027, 3, 27, 21, tzinfo=UTC))
    pace.change(table.moderator, pace="daily", pace_hour=21, time_zone="Europe/London")
    heard.look()
    bodies = {mail.to[0]: mail.body for mail in heard.mail}
    london = "Sunday 28 March, 21:00 Europe/London time (20:00 UTC)"
    assert london in bodies["Dwarf@example.org"]
    assert "Monday 29 March, 07:00 Australia/Sydney time" in bodies["Elf@example.org"]
    assert london in heard.posts[0]["content"]
    assert "<t:1806264000:F>" in heard.posts[0]["content"]
    assert "07:00 AEDT" in table.client("Elf").get(table.round.get_absolute_url()).text


def test_no_notice_holds_a_sealed_order_or_a_secret_before_the_result(table, clock, heard):
    def everything():
        queued = list(Message.objects.values("key", "content"))
        heard.look()
        return json.dumps([queued, heard.posts, [(m.subject, m.body) for m in heard.mail]])

    next_round(table, heard)
    moderator, secret = table.moderator, table.round.secret
    table.seal("Elf", note="MARKER")
    scene = {**table.round.scene, "figures": [*table.round.scene["figures"], monster("Bat")]}
    rounds.edit_scene(moderator, table.round, scene)
    table.seal("Elf", note="MARKER")
    clock.run(18)
    pace.nudge(moderator, table.round, table.round.wait)
    pace.pause(moderator)
    pace.resume(moderator)
    told = everything()
    assert len(heard.posts) == 5
    for private in ("MARKER", secret, table.player("Elf").user.private_token):
        assert private not in told
    clock.run(24)
    assert "MARKER" in everything()

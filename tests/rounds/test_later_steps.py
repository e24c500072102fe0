"""The waits that may follow the first orders: the live draw, forum dice and rulings."""

import pytest

from combat.actions import orders, rounds
from combat.actions.refusals import Refusal
from combat.queries.inputs import awaited
from combat.queries.records import record
from combat.record.verify import verify
from tests.support.games import character, lay_table, monster, page_one, send, text_of

HEROES = ["Amazon", "Dwarf", "Elf"]


@pytest.fixture
def live(db):
    table = lay_table([*map(character, HEROES), monster("Troll")], live_draw=True)
    for name in HEROES:
        send(table, name)
    return table


def drawn(round):
    return [event["chit"] for event in round.events if event["kind"] == "chit_drawn"]


def test_a_live_draw_waits_for_one_player_at_a_time(live):
    turns = []
    while live.round.is_open:
        (name,) = awaited(live.round)
        assert [chit for chit in drawn(live.round) if chit in HEROES] == [*turns, name]
        turns.append(name)
        send(live, name, target="Troll")
    assert list(live.round.result["targets"]) == turns
    assert verify(record(live.combat)).replayed == 1


def test_an_order_left_in_advance_is_not_waited_for(live):
    (first,) = awaited(live.round)
    for name in set(HEROES) - {first}:
        send(live, name, target="Troll")
    assert awaited(live.round) == [first]
    send(live, first, do="pass")
    assert set(live.round.result["targets"]) == set(HEROES) - {first}


def test_a_placed_chit_stays_placed(live):
    (first,) = awaited(live.round)
    send(live, first, target="Troll")
    assert send(live, first, do="withdraw", step="target").status_code == 409


def test_lures_are_closed_once_the_draw_begins(live):
    (first,) = awaited(live.round)
    with pytest.raises(Refusal, match="lure: this can't be decided now"):
        live.seal(first, lure=["Troll"])


def test_a_silent_seat_does_not_hold_up_the_draw(live):
    assert live.play().result["targets"] == {}


def test_only_a_live_draw_can_wait(table):
    with pytest.raises(Refusal, match="live draw"):
        orders.seal(
            table.player("Dwarf"), table.round, table.seat("Dwarf"), orders.Draft(wait=True)
        )


def give(table, **fields):
    round = table.round
    return table.client().post(f"/rounds/{round.pk}/dice/", {"wait": round.wait, **fields})


def test_forum_dice_are_asked_for_as_they_are_needed(db):
    table = lay_table(page_one(), rules={"ambush": True}, forum_dice=True)
    table.seal("Berserker", targets=["CHQ"])
    table.seal("Elf", targets=["C1"])
    twice = give(table, draw=["Berserker"] * 3)
    assert (twice.status_code, text_of(twice).count('The draw: the chit "Berserker"')) == (400, 1)
    give(table, draw=["Berserker", "Elf", "Company"])
    assert "Hide roll for Elf 2d6" in text_of(table.client().get(table.round.get_absolute_url()))
    refused = give(table, **{"roll:hide:Elf": "3 7"})
    assert (refused.status_code, 'value="3 7"' in refused.content.decode()) == (400, True)
    assert "The hide roll for Elf: " in text_of(refused)
    assert give(table, **{"roll:hide:Elf": "3"}).status_code == 400
    give(table, **{"roll:hide:Elf": "3, 2"})
    give(table, **{"roll:attack:Elf": "3"})
    result = table.round.result
    assert result["shots"][0]["victim"] == "Berserker"
    assert all(die["given"] for event in result["events"] for die in event["dice"])
    assert verify(record(table.combat)).replayed == 1


def test_a_tied_roll_off_asks_again(db):
    table = lay_table(forum_dice=True)
    table.submit()
    give(table, draw=["Troll", "Amazon", "Dwarf"])
    for faces in ("6 1 2 6", "1 1 1 2"):
        assert table.round.wanted_dice["rolls"] == [
            {"label": "assign:Troll", "sides": 6, "count": 4}
        ]
        give(table, **{"roll:assign:Troll": faces})
    assert table.round.result["assignments"] == {"Troll": "Dwarf"}


def test_dice_cannot_be_given_unless_the_round_opened_for_them(table):
    with pytest.raises(Refusal):
        rounds.give_dice(table.moderator, table.round, table.round.wait, {"draw": ["Troll"]})
    assert table.round.given_dice == {}


def test_the_referee_rules_knowing_the_hit_points_just_rolled(db):
    table = lay_table([character("Cypher", hp=9), monster("Orc", hp="3d8")], "d20")
    send(table, "Cypher", deed="Shouts")
    (rolled,) = (event["hp"] for event in table.round.events if event["kind"] == "hp_rolled")
    assert f"Orc<small>{rolled} hp" in table.client().get(table.round.get_absolute_url()).text


def test_a_deed_pauses_the_round_for_a_ruling(db):
    table = lay_table([character("Cypher", hp=9), monster("Orc", hp=5)], "d20")
    send(table, "Cypher", deed="Throws <b>oil</b>")
    round, client = table.round, table.client()
    assert "Throws <b>oil</b>" in text_of(client.get(round.get_absolute_url()))
    form = {"wait": round.wait, "actor": "Cypher", "text:0": "It burns."}
    refused = client.post(f"/rounds/{round.pk}/rulings/", form | {"damage:0:Orc": "lots"})
    assert (refused.status_code, 'value="It burns."' in refused.content.decode()) == (400, True)
    assert "Damage to Orc: expected a whole number" in text_of(refused)
    client.post(f"/rounds/{round.pk}/rulings/", form | {"damage:0:Orc": "5"})
    assert table.round.result["dead"] == ["Orc"]
    assert "Orc" in text_of(client.get(table.combat.get_absolute_url()))

    correction = form | {"damage:0:Orc": "1", "reason": "It was damp"}
    client.post(f"/rounds/{round.pk}/correct/rulings/", correction)
    assert table.round.number == 2
    assert verify(record(table.combat)).replayed == 2

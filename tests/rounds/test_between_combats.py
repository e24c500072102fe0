"""What passes from one combat to another, and what may not."""

import pytest
from django.test import Client

from combat.actions import clearings, combats, corrections, games, seats
from combat.actions.refusals import Refusal
from combat.catalogue import picks
from combat.queries.inputs import awaited
from combat.queries.muster import muster
from tests.support.games import character, lay_table, monster, send, text_of


def begin_elsewhere(table, *figures):
    cave = clearings.add(table.moderator, "The Cave")
    return combats.begin(table.moderator, cave, {"figures": [*figures, monster("Bat")]})


def test_a_game_runs_several_combats_but_a_character_fights_in_one(table):
    with pytest.raises(Refusal, match="Amazon is still fighting in The Ford"):
        combats.begin(
            table.moderator, clearings.on_tile(table.moderator, "Crag", 1), table.round.scene
        )
    elsewhere = begin_elsewhere(table, character("Elf"))
    table.play()
    assert awaited(elsewhere) == ["Elf"]


def test_an_ended_combat_is_not_reopened_under_someone_fighting_elsewhere(table):
    first = table.play()
    combats.end(table.moderator, first)
    begin_elsewhere(table, character("Dwarf"))
    with pytest.raises(Refusal, match="until The Cave has ended"):
        corrections.void(table.moderator, first, "Second thoughts")


def test_hit_points_carry_to_the_next_combat(db):
    table = lay_table([character("Ann", hp=20), monster("Orc", hp=1, bonus=20, damage=3)], "d20")
    table.play()
    combats.end(table.moderator, table.round)
    assert muster(table.game, [table.seat("Ann")])[0]["hp"] == 17


def test_a_rule_change_unseals_the_open_round_and_plays_in_it(table):
    table.seal("Amazon", targets=["Troll"])
    games.change(table.moderator, rules={"targeting": "standard"})
    assert awaited(table.round) == ["Amazon", "Dwarf"]
    assert sorted(table.play().result["draw"]) == ["Amazon", "Dwarf"]


def test_a_shared_page_follows_a_moderators_new_name(table):
    send(table, "Amazon", client=table.client(), target="Troll")
    table.play()
    address = table.combat.shares.get(number=1).get_absolute_url()
    assert "(Mod)" in text_of(Client().get(address))
    table.moderator.user.name = "Warden"
    table.moderator.user.save()
    assert "(Warden)" in text_of(Client().get(address))


def test_entering_plays_for_someone_shows_nothing_of_their_first_order(db):
    table = lay_table(
        [*picks.figures("Captain"), *picks.figures("Dwarf"), *picks.figures("2 Ogres")], "realm"
    )
    table.seal("Captain", lure=["Ogre 1"], targets=["Ogre 1"], otherwise=[{"targets": ["Dwarf"]}])
    table.seal("Dwarf", lure=["Ogre 2"])
    address = f"/rounds/{table.round.pk}/seats/{table.seat('Captain').pk}/"
    send(table, "Captain", client=table.client(), shield="smash")
    said = [
        table.client().get(address),
        table.client().post(f"{address}preview/", {"step": "plays"}),
    ]
    seats.hand_over(table.moderator, table.seat("Captain"), table.moderator)
    said.append(table.client().get(address))
    assert "against a smash" in text_of(said[0])
    assert ["otherwise" in text_of(page) for page in said] == [False] * 3

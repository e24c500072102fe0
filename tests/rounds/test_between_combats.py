"""What passes from one combat to another, and what may not."""

import pytest
from django.test import Client

from combat.actions import clearings, combats, corrections, games, seats
from combat.actions.refusals import Refusal
from combat.catalogue import picks
from combat.queries.inputs import awaited
from combat.queries.muster import muster
from combat.rules.aftermath import strike_off
from tests.support.every_game import finish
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


def with_newcomer(table, figure):
    scene = table.round.result["next"]
    return table.open_next(scene={**scene, "figures": [*scene["figures"], figure]})


def test_joining_an_older_combat_still_changes_a_character(table):
    combats.end(table.moderator, begin_elsewhere(table, character("Elf")))
    table.play()
    with_newcomer(table, character("Elf"))
    combats.end(table.moderator, table.play(), dead=["Elf"])
    assert table.seat("Elf").is_dead


def test_someone_who_fled_comes_back_only_once_their_other_fight_is_over(table):
    table.play()
    table.open_next(fled=["Dwarf"])
    elsewhere = begin_elsewhere(table, character("Dwarf"))
    table.play()
    with pytest.raises(Refusal, match="Dwarf is still fighting in The Cave"):
        with_newcomer(table, character("Dwarf"))
    combats.end(table.moderator, elsewhere)
    with_newcomer(table, character("Dwarf", size="small"))
    assert table.seat("Dwarf").figure["size"] == "small"


def test_a_void_does_not_bring_back_someone_who_is_fighting_elsewhere(table):
    first = table.play()
    table.open_next(fled=["Dwarf"])
    begin_elsewhere(table, character("Dwarf"))
    with pytest.raises(Refusal, match="Dwarf is still fighting in The Cave"):
        corrections.void(table.moderator, first, "Second thoughts")


def test_a_void_undoes_the_death_of_a_latecomer(table):
    first = table.play()
    with_newcomer(table, character("Elf"))
    table.play()
    table.open_next(dead=["Elf"])
    corrections.void(table.moderator, first, "Second thoughts")
    assert not table.seat("Elf").is_dead


def test_a_correction_spares_someone_who_was_never_there(db):
    ogre = monster("Ogre", hp=50, bonus=20, damage=9, on="Bob")
    table = lay_table([character("Ann", hp=20), character("Bob", hp=1), ogre], "d20")
    first = table.play()
    assert table.seat("Bob").is_dead
    scene = strike_off(first.scene, ["Bob"], fled=True)
    corrections.correct(table.moderator, first, "Bob stayed at home", scene)
    assert (table.seat("Bob").is_dead, table.seat("Bob").figure["hp"]) == (False, 1)


def test_a_correction_that_kills_an_owner_drops_their_hirelings_orders(db):
    party = [character("Ann"), character("Bob"), picks.hireling("R1", "Bob")]
    table = lay_table([*party, monster("Troll")])
    send(table, "Bob", **{"R1-target": "Troll"})
    first = table.play()
    assert "R1" in first.outcome.facts["input"]["orders"]
    scene = strike_off(first.scene, ["Bob"])
    again = corrections.correct(table.moderator, first, "Bob was dead", scene, dead=["Bob"])
    assert table.seat("Bob").is_dead
    assert "R1" not in again.outcome.facts["input"]["orders"]


def test_blows_chosen_during_a_round_wait_for_the_moderators_values(db):
    table = lay_table([*picks.figures("Amazon"), monster("Homemade")], live_draw=True)
    table.seal("Amazon", wait=True)
    games.change(table.moderator, rules={"blows": "realm"})
    table.seal("Amazon", targets=["Homemade"])
    assert (table.round.number, table.round.state) == (1, "resolved")
    assert table.client().get(f"/rounds/{table.round.pk}/next/").status_code == 200


def test_a_round_under_former_blows_leaves_characters_fit_for_the_present_ones(db):
    table = lay_table([character("Ann", hp=20), monster("Orc", hp=50)], "d20")
    table.seal("Ann", deed="Shouts")
    games.change(table.moderator, rules={"blows": "none"})
    finish(table.moderator, table.round)
    assert table.seat("Ann").figure == character("Ann")

"""Denizens' and hirelings' sheets, and the spoils of 8.7."""

from combat.rules import read_round
from combat.rules.choices import lures
from tests.realm_blows.scenes import after, events, figure, play, plays, scene, story

ELF = figure("Elf", hidden=True)


def spoils(result):
    keys = ("killer", "victim", "credit", "fame", "notoriety", "gold")
    return [tuple(kill[key] for key in keys) for kill in result["kills"]]


def test_a_defending_hireling_stays_as_placed_while_its_attackers_are_shuffled():
    wolves = [figure("Wolf A", f"Wolf {n}") for n in (1, 2, 3)]
    order = plays("Wolf 2", side="dark", boxes={"R1": 3, "Wolf 2": 1, "Wolf 1": 2, "Wolf 3": 3})
    result = play(
        [ELF, figure("R1", owner="Elf"), *wolves],
        {"R1": order},
        {"reposition:R1": [2, 3]},
        draw=["Wolf 1", "Wolf 2", "Wolf 3", "Elf"],
    )
    placed = [
        (zone, roll, {counter["figure"]: counter["box"] for counter in counters})
        for zone, roll, counters in events(result, "repositioned", "zone", "roll", "counters")
    ]
    assert placed == [
        ("target", 2, {"Wolf 2": 3}),
        ("circles", 3, {"Wolf 1": 1, "Wolf 3": 3}),
        ("boxes", None, {"R1": 3}),
    ]
    assert spoils(result) == [("R1", "Wolf 2", "Elf", 0, 1, 0)]
    assert after(result, "R1")["side"] == "dark"


def test_a_denizen_defends_against_deployed_hirelings_and_strikes_the_newest():
    result = play(
        [
            figure("Dwarf"),
            figure("R1", owner="Dwarf"),
            figure("R2", owner="Dwarf"),
            figure("Heavy Troll"),
        ],
        {"R1": plays("Heavy Troll"), "R2": plays("Heavy Troll")},
        rules={"targeting": "standard"},
    )
    zones = events(result, "repositioned", "sheet", "zone", "counters")
    assert [(sheet, zone, counters[0]["figure"]) for sheet, zone, counters in zones] == [
        ("Heavy Troll", "target", "R2"),
        ("Heavy Troll", "circles", "R1"),
        ("Heavy Troll", "boxes", "Heavy Troll"),
    ]
    assert [kill["notoriety"] for kill in result["kills"]] == [2.5, 2.5]


def test_8_4_5o_an_unassigned_denizen_maneuvers_but_does_not_strike():
    result = play(
        [figure("Black Knight", hidden=True), figure("Heavy Dragon")],
        {"Black Knight": plays("Heavy Dragon", "FIGHT H6 swing")},
        rules={"targeting": "standard"},
    )
    assert events(result, "missed", "attacker", "maneuver") == [("Black Knight", "charge")]
    assert events(result, "hit") == []


def test_a_hirelings_horse_turns_over_between_the_steps():
    def horse_time(**order):
        figures = [ELF, figure("L1", owner="Elf"), figure("Ogre")]
        result = play(figures, {"L1": {"lure": ["Ogre"], **order}})
        return next(e["maneuver_time"] for e in result["events"] if e.get("attacker") == "Ogre")

    assert (horse_time(), horse_time(horse_side="gallop")) == (3, 5)


def test_a_red_monster_keeps_a_hireling_whom_no_other_denizen_may_attack():
    figures = [ELF, figure("GHQ", owner="Elf"), figure("Octopus")]
    first = play(figures, {"GHQ": {"lure": ["Octopus"], "boxes": {"GHQ": 1, "Octopus": 2}}})
    assert (after(first, "Octopus")["on"], after(first, "Octopus")["side"]) == ("GHQ", "red")
    second = play([*first["next"]["figures"], figure("Wolf A")], round=2)
    assert second["assignments"] == {"Octopus": "GHQ", "Wolf A": None}
    assert set(events(second, "repositioned", "sheet")) == {"Octopus"}


def test_a_hired_tremendous_monster_holds_its_victim():
    figures = [ELF, figure("Octopus", owner="Elf"), figure("Heavy Troll")]
    first = play(figures, {"Octopus": {"lure": ["Heavy Troll"]}})
    assert after(first, "Octopus")["holding"] == "Heavy Troll"
    second = play(first["next"]["figures"], round=2)
    assert second["dead"] == ["Heavy Troll"]
    assert {"holding", "side"}.isdisjoint(after(second, "Octopus"))


def test_8_4_9p_a_dead_characters_hirelings_stop_fighting_denizens():
    result = play(
        [figure("Elf"), figure("R1", owner="Elf"), figure("Giant Bat", on="Elf"), figure("Ogre")],
        {"R1": {"lure": ["Ogre"]}},
        round=2,
    )
    assert (result["dead"], events(result, "blow_cancelled", "fallen")) == (["Elf"], ["Elf", "Elf"])
    assert after(result, "R1")["kind"] == "native"


def test_8_7_7_a_master_loses_a_hired_natives_notoriety():
    result = play([ELF, figure("R4", owner="Elf"), figure("Ogre")], {"R4": {"lure": ["Ogre"]}})
    assert (result["kills"][0]["master"], result["kills"][0]["forfeit"]) == ("Elf", 4)


def test_8_7_3_only_a_leader_brings_in_gold_and_nothing_is_multiplied():
    result = play(
        [
            figure("Elf", kill_count=3),
            figure("GHQ", owner="Elf"),
            figure("G1", owner="Elf"),
            figure("R6"),
            figure("R7"),
        ],
        {"GHQ": {"lure": ["R6"]}, "G1": {"lure": ["R7"]}},
    )
    assert spoils(result) == [("GHQ", "R6", "Elf", 0, 2, 1), ("G1", "R7", "Elf", 0, 2, 0)]
    assert after(result, "Elf")["kill_count"] == 3


def test_8_7_1b_a_shared_kill_is_divided_and_then_multiplied():
    strike = plays("Wolf A", "FIGHT L3* thrust", "MOVE L3* duck")
    figures = [
        figure("Elf", weapon=False, kill_count=3),
        figure("Druid"),
        figure("Wolf A", on="Elf"),
    ]
    result = play(figures, {"Elf": strike, "Druid": strike})
    assert spoils(result) == [
        ("Elf", "Wolf A", "Elf", 0, 2, 0),
        ("Druid", "Wolf A", "Druid", 0, 0.5, 0),
    ]
    assert result["dead"] == ["Wolf A"]


def test_8_7_2c_a_spell_counts_its_best_kill_first():
    victims = ["Ogre", "R1", "Heavy Troll"]
    result = play(
        [figure("Sorceror"), *map(figure, victims)],
        {"Sorceror": {"spell": "Fiery Blast", "targets": victims}},
        {f"missile:Sorceror:{name}": [1, 1] for name in victims},
    )
    assert [kill[1:] for kill in spoils(result)] == [
        ("Heavy Troll", "Sorceror", 5, 5, 0),
        ("R1", "Sorceror", 0, 12, 4),
        ("Ogre", "Sorceror", 0, 6, 0),
    ]


def test_8_7_2b_a_characters_notoriety_and_gold_pass_unmultiplied():
    victim = figure("Druid", bounty={"fame": 9, "notoriety": -4, "gold": 10})
    result = play(
        [figure("Dwarf", kill_count=2), victim], {"Dwarf": plays("Druid", "FIGHT H6 swing")}
    )
    assert spoils(result) == [("Dwarf", "Druid", "Dwarf", 0, -4, 10)]


def test_8_4_9p_they_go_on_fighting_another_player():
    result = play(
        [figure("Druid"), figure("Dwarf"), figure("R3", owner="Druid")],
        {"Dwarf": plays("Druid", "FIGHT H6 swing", "DUCK T3* duck"), "R3": plays("Dwarf")},
    )
    assert (result["dead"], result["next"]["battling"]) == (["Druid"], {"Rogues": ["Dwarf"]})


def test_a_hireling_that_only_a_character_attacks_stays_as_placed():
    result = play(
        [figure("Druid"), figure("Dwarf"), figure("R3", owner="Druid")],
        {"Dwarf": plays("R3", "FIGHT H6 swing"), "R3": {"boxes": {"R3": 3}}},
        {"reposition:R3": [1]},
    )
    assert events(result, "missed", "maneuver") == ["duck"]


def test_8_6_2_a_held_hireling_can_lure_nothing_else():
    figures = [figure("Amazon"), figure("G1", owner="Amazon")]
    figures += [figure("Giant", side="red", on="G1"), figure("Ogre")]
    result = play(figures, {"G1": {"lure": ["Ogre"]}})
    assert events(result, "lure_failed", "reason") == ["held"]
    assert result["assignments"] == {"Giant": "G1", "Ogre": "Amazon"}
    assert any("fails to lure Ogre" in line for line in story(result))
    assert lures(read_round(scene(figures)), "G1") == []


def test_8_4_5o_an_attacker_places_an_unassigned_denizen():
    def how_it_hits(**keys):
        order = plays("R1", "FIGHT M5 swing", **keys)
        result = play(
            [figure("Amazon"), figure("R1")], {"Amazon": order}, draw=["Rogues", "Amazon"]
        )
        return events(result, "hit", "how")

    assert (how_it_hits(), how_it_hits(boxes={"R1": 2})) == ([], ["intercept"])

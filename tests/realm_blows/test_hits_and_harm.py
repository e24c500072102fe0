"""Several attackers, armour, horses, Tremendous monsters and Demons. Numbers are the rulebook's."""

import pytest

from tests.realm_blows.scenes import after, events, figure, play, plays, story


def two_against_two(number):
    """The example beside 8.4.9."""
    return play(
        [
            figure("Swordsman"),
            figure("Elf", alerted=True),
            figure("Giant", on="Swordsman"),
            figure("Giant Bat", on="Swordsman"),
        ],
        {
            "Swordsman": plays(
                "Giant Bat",
                "FIGHT M4* smash",
                "MOVE L3* dodge",
                boxes={"Giant": 1, "Giant/part": 2, "Giant Bat": 3},
            ),
            "Elf": plays("Giant", "FIGHT M4 thrust"),
        },
        {"missile:Elf:Giant": [2]},
        rules={"friendly_fire": "off"},
        round=number,
    )


def test_in_the_first_round_the_longest_weapon_lands_first():
    result = two_against_two(1)
    assert result["dead"] == ["Giant", "Giant Bat"]
    assert events(result, "blow_cancelled", "attacker", "weapon") == [
        ("Giant", "club"),
        ("Giant Bat", None),
    ]
    assert "Elf gains 8 Fame and 8 Notoriety." in " ".join(story(result))


def test_in_later_rounds_the_fastest_does():
    result = two_against_two(2)
    assert result["dead"] == ["Swordsman", "Giant"]
    assert "on" not in after(result, "Giant Bat")


def test_each_hit_meets_the_armour_in_its_own_direction():
    result = play(
        [
            figure("Amazon"),
            figure("Giant Bat", on="Amazon"),
            figure("Heavy Spider", on="Amazon", side="dark"),
        ],
        {
            "Amazon": plays(
                move="MOVE M3* duck", shield="smash", boxes={"Giant Bat": 1, "Heavy Spider": 3}
            )
        },
    )
    assert result["armour"] == {"Amazon": {"Breastplate": "damaged", "Shield": "destroyed"}}
    assert result["wounds"] == {"Amazon": 2}
    assert after(result, "Amazon")["armour"] == ["Helmet", "Breastplate"]
    assert after(result, "Amazon")["damaged"] == ["Breastplate"]


def test_8_4_9m_simultaneous_hits_all_meet_the_armour():
    ghosts = [figure("Ghost", f"Ghost {n}", on="White Knight") for n in (1, 2, 3)]
    result = play([figure("White Knight"), *ghosts])
    assert (result["dead"], result["wounds"]) == ([], {"White Knight": 3})
    assert result["armour"] == {"White Knight": {"Suit of Armour": "destroyed"}}


def test_8_4_9m_simultaneous_killing_blows_kill_both():
    result = play(
        [figure("Woods Girl", weapon="none"), figure("Wolf A", on="Woods Girl")],
        {"Woods Girl": plays("Wolf A", "FIGHT L4 thrust")},
    )
    assert result["dead"] == ["Woods Girl", "Wolf A"]


def test_8_4_9l_the_horse_then_the_helmet_then_the_captain():
    def smasher(time):
        return figure("Ogre", f"Ogre {time}", on="Captain", light={"harm": "H", "time": time})

    wolves = [figure("Spear Goblin", f"Goblin {n}", on="Captain") for n in (1, 2)]
    boxes = {"Ogre 1": 3, "Ogre 2": 3, "Ogre 3": 3}
    result = play(
        [figure("Captain", horse="Workhorse M6/M5"), *map(smasher, (1, 2, 3)), *wolves],
        {"Captain": plays(move="HORSE gallop duck", shield="thrust", boxes=boxes)},
    )
    assert events(result, "hit", "struck", "outcome") == [
        ("horse", "killed"),
        ("armour", "wounded"),
        ("body", "killed"),
    ]


def mounted_lancer(terrain):
    return play(
        [figure("White Knight"), figure("Berserker"), figure("L1", on="White Knight")],
        {
            "White Knight": plays("L1", "FIGHT H6 swing", boxes={"L1": 1, "L1/horse": 2}),
            "Berserker": plays("L1", "FIGHT H5 swing"),
        },
        terrain=terrain,
    )


def test_8_4_9i_hits_test_the_horse_and_pass_to_the_rider_when_it_dies():
    result = mounted_lancer("woods")
    blows = [
        e for e in events(result, "hit", "attacker", "struck", "maneuver_time") if e[0] != "L1"
    ]
    assert blows == [("White Knight", "horse", 3), ("Berserker", "body", 3)]
    assert [(kill["killer"], kill["victim"]) for kill in result["kills"]] == [("Berserker", "L1")]


def test_no_horse_is_ridden_in_a_cave_but_it_is_kept():
    result = mounted_lancer("cave")
    assert events(result, "missed", "maneuver", "maneuver_time") == [("charge", 2)] * 2
    assert "horse" not in after(result, "L1")


def test_a_dead_horse_stays_dead():
    orders = {"White Knight": plays("L1", "FIGHT H6 swing")}
    result = play([figure("White Knight"), figure("L1", on="White Knight")], orders)
    assert (after(result, "L1")["horse"], result["kills"]) == (False, [])


@pytest.mark.parametrize(("die", "box"), [(1, 1), (2, 3), (3, 2), (4, 1), (5, 2), (6, 3)])
def test_repositioning_moves_the_first_box(die, box):
    result = play(
        [figure("Dwarf"), figure("Wolf A", on="Dwarf")], rolls={"reposition:Dwarf": [die]}
    )
    assert events(result, "repositioned")[0]["counters"][0]["box"] == box


def test_a_six_turns_a_head_but_not_its_body():
    sixes = {f"tactics:Dwarf:{box}": [1, 6] for box in (1, 2, 3)}
    figures = [figure("Dwarf"), figure("Tremendous Dragon", on="Dwarf")]
    result = play(figures, {"Dwarf": plays(move="DUCK T3* duck")}, sixes)
    dragon = after(result, "Tremendous Dragon")
    assert (dragon["part_side"], "side" in dragon) == ("dark", False)


def test_a_red_monster_kills_through_armour_and_turns_back():
    result = play([figure("White Knight"), figure("Octopus", on="White Knight", side="red")])
    assert (result["dead"], result["armour"], result["over"]) == (["White Knight"], {}, True)
    assert "side" not in after(result, "Octopus")


def test_a_red_monster_cannot_be_lured_and_its_victim_cannot_run_or_ride():
    result = play(
        [figure("Elf", horse="Pony M5/M2"), figure("Dwarf"), figure("Giant", on="Elf", side="red")],
        {"Dwarf": {"lure": ["Giant"]}, "Elf": plays(move="HORSE gallop duck", action="run")},
    )
    assert result["assignments"] == {"Giant": "Elf"}
    assert events(result, "action_failed", "cause") == ["Elf is held by a Tremendous monster"]
    assert events(result, "play_void", "cause") == ["Elf is held, and can't ride"]


def pit(roll):
    return play(
        [
            figure("White Knight", damaged=["Suit of Armour"]),
            figure("Druid", hidden=True),
            figure("Demon", on="White Knight"),
            figure("OHQ"),
            figure("L1"),
        ],
        rolls={"pit:Demon:White Knight": [roll, 1]},
    )


@pytest.mark.parametrize(
    ("roll", "expected"),
    [
        (1, {"dead": ["White Knight", "Demon", "OHQ", "L1"]}),
        (2, {"dead": ["White Knight"]}),
        (3, {"dead": ["L1"], "wounds": {"Druid": 6}}),
        (4, {"dead": [], "wounds": {"White Knight": 10}}),
        (6, {"dead": [], "armour": {"White Knight": {"Suit of Armour": "destroyed"}}}),
    ],
)
def test_the_power_of_the_pit(roll, expected):
    result = pit(roll)
    assert {key: result[key] for key in expected} == expected


def test_a_demon_whose_victim_survives_turns_red():
    result = pit(5)
    assert after(result, "White Knight")["fatigued"] == ["MAGIC I5**"]
    assert after(result, "Demon")["side"] == "red"


def test_wither_fatigues_every_asterisk():
    result = play([figure("Dwarf"), figure("Imp", on="Dwarf")], rolls={"curse:Imp:Dwarf": [3, 2]})
    dwarf = after(result, "Dwarf")
    assert (dwarf["curses"], len(dwarf["fatigued"])) == (["wither"], 10)


def test_squeak_keeps_a_character_in_sight():
    result = play([figure("Dwarf", hidden=True, curses=["squeak"]), figure("Wolf A")])
    assert result["assignments"] == {"Wolf A": "Dwarf"}


def test_the_pilgrim_is_never_given_a_demon():
    orders = {"Pilgrim": plays("Imp", lure=["Demon"])}
    result = play([figure("Pilgrim"), figure("Demon"), figure("Imp")], orders)
    assert result["assignments"] == {"Demon": None, "Imp": None}


@pytest.mark.parametrize(
    ("archer", "dice", "roll"), [("Amazon", 2, 3), ("Elf", 1, 2), ("Swordsman", 2, 4)]
)
def test_aim_and_archer(archer, dice, roll):
    result = play(
        [figure(archer, weapon="Light Bow", alerted=True), figure("C1")],
        {archer: plays("C1", "FIGHT L3* thrust" if archer != "Amazon" else "FIGHT L4 thrust")},
        {f"missile:{archer}:C1": [2, 4]},
    )
    hit = events(result, "hit")[0]
    assert (len(hit["dice"]), hit["missile_roll"]) == (dice, roll)


def shot(d20, fight="FIGHT M4 smash", **order):
    return play(
        [figure("Dwarf"), figure("Elf", alerted=True), figure("Wolf A", on="Dwarf")],
        {"Dwarf": plays(move="DUCK T3* duck"), "Elf": plays("Wolf A", fight, **order)},
        {"attack:Elf": [d20], "missile:Elf:Dwarf": [3], "missile:Elf:Wolf A": [3]},
    )


def test_a_stray_shot_strikes_the_friend_from_the_shooters_direction():
    result = shot(1)
    assert (result["dead"], result["armour"]) == ([], {"Dwarf": {"Helmet": "damaged"}})
    assert shot(1, "FIGHT M4 swing")["dead"] == ["Dwarf"]


def test_a_clear_shot_is_resolved_as_usual():
    assert shot(20)["dead"] == ["Wolf A"]


def test_a_held_shot_makes_no_attack():
    result = shot(20, max_number=0)
    assert ([each["result"] for each in result["shots"]], result["dead"]) == (["held"], [])


def test_a_bow_that_is_not_loosed_cannot_stray():
    assert shot(1, fight=None)["shots"] == []

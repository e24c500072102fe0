"""Who is asked for plays, what their sheet offers, and what is played for the silent."""

import pytest

from combat.rules import RoundError, read_round, resolve
from combat.rules.blows.realm import encounter
from combat.rules.blows.realm.melee_sheet import melee_sheet
from combat.rules.blows.realm.plays import check, safest
from tests.realm_blows.scenes import events, figure, play, plays, scene


def awaiting(figures, orders=None, **keys):
    pending = {each["name"]: ["plays"] for each in figures if each["kind"] == "character"}
    return read_round(scene(figures, orders, pending=pending, **keys))


CROWD = [
    figure("Amazon"),
    figure("Witch King"),
    figure("Elf", hidden=True),
    figure("Druid", hidden=True),
    figure("R4", owner="Druid"),
    figure("Giant", on="Amazon"),
    figure("L1", on="Amazon"),
    figure("Ogre", on="Witch King"),
    figure("Wolf A"),
]
ORDERS = {"Amazon": plays("L1"), "R4": {"lure": ["Wolf A"]}}


def test_all_who_have_a_choice_are_awaited_at_once_and_nobody_else():
    result = resolve(awaiting(CROWD, ORDERS)).to_json()
    assert result["waiting"] == {"Amazon": ["plays"], "Druid": ["plays"]}


def test_an_only_play_is_made_for_its_player():
    dwarf = figure("Dwarf", chits=["DUCK T3*"])
    result = resolve(awaiting([dwarf, figure("Wolf A", on="Dwarf")])).to_json()
    assert events(result, "plays_shown", "move", "maneuver") == [("DUCK T3*", "duck")]


def test_a_player_who_was_asked_may_forgo_an_only_maneuver():
    figures = [figure("Dwarf", chits=["DUCK T3*", "FIGHT H4**"]), figure("Wolf A", on="Dwarf")]
    result = play(figures, {"Dwarf": plays("Wolf A", "FIGHT H4** thrust")})
    assert events(result, "plays_shown", "fight", "move") == [("FIGHT H4**", None)]


def test_the_sheet_tells_what_each_chit_would_do():
    sheet = melee_sheet(awaiting(CROWD, ORDERS), "Amazon").character
    assert [c.key for c in sheet.rows[0].counters] == ["Giant", "Giant/part", "L1", "L1/horse"]
    fights = {fight.chit: fight for fight in sheet.fights}
    assert (fights["FIGHT L4"].harm, fights["FIGHT M5"].harm) == ("M", "H")
    prospect = fights["FIGHT M3**"].prospects[0]
    assert (prospect.undercuts, prospect.kill_chance, prospect.horse) == (False, 1, True)
    assert [(m.chit, m.undercut_by, m.undercut_if_turned) for m in sheet.moves] == [
        ("MOVE M3*", (), ()),
        ("MOVE M4", (), ("L1",)),
    ]


def test_a_sheet_is_the_same_whatever_others_have_played():
    played = ORDERS | {"R4": {"lure": ["Wolf A"], "side": "dark", "boxes": {"R4": 3}}}
    for character in ("Amazon", "Druid"):
        before, since = (melee_sheet(awaiting(CROWD, each), character) for each in (ORDERS, played))
        assert before == since


@pytest.mark.parametrize(
    ("order", "message"),
    [
        (plays("L1", "FIGHT T5 swing"), "fight: Amazon has no active FIGHT T5"),
        (plays("L1", "MOVE M4 swing"), "fight: MOVE M4 is not a Fight chit"),
        (plays("L1", "FIGHT M3** swing", "MOVE M3* duck"), "over the limit of 2 asterisks"),
        (plays("L1") | {"fight": {"chit": "FIGHT M5"}}, "choose a direction"),
        (plays("L1", "swing"), "choose a Fight chit to swing with"),
        (plays("L1", move="HORSE walk duck"), "move: Amazon has no horse"),
        (plays("L1", boxes={"Giant": 1, "Giant/part": 1}), "its own head or club"),
        (plays("L1", boxes={"Giant": 1, "L1": 1}), "spread over 3 boxes"),
        (plays("L1", boxes={"Ogre": 1}), "Ogre is not for Amazon to place"),
    ],
)
def test_a_play_that_would_not_stand_is_refused_but_never_breaks_a_round(order, message):
    with pytest.raises(RoundError, match=message):
        check(awaiting(CROWD, ORDERS), "Amazon", {"Amazon": order})
    assert events(play(CROWD, ORDERS | {"Amazon": order}), "plays_shown")


def test_plays_are_refused_from_a_figure_with_none_to_make():
    with pytest.raises(RoundError, match="Elf has no plays to make"):
        check(awaiting(CROWD, ORDERS), "Elf", {"Elf": plays(move="MOVE M4 duck")})


@pytest.mark.parametrize(
    ("character", "monster", "chit", "could_die"),
    [
        ("Amazon", "Wolf A", "MOVE M4", False),
        ("White Knight", "Ogre", "MOVE H5*", False),
        ("Swordsman", "Ghost", "MOVE L2**", True),
        ("White Knight", "Demon", "MOVE H6", True),
    ],
)
def test_the_safest_maneuver(character, monster, chit, could_die):
    round_ = awaiting([figure(character), figure(monster, on=character)])
    made, risky = safest(round_, character)
    assert (made[character]["move"]["chit"], risky) == (chit, could_die)


def test_a_silent_players_archer_is_turned_to_shoot():
    made, _ = safest(awaiting(CROWD, ORDERS), "Druid")
    assert made == {"R4": {"boxes": {"R4": 1, "Wolf A": 1}, "side": "dark"}}


def test_the_first_order_is_offered_only_the_actions_that_the_scene_allows():
    figures = [
        figure("Wizard", spells=["Fiery Blast"]),
        figure("Elf"),
        figure("Ghost", on="Wizard"),
    ]
    offered = encounter.options(awaiting(figures), "Wizard")
    assert [(option.label, option.chits) for option in offered] == [
        ("Cast Fiery Blast", ("MAGIC IV3*", "MAGIC IV4*")),
        ("Alert the Staff", ("FIGHT M3*",)),
        ("Charge Elf", ("MOVE M5", "MOVE M4*")),
    ]

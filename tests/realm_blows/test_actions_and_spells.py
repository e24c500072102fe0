"""The Encounter Step, spells, fatigue, wounds and the end of combat."""

import pytest

from combat.rules.blows import overnight
from tests.realm_blows.scenes import after, events, figure, play, plays


def test_a_runner_leaves_his_attackers_idle_and_still_tires():
    result = play(
        [figure("Swordsman"), figure("Dwarf"), figure("Wolf A", on="Swordsman")],
        {"Swordsman": {"action": "run"}},
    )
    assert (result["fled"], result["assignments"]) == (["Swordsman"], {"Wolf A": None})
    assert events(result, "acted", "chit") == ["MOVE L2**"]
    assert len(result["left"][0]["fatigued"]) == result["fatigue"]["Swordsman"] == 1


@pytest.mark.parametrize(
    ("who", "order", "cause"),
    [
        ("Amazon", {"action": "run"}, "MOVE M3* is too slow against a move time of 3"),
        ("Dwarf", {"action": "run", "action_chit": "DUCK T3*"}, "DUCK T3* can only duck"),
        (
            "Black Knight",
            {"action": "run", "action_chit": "MOVE M5"},
            "MOVE M5 is too weak for a Heavy load",
        ),
        ("Druid", {"action": "alert"}, "Druid has no weapon to alert"),
        ("Dwarf", {"action": "berserk"}, "Dwarf has no Berserk chit that can do it"),
        (
            "Sorceror",
            {"spell": "Lightning Bolt"},
            "Lightning Bolt works only in a mountain clearing",
        ),
        ("Witch", {"spell": "Stones Fly"}, "there is no grey magic for Stones Fly"),
    ],
)
def test_an_action_that_cannot_be_done_says_why_and_costs_nothing(who, order, cause):
    figures = [figure(who), figure("Spear Goblin", on=who)]
    result = play(figures, {who: order}, terrain="woods", colours=["purple"])
    assert (events(result, "action_failed", "cause"), result["fatigue"]) == ([cause], {})


def test_a_mounted_native_restricts_actions_by_its_horses_walk():
    result = play([figure("Amazon"), figure("L1", on="Amazon")], {"Amazon": {"action": "run"}})
    assert events(result, "acted", "chit", "beat") == [("MOVE M4", 5)]


def test_a_bow_alerted_as_the_action_shoots_alerted_but_that_chit_is_used():
    def shoot(chit):
        order = plays(
            "Ogre", f"{chit} swing", "MOVE M4 duck", action="alert", action_chit="FIGHT M4"
        )
        return play([figure("Elf"), figure("Ogre", on="Elf")], {"Elf": order})

    assert events(shoot("FIGHT L3*"), "hit", "attacker", "time") == [("Elf", 1)]
    assert events(shoot("FIGHT M4"), "play_void", "cause") == [
        "FIGHT M4 has already been played this round"
    ]


def test_a_fight_chit_with_no_target_turns_the_weapon():
    result = play([figure("Elf")], {"Elf": {"fight": {"chit": "FIGHT M4"}}})
    assert after(result, "Elf")["alerted"] is True


def test_a_charge_stops_a_runner_and_fixes_the_target():
    result = play(
        [figure("Dwarf"), figure("Amazon", hidden=True), figure("C1")],
        {"Dwarf": {"action": "run"}, "Amazon": plays("C1", charge="Dwarf")},
    )
    assert (result["fled"], result["targets"], result["hidden"]) == ([], {"Amazon": ["Dwarf"]}, [])


def test_berserk_raises_vulnerability_until_midnight():
    figures = [figure("Berserker"), figure("Ogre", on="Berserker", light={"harm": "H"})]
    assert play(figures)["dead"] == ["Berserker"]
    result = play(figures, {"Berserker": {"action": "berserk"}})
    assert (result["wounds"], result["fatigue"]) == ({"Berserker": 1}, {"Berserker": 1})
    assert after(result, "Berserker")["berserk"] is True


def test_8_4_5g_a_play_over_the_effort_limit_is_void_but_tires():
    order = plays("Ogre", "FIGHT T5* thrust", "MOVE H4** duck")
    result = play(
        [figure("White Knight"), figure("Ogre", on="White Knight")], {"White Knight": order}
    )
    assert (events(result, "play_void", "play"), result["dead"]) == (["fight"], [])
    assert result["fatigue"] == {"White Knight": 2}


@pytest.mark.parametrize(
    ("targets", "attacks"), [(1, [4]), (2, [2, 2]), (3, [2, 1, 1]), (5, [1] * 5)]
)
def test_stones_fly_makes_at_least_four_attacks(targets, attacks):
    names = ["OHQ", "O1", "O2", "O3", "GHQ"][:targets]
    order = {"spell": "Stones Fly", "action_chit": "MAGIC II2**", "targets": names}
    result = play([figure("Druid"), *map(figure, names)], {"Druid": order})
    hit = [target for by, target in events(result, "hit", "attacker", "target") if by == "Druid"]
    assert [hit.count(name) for name in names] == attacks


def test_a_faster_spell_cancels_a_slower_and_the_weapon_may_be_used():
    result = play(
        [figure("Wizard"), figure("Druid")],
        {
            "Wizard": plays("Druid", "FIGHT M5 swing", spell="Fiery Blast"),
            "Druid": plays("Wizard", "thrust", spell="Stones Fly", action_chit="MAGIC II2**"),
        },
        {"missile:Druid:Wizard": [6] * 8},
    )
    assert events(result, "spell_ended", "figure", "by") == [("Wizard", "Druid")]
    assert result["dead"] == ["Druid"]
    assert after(result, "Wizard")["fatigued"] == ["MAGIC IV3*"]


def test_equal_spells_both_work():
    orders = {
        "Wizard": plays("Sorceror", "swing", spell="Fiery Blast"),
        "Sorceror": plays("Wizard", "swing", spell="Fiery Blast"),
    }
    rolls = {"missile:Wizard:Sorceror": [1, 1], "missile:Sorceror:Wizard": [1, 1]}
    assert play([figure("Wizard"), figure("Sorceror")], orders, rolls)["dead"] == [
        "Wizard",
        "Sorceror",
    ]


def test_a_spell_uses_up_a_colour_chit_and_its_magic_chit_but_owes_no_fatigue():
    caster = figure("Sorceror", enchanted=["MAGIC IV5*"], alerted_chits=["MAGIC IV4*"])
    order = plays("Giant Bat", "smash", "MOVE M4* duck", spell="Fiery Blast")
    figures = [caster, figure("Giant Bat", on="Sorceror")]
    result = play(figures, {"Sorceror": order}, {"missile:Sorceror:Giant Bat": [1, 1]}, colours=[])
    assert (events(result, "hit", "time"), result["fatigue"]) == ([0], {})
    assert after(result, "Sorceror")["fatigued"] == ["MAGIC IV5*", "MAGIC IV4*"]


def test_the_roof_falls_on_everyone_and_unhides_nobody():
    result = play(
        [figure("Sorceror", hidden=True), figure("Elf", hidden=True), figure("Ogre")],
        {"Sorceror": plays(move="MOVE M4* dodge", spell="Roof Collapses")},
        terrain="cave",
    )
    assert (result["dead"], result["hidden"]) == (["Elf", "Ogre"], ["Sorceror", "Elf"])


def test_another_spell_is_left_to_the_moderator_and_keeps_the_combat_going():
    result = play(
        [figure("Witch"), figure("Dwarf")],
        {"Witch": plays("Dwarf", attack="spell")},
        quiet_rounds=1,
    )
    assert (events(result, "spell_ended", "reason"), result["over"]) == (["unrefereed"], False)


@pytest.mark.parametrize(
    ("wish", "chit"),
    [
        ({"keep": "move"}, "FIGHT"),
        ({"keep": "fight"}, "MOVE"),
        ({"give_up": ["FIGHT H4**"]}, "FIGHT H4**"),
    ],
)
def test_fatigue_is_paid_by_the_standing_preference(wish, chit):
    result = play(
        [figure("Amazon")], {"Amazon": plays(None, "FIGHT M4* swing", "MOVE M3* duck", **wish)}
    )
    amazon = after(result, "Amazon")
    assert [name[: len(chit)] for name in amazon["fatigued"]] == [chit]
    assert {key: amazon[key] for key in wish} == wish


def test_paying_a_double_brings_back_a_single():
    knight = figure("White Knight", fatigued=["MOVE H5*", "MOVE T6*"])
    result = play([knight], {"White Knight": plays(move="MOVE H4** duck")})
    assert sorted(after(result, "White Knight")["fatigued"]) == ["MOVE H4**", "MOVE T6*"]


def test_wounds_take_active_then_colour_then_fatigued_chits_and_the_last_kills():
    def wounded_by(count):
        chits = ["MOVE M4*", "MAGIC I4*", "FIGHT M4"]
        pilgrim = figure("Pilgrim", chits=chits, fatigued=chits[:1], enchanted=chits[1:2])
        wolves = [figure("Wolf A", f"Wolf {n}", on="Pilgrim") for n in range(count)]
        return play([pilgrim, *wolves])

    assert after(wounded_by(2), "Pilgrim")["wounded"] == ["FIGHT M4", "MAGIC I4*"]
    assert events(wounded_by(3), "killed", "victim", "of_wounds") == [("Pilgrim", True)]


def test_two_quiet_rounds_in_a_row_end_the_combat():
    figures = [figure("Amazon"), figure("Spear Goblin", on="Amazon")]
    first = play(figures)
    assert (first["over"], first["next"]["quiet_rounds"]) == (False, 1)
    assert play(figures, quiet_rounds=1)["over"] is True
    tiring = play(figures, {"Amazon": {"fight": {"chit": "FIGHT M3**"}}}, quiet_rounds=1)
    assert (tiring["over"], "quiet_rounds" in tiring["next"]) == (False, False)


def test_midnight_resets_the_day_and_keeps_the_hurts():
    hurts = {"wounded": ["MOVE M5"], "curses": ["ashes"]}
    day = {"alerted": True, "berserk": True, "kill_count": 2, "alerted_chits": ["MAGIC II3*"]}
    rested = overnight(figure("Wizard", **hurts, **day), {"blows": "realm"})
    assert rested == figure("Wizard", **hurts, fatigued=["MAGIC II3*"])


def test_those_who_went_for_a_runner_strike_nobody():
    result = play(
        [figure("Elf"), figure("Dwarf"), figure("R1", owner="Dwarf"), figure("C1")],
        {"Elf": {"action": "run"}, "Dwarf": plays("C1", charge="Elf"), "R1": plays("Elf")},
        rules={"targeting": "standard"},
    )
    assert (result["fled"], result["targets"]) == (["Elf"], {"R1": ["Elf"]})
    assert events(result, "repositioned") == events(result, "blow_cancelled") == []


def test_the_last_kill_ends_the_combat_only_for_a_party_left_alone():
    figures = [figure("Amazon"), figure("Ogre", on="Amazon")]
    orders = {"Amazon": plays("Ogre", "FIGHT M3** swing", "MOVE M4 duck")}
    alone, watched = play(figures, orders), play([*figures, figure("Elf")], orders)
    assert alone["dead"] == watched["dead"] == ["Ogre"]
    assert (alone["over"], watched["over"]) == (True, False)

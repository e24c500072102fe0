"""Faults name their place and cause; what is merely untidy or unwise is accepted."""

# ruff: noqa: E501 - the table of faults reads best at one a line.

import copy
import json
import math

import pytest

from combat.rules import RoundError, read_figure, read_json, read_round
from tests.rules.random_rounds import a_round, for_many_seeds, play

ROUND = {
    "figures": [
        {"name": "Elf", "kind": "character", "hidden": True},
        {"name": "Amazon", "kind": "character"},
        {"name": "L1", "kind": "hireling", "owner": "Amazon"},
        {"name": "CHQ", "kind": "native", "group": "Company"},
        {"name": "C1", "kind": "native", "group": "Company"},
        {"name": "Troll", "kind": "monster"},
        {"name": "Druid", "kind": "character", "absent": True},
    ],
    "dice": {"seed": "faults"},
}
TROLL = {"targets": ["Troll"]}
D20 = {"rules.blows": "d20"}


def edited(edits):
    data = copy.deepcopy(ROUND)
    for path, value in edits.items():
        *steps, last = (int(step) if step.isdigit() else step for step in path.split("."))
        within = data
        for step in steps:
            within = within[step] if isinstance(step, int) else within.setdefault(step, {})
        within[last] = value
    return data


# fmt: off
FAULTS = [
    ({"orders.Elf.targets": ["CQH"]}, 'orders.Elf.targets[0]: no figure called "CQH"; did you mean "CHQ"?'),
    ({"orders.Elff": TROLL}, 'orders.Elff: no figure called "Elff"; did you mean "Elf"?'),
    ({"orders.Elf.target": ["Troll"]}, 'orders.Elf.target: unknown key "target"; did you mean "targets"?'),
    ({"figures.0.hiden": None}, 'figures[0].hiden: unknown key "hiden"; did you mean "hidden"?'),
    ({"figures.0.hp": 4}, 'figures[0].hp: unknown key "hp": it needs the rule "blows": "d20"'),
    ({"rules.targeting": "pgae"}, 'is not one of page, standard, watchful; did you mean "page"?'),
    ({"figures": None}, "figures: this key is required"),
    ({"figures": {}}, "figures: expected a list, not an object"),
    ({"figures.1": "Amazon"}, 'figures[1]: expected an object, not "Amazon"'),
    ({"format": 2}, "format: must be 1, not 2"),
    ({"round": 0}, "round: must be from 1"),
    ({"round": True}, "round: expected a whole number, not true"),
    ({"figures.0.bonus": 1.5}, "figures[0].bonus: expected a whole number, not 1.5"),
    ({"figures.0.bonus": math.nan}, "figures[0].bonus: expected a whole number"),
    ({"figures.0.bonus": 10**5000}, "figures[0].bonus: must be from -1000 to 1000, not a huge number"),
    ({"figures.0.hidden": "maybe"}, "figures[0].hidden: expected true or false"),
    ({"figures.0.hide_dice": 3}, "figures[0].hide_dice: must be from 1 to 2"),
    ({"figures.1.name": " ELF"}, "figures[1].name: duplicate name"),
    ({"figures.5.name": "company"}, "is both a figure and a group"),
    ({"figures.4.kind": "monster"}, 'figures[4].group: the group "Company" has both monsters and natives'),
    ({"figures.0.name": " "}, "figures[0].name: a name can't be empty"),
    ({"figures.0.name": "x" * 61}, "at most 60 characters"),
    ({"figures.0.name": "E\nlf"}, "control character"),
    ({"figures.0.name": "E\ud800"}, "figures[0].name: holds a lone surrogate"),
    ({"dice.seed": "\udfff"}, "dice.seed: holds a lone surrogate"),
    ({"figures.3.group": None}, "figures[3].group: \"CHQ\" is a native, and so needs a group"),
    ({"figures.0.group": "Elves"}, "figures[0].group"),
    ({"figures.2.owner": None}, "needs an owner"),
    ({"figures.2.owner": "Troll"}, "an owner must be a character"),
    ({"figures.5.owner": "Elf"}, "only a hireling has"),
    ({"figures.5.hidden": True}, "figures[5].hidden"),
    ({"figures.2.absent": True}, "only a character can be absent"),
    ({"figures.1.on": "Elf"}, "only a denizen is assigned"),
    ({"figures.5.on": "Elf"}, 'figures[5].on: "Troll" can\'t be on "Elf", who is hidden'),
    ({"figures.5.on": "Druid"}, "who is absent"),
    ({"figures.5.on": "L1"}, "a hireling"),
    ({"figures.5.on": "C1"}, "a denizen too"),
    ({"figures.0.counter": "Elff"}, 'no counter called "Elff"; did you mean "Elf"?'),
    ({"figures.5.counter": "Elf"}, "figures[5].counter"),
    ({"orders.Troll": {}}, "orders.Troll: \"Troll\" is a monster, and a denizen takes no orders"),
    ({"orders.Druid": TROLL}, 'orders.Druid: "Druid" is absent'),
    ({"orders.Elf": TROLL, "orders.elf": TROLL}, "given twice"),
    ({"orders.Elf.targets": ["Druid"]}, 'orders.Elf.targets[0]: "Druid" is absent'),
    ({"orders.Elf.targets": "Troll"}, "orders.Elf.targets: expected a list"),
    ({"orders.Elf.targets": ["Troll", "C1"]}, "exactly one target"),
    ({"orders.Elf.targets": ["Elf"]}, "own party"),
    ({"orders.L1.otherwise": [{"targets": ["Amazon"]}]}, "orders.L1.otherwise[0].targets[0]"),
    ({"orders.Elf": TROLL | {"otherwise": [TROLL] * 20}}, "the limit is 20"),
    ({"orders.L1.lure": ["Company"]}, "orders.L1.lure: a hireling may lure only one denizen, not 2"),
    ({"orders.Elf.lure": ["L1"]}, "only a denizen can be lured"),
    ({"orders.Elf.lure": ["Troll"], "rules.luring": False}, "no luring"),
    ({"approaches": ["front"], "orders.Elf.from": "left"}, "orders.Elf.from: this place doesn't allow"),
    ({"approaches": ["front"], "figures.5.from": "rear"}, "figures[5].from: this place doesn't allow"),
    ({"approaches": []}, "at least one approach"),
    ({"figures.0.fixed": True, "orders.Elf.from": "left"}, 'the moderator has fixed "Elf" at the front'),
    ({"battling.Compnay": ["Elf"]}, 'no group called "Compnay"; did you mean "Company"?'),
    ({"battling.Troll": ["Elf"]}, "not a group of unhired natives"),
    ({"battling.Company": ["L1"]}, "battling.Company[0]"),
    ({"calls.Elf": 9}, "calls.Elf: must be from 0 to 8"),
    ({"calls.Troll": 1}, "calls.Troll"),
    ({"pending.Elf": ["taget"]}, 'did you mean "target"?'),
    ({"pending.Troll": ["target"]}, "pending.Troll"),
    ({"dice.draw": ["Elf", "Troll"]}, 'dice.draw: must name every chit in the cup, and is missing "Amazon", "Company"'),
    ({"dice.draw": ["Elf", "elf"]}, "dice.draw[1]: the chit \"Elf\" is drawn twice"),
    ({"dice.draw": ["C1"]}, 'did you mean "Company"?'),
    ({"dice.rolls.hid:Elf": [1]}, 'unknown roll label "hid:Elf"; did you mean "hide:Elf"?'),
    ({"dice.rolls.hide:Elff": [1]}, 'no character called "Elff"; did you mean "Elf"?'),
    ({"dice.rolls.assign:Elf": [1]}, 'no denizen called "Elf"'),
    ({"dice.rolls.hide:Elf": [1, 7]}, "dice.rolls.hide:Elf[1]: the face 7 is out of range"),
    ({"dice.rolls.attack:Elf": [0]}, "from 1 to 20"),
    ({"figures": [{}] * 501}, "figures: too many figures: the limit is 500"),
    (D20 | {"figures.5.hp": "2x6"}, 'figures[5].hp: expected a whole number or dice such as "1d6+1"'),
    (D20 | {"figures.5.hp": 0}, "figures[5].hp: must be from 1"),
    (D20 | {"figures.5.damage": "999d6"}, "1 to 50 dice"),
    (D20 | {"figures.5.target": "Elf"}, 'figures[5].target: "Elf" is hidden'),
    (D20 | {"figures.1.command": "hold"}, "commands only denizens"),
    (D20 | {"rulings.Elf.out": ["Trol"]}, 'rulings.Elf.out[0]: no figure called "Trol"'),
    (D20 | {"dice.rolls.hp:Troll": [9]}, "dice.rolls.hp:Troll[0]: the face 9 is out of range: this die runs from 1 to 8"),
]
# fmt: on


@pytest.mark.parametrize(("edits", "message"), FAULTS, ids=[message for _, message in FAULTS])
def test_a_fault_names_its_place_and_cause(edits, message):
    with pytest.raises(RoundError) as raised:
        play(edited(edits))
    assert message in str(raised.value)


@pytest.mark.parametrize(
    ("raw", "message"),
    [
        (b"", "file: empty"),
        (b'{"figures": [}', "line 1, column 14: not valid JSON"),
        (b'{"orders": {"Elf": 1, "Elf": 2}}', 'orders.Elf: the key "Elf" is given twice'),
        (b'{"round": NaN}', "round: NaN is not a number"),
        (b'{"round": 1e999}', "round: the number is too large"),
        (b'{"round": ' + b"9" * 5000 + b"}", "round: the number is too large"),
        (b'{"\\ud800": 1}', "lone surrogate"),
        (b"[" * 100 + b"]" * 100, "nested more than 40"),
        (b"[" * 100_000, "nested more than 40"),
        (b'{"name": "\xe9"}', "not UTF-8 or UTF-16"),
        (b" " * 2**20 + b"{}", "the limit is 1 MB"),
        (b"[]", "round file: expected an object, not a list"),
    ],
    ids=range(12),
)
def test_a_file_that_is_not_sound_json_is_refused(raw, message):
    with pytest.raises(RoundError) as raised:
        read_round(read_json(raw))
    assert message in str(raised.value).encode().decode()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_any_unicode_encoding_is_read(encoding):
    text = json.dumps({"name": "Éowyn 🐺"}, indent=1, ensure_ascii=False).replace("\n", "\r\n")
    assert read_json(text.encode(encoding)) == {"name": "Éowyn 🐺"}


def test_untidy_input_is_the_same_round():
    tidy = {
        "figures.1.name": "Éowyn: I", "figures.2.owner": "Éowyn: I", "figures.0.bonus": -2,
        "orders.Elf": {"attack": "missile", "targets": ["Company"], "max_number": 4},
        "dice.rolls.hide:Éowyn: I": [3],
    }  # fmt: skip
    untidy = {
        "figures.1.name": " E\u0301owyn: I ", "figures.2.owner": "éOWYN: i", "figures.0.bonus": " -2",
        "figures.0.hidden": " TRUE ", "figures.0.kind": "Character ", "figures.4.group": "COMPANY",
        "figures.5.size": None, "rules": None, "round": 1.0, "orders.L1": None,
        "orders. elf": {"Attack": " Missile", "targets": ["company "], "max_number": "4"},
        "dice.rolls. HIDE : éowyn: i": ["3"],
    }  # fmt: skip
    assert read_round(edited(untidy)) == read_round(edited(tidy))


@pytest.mark.parametrize(
    "edits",
    [
        {"orders.Amazon.targets": ["Elf"]},
        {"orders.Elf": TROLL | {"otherwise": [TROLL] * 19}},
        {"orders.Elf": {"targets": ["Amazon"], "when": "on_me"}},
        {"orders.Elf": {"targets": [], "when": "drawn"}},
        {"orders.L1.lure": ["Troll", "troll"]},
        {"figures.5.on": "Amazon"},
        {"figures.5.group": "troll"},
        {"figures.5.name": "x" * 60},
        {"figures.0.fixed": True, "orders.Elf.from": "front"},
        {"dice.rolls": {"attack:Troll": [20], "stray:Elf": [2], "hide:Druid": []}},
    ],
    ids=str,
)
def test_what_is_merely_unwise_is_no_fault(edits):
    assert play(edited(edits))["next"]["round"] == 2


@pytest.mark.parametrize(("typed", "kept"), [(" Bars\r\n\tthe door", "Bars the door"), (" ", None)])
def test_free_text_is_run_into_one_line(typed, kept):
    assert read_round(edited(D20 | {"orders.Elf.deed": typed})).orders["Elf"].deed == kept


def test_a_list_full_of_faults_is_refused_at_the_first():
    with pytest.raises(RoundError) as raised:
        read_round(edited({"orders.Elf.otherwise": [{"targets": [0] * 4000}] * 20}))
    assert [fault.place for fault in raised.value.faults] == ["orders.Elf.otherwise[0].targets[0]"]


def test_a_name_is_found_however_it_is_spaced():
    data = edited({"figures.5.name": "Cave Troll", "orders.Elf.targets": ["cave\u00a0 troll"]})
    assert read_round(data).orders["Elf"].targets == ("Cave Troll",)


def test_a_counter_gives_defaults_that_can_be_overridden():
    archer = read_figure({"name": "Ann", "kind": "native", "counter": "r4"})
    assert (archer["counter"], archer["group"], archer["missile"]) == ("R4", "Rogues", True)
    tall = {"name": "Gimli", "kind": "character", "counter": "Dwarf", "size": "normal"}
    assert read_figure(tall) == tall
    assert read_figure(tall | {"size": None})["size"] == "small"


JUNK = [None, [], {}, [[]], [None], {"a": 1}, "", "C0", "Wolves", -1, 10**40, 0.5, True, "\ud800"]


@for_many_seeds(300)
def test_junk_anywhere_gives_a_result_or_a_fault(random):
    data = within = a_round(random, blows=random.choice(("none", "d20")))
    while True:
        key = random.choice(list(within) if isinstance(within, dict) else range(len(within)))
        if not (isinstance(within[key], dict | list) and within[key] and random.random() < 0.85):
            break
        within = within[key]
    within[key] = random.choice(JUNK)
    try:
        outcome = json.dumps(play(data)["next"], ensure_ascii=False)
    except RoundError as error:
        outcome = str(error)
    assert outcome.encode()

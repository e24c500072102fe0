"""A figure's values under Magic Realm's blows. Each shows its counter's until it is changed."""

from collections.abc import Iterator
from dataclasses import asdict
from typing import get_args

from combat.catalogue import SPELLS
from combat.catalogue.counters import Side
from combat.forms.scene import realm_kit
from combat.forms.scene.values import (
    FIRST,
    Listed,
    Value,
    choice,
    flag,
    level,
    number,
    several,
    text,
)
from combat.record.scheme import Json
from combat.rules.blows.realm import values as printed
from combat.rules.blows.realm.round_file import Advantage, Curse, RealmFigure

#: What a figure without a counter must be given.
_CHARACTER_NEEDS = ("vulnerability", "chits")
_DENIZEN_NEEDS = ("vulnerability", "light.harm", "light.time", "light.move")
_HARMS = (
    ("NONE", "No attack"),
    ("RED", "Red side"),
    ("PIT", "Power of the Pit"),
    ("CURSE", "Curse"),
)
_KEEP = (
    ("balance", "A bit of everything"),
    ("move", "Move chits"),
    ("fight", "Fight chits"),
    ("magic", "Magic chits"),
)
_CHITS_HELP = "Such as MOVE M4*, FIGHT H5, MAGIC IV3*."


def needs(kind: str) -> tuple[str, ...]:
    return _CHARACTER_NEEDS if kind == "character" else _DENIZEN_NEEDS


def for_new(kind: str) -> Iterator[Value]:
    """Only what a figure can't do without. The rest is set once it is on the table."""
    yield Value("vulnerability", level("Vulnerability"))
    if kind == "character":
        yield realm_kit.weapon("")
        yield Listed("chits", text("Action chits", _CHITS_HELP, rows=2))
    else:
        yield from _side("light", None, FIRST)
        yield Value("armoured", flag("Armoured"))


def for_existing(figure: Json, names: list[str]) -> Iterator[Value]:
    model = RealmFigure.model_validate(figure)
    is_valued = model.counter or model.vulnerability
    vulnerability = printed.vulnerability(model) if is_valued else ""
    section = "Treasures and spells" if model.kind == "character" else FIRST
    yield from _character(model) if model.kind == "character" else _denizen(model, names)
    yield Value("vulnerability", level("Vulnerability"), section, present=vulnerability)
    for key, points in asdict(printed.bounty(model)).items():
        yield Value(f"bounty.{key}", text(key.capitalize()), "Bounty", present=f"{points:g}")


def _character(figure: RealmFigure) -> Iterator[Value]:
    yield from realm_kit.equipment(figure)
    yield from realm_kit.chit_states(figure)
    section = "Wounds and fatigue"
    yield Value("keep", choice("When paying, keep", _KEEP), section)
    yield Listed("give_up", text("Give up first", _CHITS_HELP), section)
    section = "Treasures and spells"
    spells = several("Attack spells", SPELLS, "With none ticked, any is cast on the player’s word.")
    yield Value("spells", spells, section, "chips")
    yield Value("curses", several("Curses", get_args(Curse)), section, "chips")
    advantages, own = several("Advantages", get_args(Advantage)), printed.advantages(figure)
    yield Value("advantages", advantages, section, "chips", present=list(own), empty=[])
    chits = [chit.name for chit in printed.chits(figure)]
    yield Listed("chits", text("Action chits", _CHITS_HELP, rows=4), section, present=chits)
    yield Value("berserk", flag("Berserk for the rest of the day"), section)
    yield Value("load", level("Heaviest thing carried"), section)
    yield Value("effort", number("Asterisks a round"), section)
    yield Value("kill_count", number("Kills today"), section)
    yield from realm_kit.equipment_values(figure)


def _denizen(figure: RealmFigure, names: list[str]) -> Iterator[Value]:
    card = printed.denizen(figure)
    faces = [("light", "Light"), ("dark", "Dark")]
    red = [("red", "Red")] if card.dark.harm == "RED" or figure.side == "red" else []
    yield Value("side", choice("Side up", faces + red))
    if card.part:
        yield Value("part_side", choice(f"Side of its {card.part.name}", faces))
    if red and figure.kind == "hireling":
        others = [(name, name) for name in names if name != figure.name]
        yield Value("holding", choice("Holding", [("", "Nobody"), *others]))
    yield realm_kit.horse(figure)
    yield Value("armoured", flag("Armoured"), present=card.armoured)
    is_valued = figure.counter or figure.light
    yield from _side("light", card.light if is_valued else None, "Light side")
    yield from _side("dark", card.dark if is_valued else None, "Dark side")
    if card.part:
        yield from _side("part_light", card.part.light, f"Its {card.part.name}, light side")
        yield from _side("part_dark", card.part.dark, f"Its {card.part.name}, dark side")
    yield from realm_kit.horse_values(figure)


def _side(key: str, side: Side | None, section: str) -> Iterator[Value]:
    harm = side and (side.harm or "NONE")
    yield Value(f"{key}.harm", level("Harm", *_HARMS), section, present=harm)
    labels = {"stars": "Sharpness", "time": "Attack time", "move": "Move time", "length": "Length"}
    for part, label in labels.items():
        yield Value(f"{key}.{part}", number(label), section, present=side and getattr(side, part))

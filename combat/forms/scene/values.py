"""A figure's values as form fields: those of every game, and those of old-school d20."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from django import forms
from django.utils.text import capfirst

from combat.forms.scene.draft import Draft, is_denizen
from combat.record.scheme import Json
from combat.rules.round_file import APPROACHES, SIZES

#: The section that is always in view. The others fold away.
FIRST = ""


@dataclass
class Value:
    """One field of a figure's form. Its key is the figure's, or a path such as `light.harm`."""

    key: str
    field: forms.Field
    section: str = FIRST
    style: str = ""
    #: What to show, where that isn't simply the figure's key.
    present: Any = None
    #: What an emptied field sets. None gives the key its default again.
    empty: object = None

    def shown(self, values: Json) -> Any:
        return values.get(self.key) if self.present is None else self.present

    def changes(self, typed: Any, values: Json) -> Json:
        """The keys to set on a figure that has these values."""
        key = self.key.partition(".")[0]
        return _with({key: values.get(key)}, self.key, self.empty if typed in ("", []) else typed)


class Listed(Value):
    """A list that is typed with commas."""

    def shown(self, values: Json) -> str:
        return ", ".join(super().shown(values) or ())

    def changes(self, typed: Any, values: Json) -> Json:
        items = [item.strip() for item in re.split(r"[,;\n]", typed)]
        return super().changes(list(filter(None, items)), values)


def _with(values: Json, path: str, new: object) -> Json:
    key, _, rest = path.partition(".")
    return values | {key: _with(values.get(key) or {}, rest, new) if rest else new}


def text(label: str, help_text: str = "", placeholder: str = "", rows: int = 0) -> forms.CharField:
    attrs = {"autocomplete": "off"} | ({"placeholder": placeholder} if placeholder else {})
    widget = forms.Textarea({**attrs, "rows": rows}) if rows else forms.TextInput(attrs)
    return forms.CharField(label=label, help_text=help_text, required=False, widget=widget)


def several(label: str, keys: Iterable[str], help_text: str = "") -> forms.MultipleChoiceField:
    return forms.MultipleChoiceField(
        label=label,
        choices=[(key, capfirst(key.replace("_", " "))) for key in keys],
        help_text=help_text,
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )


def level(label: str, *others: tuple[str, str]) -> forms.ChoiceField:
    words = ("Negligible", "Light", "Medium", "Heavy", "Tremendous")
    return choice(label, [("", "As printed"), *((word[0], word) for word in words), *others])


def number(label: str, help_text: str = "") -> forms.IntegerField:
    return forms.IntegerField(label=label, help_text=help_text, required=False)


def flag(label: str, help_text: str = "") -> forms.BooleanField:
    return forms.BooleanField(label=label, help_text=help_text, required=False)


def choice(label: str, choices: Any, help_text: str = "") -> forms.ChoiceField:
    return forms.ChoiceField(label=label, choices=choices, help_text=help_text, required=False)


def common(figure: Json, draft: Draft) -> Iterator[Value]:
    is_realm, section = draft.blows == "realm", "Shots and sides"
    sizes = [(size, size.capitalize()) for size in SIZES]
    yield Value("size", choice("Size", sizes), section if is_realm else FIRST)
    # A Magic Realm character shoots if their weapon does.
    if not (is_realm and figure["kind"] == "character"):
        yield Value("missile", flag("Fights at range"), section if is_realm else FIRST)
    usual = "denizens" if is_denizen(figure) else "players"
    yield Value("team", text("Team", "Figures of one team are friends.", usual), section)
    yield Value("to_hit", number("To be hit", "The d20 score that hits this figure."), section)
    yield Value("bonus", number("Attack bonus", "Added to its own d20."), section)
    if is_denizen(figure):
        sides = [("", "The usual side"), *((side, side.capitalize()) for side in APPROACHES)]
        yield Value("from", choice("Comes from", sides), section)
        return
    section = "Hiding"
    dice = [(2, "The higher of two dice"), (1, "One die")]
    if figure["kind"] == "character":
        yield Value("hide_dice", choice("Hide roll", dice), section)
        yield Value(
            "world_fades", flag("World Fades", "Rolls to hide as their chit is placed."), section
        )
    yield Value("sees_hidden", flag("Sees hidden", "May target figures who are hidden."), section)


def d20(figure: Json, *, new: bool) -> Iterator[Value]:
    # Hit points stand beside the counter too; here they can be set for a whole group.
    if new or "group" in figure:
        yield Value("hp", text("Hit points", "A number, or dice such as 1d8+1."))
    if not new:
        yield Value("max_hp", number("Most hit points", "Healing stops here."))
    yield Value("ac", number("Armour class", "Descending: 9 is unarmoured."))
    yield Value("damage", text("Damage", "A number, or dice."))
    yield Value("dexterity", number("Dexterity", "The highest acts first."))

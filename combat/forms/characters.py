"""Adding characters to a game: from the box, or by hand."""

from django import forms
from django.http import QueryDict

from combat.catalogue import picks
from combat.forms.scene.draft import Draft
from combat.forms.scene.figure import NewFigureForm
from combat.record.scheme import Json
from combat.rules.blows.realm import values as printed
from combat.rules.blows.realm.round_file import RealmFigure
from realm.games.models import Game, Seat


class PicksForm(forms.Form):
    def __init__(self, game: Game, data: QueryDict | None) -> None:
        super().__init__(data)
        seated = {name.casefold() for name in game.seats.values_list("name", flat=True)}
        self.free = [
            pick.key for pick in picks.CHARACTER_PICKS if pick.key.casefold() not in seated
        ]
        self.scene = {"figures": [picks.character(key) for key in self.free]}
        self.fields["characters"] = forms.MultipleChoiceField(
            label="Characters",
            choices=[(key, key) for key in self.free],
            error_messages={
                "required": "Tap at least one character.",
                "invalid_choice": "%(value)s is already in the game, or isn’t in the box.",
            },
        )

    def figures(self) -> list[Json]:
        return [picks.character(key) for key in dict.fromkeys(self.cleaned_data["characters"])]


class CharacterForm(NewFigureForm):
    def __init__(self, game: Game, data: QueryDict | None) -> None:
        super().__init__(Draft({"rules": game.rules, "figures": []}), "character", data)

    def figures(self) -> list[Json]:
        return self.made


def character_sheet(game: Game, seat: Seat) -> list[tuple[str, object]]:
    """The values that a player looks up between combats."""
    if game.blows == "realm":
        return [(label, words) for label, words in _kit(seat.figure).items() if words]
    values = Draft({"rules": game.rules, "figures": []}).values(seat.figure)
    labels = {
        "hp": "Hit points",
        "ac": "Armour class",
        "damage": "Damage",
        "dexterity": "Dexterity",
    }
    return [(label, values[key]) for key, label in labels.items() if key in values]


def _kit(figure: Json) -> dict[str, str]:
    model = RealmFigure.model_validate(figure)
    horse = printed.horse(model)
    return {
        "Weapon": printed.weapon(model).name,
        "Armour": ", ".join(piece.name for piece in printed.armour(model)),
        "Damaged": ", ".join(model.damaged),
        "Horse": horse.name if horse else "",
        "Fatigued": ", ".join(model.fatigued),
        "Wounded": ", ".join(model.wounded),
        "Spells": ", ".join(model.spells or ()),
        "Curses": ", ".join(model.curses).replace("_", " "),
    }

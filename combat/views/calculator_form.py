"""A shot into a fight, as the calculator's address spells it."""

from difflib import get_close_matches
from typing import Any

from django import forms
from django.http import QueryDict

PLACES = ("between", "left", "right", "beyond")
MOST_ON_A_SIDE = 4
_SIZES = ("small", "normal", "large", "giant", "dragon")
_CHOICES = [(size, size.capitalize()) for size in _SIZES]
_NO_SUCH_SIZE = {"invalid_choice": f"“%(value)s” is not a size. Use one of: {', '.join(_SIZES)}."}
_TRACKERS = ("utm_", "fbclid", "gclid")


def _friends(label: str) -> forms.MultipleChoiceField:
    return forms.MultipleChoiceField(
        label=label,
        choices=_CHOICES,
        required=False,
        error_messages=_NO_SUCH_SIZE,
        widget=forms.MultipleHiddenInput,
    )


def _whole(label: str, least: int, most: int, **options: Any) -> forms.IntegerField:
    message = f"Give a whole number from {least} to {most}."
    return forms.IntegerField(
        label=label,
        min_value=least,
        max_value=most,
        required=False,
        error_messages=dict.fromkeys(("invalid", "min_value", "max_value"), message),
        **options,
    )


class ShotForm(forms.Form):
    between = _friends("Friends between")
    left = _friends("Friends on the left")
    right = _friends("Friends on the right")
    beyond = _friends("Friends beyond")
    target = forms.ChoiceField(
        label="The enemy’s size",
        choices=_CHOICES,
        error_messages=_NO_SUCH_SIZE,
        widget=forms.RadioSelect,
    )
    to_hit = _whole("Score to hit", -20, 40)
    bonus = _whole("Your bonus", -20, 20)
    called = _whole("Called number", 0, 8)
    roll = _whole("The d20", 1, 20, widget=forms.HiddenInput)
    stray = _whole("The stray die", 1, len(PLACES) * MOST_ON_A_SIDE, widget=forms.HiddenInput)

    def __init__(self, query: QueryDict) -> None:
        tidy = QueryDict(mutable=True)
        for key, values in query.lists():
            for value in filter(None, (value.strip().lower() for value in values)):
                tidy.appendlist(key.strip().lower(), value)
        tidy.setdefault("target", "normal")
        super().__init__(tidy)

    def clean(self) -> None:
        for key in self.data:
            if key not in (*self.fields, "do") and not key.startswith(_TRACKERS):
                self.add_error(None, self._unknown(key))
        for place in PLACES:
            if len(self.cleaned_data.get(place, ())) > MOST_ON_A_SIDE:
                self.add_error(place, f"There is room for {MOST_ON_A_SIDE} at most.")
        if self.cleaned_data.get("called") is not None and not self.friends():
            self.add_error("called", "A number can be called only with a friend in the fight.")
        if (self.cleaned_data.get("stray") or 0) > len(self.friends()):
            self.add_error("stray", "It is higher than the number of friends.")

    def friends(self) -> list[tuple[str, str]]:
        """Each friend's place and size, as far as the address could be read."""
        return [(place, size) for place in PLACES for size in self.cleaned_data.get(place, ())]

    def victim(self) -> tuple[str, str] | None:
        """The friend whom a stray shot hits, unless that has yet to be rolled."""
        friends = self.friends()
        stray = 1 if len(friends) == 1 else self.cleaned_data["stray"]
        return friends[stray - 1] if stray else None

    def situation(self) -> dict[str, Any]:
        """The shortest query that says the same, without the dice."""
        given = {key: self.cleaned_data[key] for key in self.fields if key not in ("roll", "stray")}
        return {key: value for key, value in given.items() if value not in (None, [], "normal")}

    def _unknown(self, key: str) -> str:
        nearest = get_close_matches(key, list(self.fields), n=1)
        hint = f" Did you mean “{nearest[0]}”?" if nearest else ""
        return f"The calculator cannot read “{key[:40]}” in this address.{hint}"

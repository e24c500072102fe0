"""An exported game, to import."""

from django import forms

from combat.actions.imports import SIZE_LIMIT


class ImportForm(forms.Form):
    file = forms.FileField(
        label="The exported game",
        help_text=f"A .json file of up to {SIZE_LIMIT // 2**20} MB. "
        "Whoever runs this server can import a larger one for you.",
        widget=forms.FileInput({"accept": ".json,application/json"}),
    )

"""Counters as form inputs."""

from dataclasses import dataclass
from functools import cached_property
from html import escape

from django.utils.html import format_html
from django.utils.safestring import SafeString

from combat.reports.board import Chit, Piece

from ._drawing import draw_chit, draw_counter


@dataclass(frozen=True)
class Choice:
    """A field to be filled by tapping: what may be chosen, what is, and the chit that shows it."""

    name: str
    legal: frozenset[str]
    chosen: frozenset[str]
    chit: Chit
    multiple: bool
    form: str

    def counter(self, piece: Piece) -> SafeString:
        if piece.name not in self.legal:
            return draw_counter(piece)
        return self._input(piece.name, draw_counter(piece, self.chit))

    def plaque(self, value: str, words: str) -> SafeString:
        """A choice that is no one counter: a whole group, or nobody."""
        markup = '<span class="plaque"><span class="slot">{}</span>{}</span>'
        return self._input(value, format_html(markup, draw_chit(self.chit), words))

    def _input(self, value: str, face: SafeString) -> SafeString:
        # A form has a hundred of these, and format_html would take most of its time.
        checked = " checked" if value in self.chosen else ""
        field = f'<input {self._attributes} value="{escape(value)}"{self._form}{checked}>'
        return SafeString(f'<label class="pick">{field}{face}</label>')

    @cached_property
    def _attributes(self) -> str:
        return f'type="{"checkbox" if self.multiple else "radio"}" name="{escape(self.name)}"'

    @cached_property
    def _form(self) -> str:
        return f' form="{escape(self.form)}"' if self.form else ""

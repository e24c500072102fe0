"""The part of the round page where one seat's order is written."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from combat.forms.orders import FigureOrder, party_form
from combat.forms.plays import FigurePlays, plays_form
from combat.models import Round
from combat.queries.inputs import scene_file
from combat.queries.melee import sheet_of
from combat.queries.odds import Outlook
from combat.queries.seating import Place
from combat.record.scheme import Json, Source, Step, party
from combat.reports.story import read_back
from combat.rules.blows.realm.sheet_parts import MeleeSheet


@dataclass
class Desk:
    round: Round
    place: Place
    #: A decision that was sent and not stored, with what is wrong with it or else its odds.
    typed: Json | None = None
    objections: Sequence[str] = ()
    outlook: Outlook | None = None

    @property
    def has_form(self) -> bool:
        place = self.place
        if place.step is None:
            return False
        if place.is_mine:
            return self.typed is not None or not place.is_sealed
        return not place.is_sealed or place.source != Source.PLAYER

    @cached_property
    def decision(self) -> Json:
        """What the form starts from. A live draw's target starts from the order left in advance."""
        if self.typed is not None:
            return self.typed
        if self.place.step == Step.TARGET and not self.place.order:
            return {"orders": self._first_orders}
        if self.round.live_draw and self.place.step == Step.ORDERS and not self.place.order:
            return {"wait": True}
        return self.place.content

    @property
    def is_casting(self) -> bool:
        """Whether a live draw's target is for a spell that the first order named."""
        orders = self._first_orders.values() if self.place.step == Step.TARGET else ()
        return any("spell" in order for order in orders)

    @property
    def party(self) -> list[FigureOrder]:
        file, step = scene_file(self.round), self.place.step or Step.ORDERS
        return party_form(file, self.place.seat.name, step, self.decision.get("orders", {}))

    @cached_property
    def melee_sheet(self) -> MeleeSheet:
        return sheet_of(self.round, self.place.seat.name)

    @property
    def plays(self) -> list[FigurePlays]:
        return plays_form(self.melee_sheet, self.decision.get("orders", {}))

    @property
    def read_back(self) -> str:
        return in_words(self.round.scene, self.place.seat.name, self.decision)

    @property
    def _first_orders(self) -> Json:
        first = self.place.readable.get(Step.ORDERS)
        return dict(first.content["orders"]) if first else {}


def in_words(scene: Json, character: str, decision: Json) -> str:
    orders = decision.get("orders", {})
    names = [figure["name"] for figure in party(scene, character) if figure["name"] in orders]
    sentences = [read_back(name, orders[name]) for name in names]
    if decision.get("wait"):
        sentences.append(f"{character} chooses a target once the chit is drawn.")
    return " ".join(sentences) or read_back(character, None)

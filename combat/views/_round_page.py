"""Everything that the round page shows one member."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.urls import reverse

from combat.forms.orders import CONDITIONS, FigureOrder, party_form
from combat.forms.plays import FigurePlays, plays_form
from combat.forms.refereeing import dice_form, ruling_form
from combat.models import Round, Share
from combat.queries import reports
from combat.queries.melee import sheet_of
from combat.queries.seating import Place, places
from combat.queries.waits import wait_of
from combat.record import scheme
from combat.record.scheme import Json, Step
from combat.reports.forum import FLAVOURS, post, waiting_post
from combat.reports.report import Report
from combat.reports.story import read_back
from combat.rules import Round as RoundFile
from combat.rules import read_round
from combat.rules.blows.realm.sheet_parts import MeleeSheet
from realm.games.models import Member, Seat
from realm.links import absolute


@dataclass
class RoundPage:
    request: HttpRequest
    member: Member
    round: Round
    #: The seat whose order is shown. By default, the member's first that is awaited.
    seat: Seat | None = None
    #: A decision that was sent and not stored, to show again.
    typed: Json | None = None
    errors: Sequence[str] = ()
    extra: Json = field(default_factory=dict)

    def render(self, status: int = 200, template: str = "") -> HttpResponse:
        template = template or f"rounds/{'open' if self.round.is_open else 'settled'}.html"
        context = {"page": self, "round": self.round, "member": self.member, "errors": self.errors}
        context |= {"conditions": CONDITIONS, **self.extra}
        return render(self.request, template, context, status=status)

    @cached_property
    def file(self) -> RoundFile:
        return read_round(self.round.scene)

    @cached_property
    def _neighbours(self) -> dict[int, Round]:
        number = self.round.number
        nearby = self.round.combat.rounds.standing().filter(number__range=(number - 1, number + 1))
        return {round.number - number: round for round in nearby.with_outcomes()}

    @property
    def previous(self) -> Round | None:
        return self._neighbours.get(-1)

    @property
    def following(self) -> Round | None:
        return self._neighbours.get(1)

    @property
    def replacement(self) -> Round | None:
        """The attempt that now stands in this one's place."""
        standing = self._neighbours.get(0)
        return None if standing == self.round else standing

    @property
    def previous_report(self) -> Report | None:
        outcome = self.previous.outcome if self.previous else None
        return Report(outcome.facts["input"], outcome.facts["result"]) if outcome else None

    @cached_property
    def places(self) -> list[Place]:
        return places(self.member, self.round) if self.round.is_open else []

    @property
    def mine(self) -> list[Place]:
        return [place for place in self.places if place.is_mine]

    @property
    def awaited(self) -> list[Place]:
        return [place for place in self.places if place.is_awaited]

    @property
    def my_moves(self) -> list[Place]:
        return [place for place in self.awaited if place.is_mine]

    @cached_property
    def place(self) -> Place | None:
        if self.seat:
            return next((place for place in self.places if place.seat == self.seat), None)
        return next(iter(self.my_moves or self.mine), None)

    @property
    def is_writing(self) -> bool:
        """Whether the page holds an order form."""
        place = self.place
        if place is None or place.step is None:
            return False
        if place.is_mine:
            return self.typed is not None or not place.is_sealed
        return not place.is_sealed or place.source != scheme.Source.PLAYER

    @property
    def is_last_to_seal(self) -> bool:
        return self.awaited == [self.place]

    @cached_property
    def decision(self) -> Json:
        """What the form starts from. A live draw's target starts from the order left in advance."""
        place = self.place
        if self.typed is not None or place is None:
            return self.typed or {}
        if place.step == Step.TARGET and not place.order and Step.ORDERS in place.readable:
            return {"orders": place.readable[Step.ORDERS].content["orders"]}
        return place.content

    @property
    def is_casting(self) -> bool:
        """Whether a live draw's target is for a spell that the first order named."""
        first = self.place and self.place.readable.get(Step.ORDERS)
        orders = first.content["orders"].values() if first and self.round.events else ()
        return any("spell" in order for order in orders)

    @property
    def party(self) -> list[FigureOrder]:
        if not (self.place and self.place.step):
            return []
        orders = self.decision.get("orders", {})
        return party_form(self.file, self.place.seat.name, self.place.step, orders)

    @cached_property
    def melee_sheet(self) -> MeleeSheet | None:
        return sheet_of(self.round, self.place.seat.name) if self.place else None

    @property
    def plays(self) -> list[FigurePlays]:
        sheet = self.melee_sheet
        return plays_form(sheet, self.decision.get("orders", {})) if sheet else []

    @property
    def read_back(self) -> str:
        seat = self.seat or (self.place and self.place.seat)
        return self.told(seat.name, self.decision) if seat else ""

    @property
    def rows(self) -> list[tuple[Place, str]]:
        """Each place with its sealed order, where this member may read that."""
        return [
            (
                place,
                self.told(place.seat.name, place.content)
                if place.is_sealed and place.order
                else "",
            )
            for place in self.places
        ]

    def told(self, character: str, decision: Json) -> str:
        orders = decision.get("orders", {})
        party = scheme.party(self.round.scene, character)
        names = [f["name"] for f in party if f["name"] in orders]
        if decision.get(
            "wait", self.round.live_draw and self.round.step == Step.ORDERS and not decision
        ):
            sentences = [read_back(name, orders[name]) for name in names]
            return " ".join([*sentences, f"{character} chooses a target once the chit is drawn."])
        return " ".join(read_back(name, orders.get(name)) for name in names or [character])

    @property
    def moment(self) -> str:
        """Changes when the page, apart from its status, no longer fits the round."""
        place = self.place
        mine = f"{place.step}.{place.is_sealed}.{place.is_mine}" if place else ""
        return f"{self.round.state}.{self.round.wait}.{mine}"

    @property
    def sent(self) -> QueryDict:
        return self.request.POST

    @property
    def dice(self) -> Json:
        return dice_form(self.round.wanted_dice, self.sent)

    @property
    def rulings(self) -> list[Json]:
        round, typed = self.round, self.extra.get("typed_rulings", {})
        return ruling_form(round.scene, round.events, round.asked, typed)

    @cached_property
    def _shares(self) -> dict[int | None, Share]:
        shares = self.round.combat.shares
        wanted = shares.filter(number=self.round.number) | shares.filter(number=None)
        return {share.number: share for share in wanted}

    @property
    def round_link(self) -> str:
        return self._link(self.round.number)

    @property
    def combat_link(self) -> str:
        return self._link(None)

    def _link(self, number: int | None) -> str:
        share = self._shares.get(number)
        return absolute(share.get_absolute_url(), self.request) if share else ""

    @property
    def picture_link(self) -> str:
        share, round = self._shares.get(self.round.number), self.round
        if not (share and round.outcome):
            return ""
        path = reverse("shared_picture", args=[share.token, round.number, round.attempt])
        return absolute(path, self.request)

    @cached_property
    def report(self) -> Report:
        return reports.report(
            self.round, self.combat_link if self.round.is_open else self.round_link
        )

    @property
    def flavour(self) -> str:
        return FLAVOURS[self.round.game.flavour].label

    @property
    def forum_post(self) -> str:
        flavour = self.round.game.flavour
        if self.round.is_open:
            wait = wait_of(self.round, [place.seat.name for place in self.awaited])
            return waiting_post(self.report, flavour, wait)
        return post(self.report, flavour, picture=self.picture_link)

"""Help with writing an order: what is legal, what is likely, and the melee sheet."""

from pydantic import Field
from rest_framework.request import Request

from combat.actions import orders
from combat.actions.refusals import Stale
from combat.api._routes import Routes
from combat.api._shapes import Reply
from combat.api.orders import AT_SEAT, DecisionReply, Draft, decided, handed_in
from combat.queries import access
from combat.queries.melee import sheet_of
from combat.queries.odds import Outlook, outlook
from combat.record import scheme
from combat.record.scheme import Step
from combat.rules import Round as RoundFile
from combat.rules import choices, read_round
from combat.rules.blows.realm import encounter
from combat.rules.blows.realm.sheet_parts import CharacterSheet, HirelingSheet
from realm.accounts.people import signed_in

routes = Routes("Orders")


class FigureChoices(Reply):
    name: str
    targets: list[choices.Target]
    lures: list[str]
    approaches: list[str] = Field(description="Empty for a figure that can't move.")
    actions: list[encounter.Option] = Field(description="Magic Realm's Encounter Step.")


class ChoicesReply(Reply):
    step: Step
    figures: list[FigureChoices]
    groups: dict[str, list[str]] = Field(description="A group's name stands for its members.")


class PreviewReply(DecisionReply):
    odds: Outlook | None = Field(description="Null for plays, and for an order that waits.")


class MeleeSheetReply(Reply):
    character: CharacterSheet | None
    hirelings: list[HirelingSheet]
    first_round: bool


@routes("GET", AT_SEAT + "choices/")
def read_choices(request: Request, round_id: int, seat_id: int) -> ChoicesReply:
    """What each figure of a party may choose in its first order, or as its target."""
    _, round, seat = access.seat_at_round(signed_in(request), round_id, seat_id)
    step = round.step_open_to(seat.name)
    if step is None or step == Step.PLAYS:
        raise Stale(f"The round isn't asking {seat} for an order or a target now.")
    file = read_round(round.scene)
    party = [_choices(file, f["name"], step) for f in scheme.party(round.scene, seat.name)]
    return ChoicesReply(step=step, figures=party, groups=file.groups)


def _choices(file: RoundFile, name: str, step: Step) -> FigureChoices:
    is_first = step == Step.ORDERS
    return FigureChoices(
        name=name,
        targets=choices.targets(file, name),
        lures=choices.lures(file, name) if is_first else [],
        approaches=[] if file.by_name[name].fixed else list(file.approaches),
        actions=encounter.options(file, name) if is_first and file.rules.blows == "realm" else [],
    )


@routes("POST", AT_SEAT + "preview/", changes_nothing=True)
def preview_order(request: Request, round_id: int, seat_id: int, body: Draft) -> PreviewReply:
    """Check an order, read it back and give its odds, without keeping it."""
    member, round, seat = access.seat_at_round(signed_in(request), round_id, seat_id)
    checked = orders.check(round, seat, handed_in(body))
    has_odds = Step(body.step) != Step.PLAYS and not body.wait
    odds = outlook(member, round, seat, checked) if has_odds else None
    return PreviewReply(**decided(body.step, seat.name, checked), odds=odds)


@routes("GET", AT_SEAT + "melee-sheet/")
def read_melee_sheet(request: Request, round_id: int, seat_id: int) -> MeleeSheetReply:
    """A party's melee sheet, while the round waits for its plays."""
    _, round, seat = access.seat_at_round(signed_in(request), round_id, seat_id)
    # Any earlier, the sheet would show what the sealed orders are going to do.
    if round.step_open_to(seat.name) != Step.PLAYS:
        raise Stale(f"The round isn't asking {seat} for plays now.")
    return MeleeSheetReply.model_validate(sheet_of(round, seat.name))

"""A party's melee sheet, once the assignments are known."""

from combat.models import Round
from combat.queries.inputs import round_file
from combat.record.scheme import Step
from combat.rules import read_round
from combat.rules.blows.realm.melee_sheet import melee_sheet
from combat.rules.blows.realm.sheet_parts import MeleeSheet


def sheet_of(round: Round, character: str) -> MeleeSheet:
    """Nobody's plays go into it, so it can give none away."""
    return melee_sheet(read_round(round_file(round, before=Step.PLAYS)), character)

"""The melee sheet as a form: what it shows of each play, and the plays that it sends back."""

from dataclasses import dataclass

from django.http import QueryDict

from combat.forms.orders import filled, prefix_of
from combat.record import scheme
from combat.record.scheme import Json
from combat.reports.story.words import listed
from combat.rules.blows.realm.sheet_parts import (
    CharacterSheet,
    Counter,
    FightOption,
    HirelingSheet,
    MeleeSheet,
    MoveOption,
    Prospect,
    Row,
)

#: Stands for the chit of an attack spell, which was played before the sheet.
_SPELL = "spell"
_BOXES = ((1, "thrust", "charge"), (2, "swing", "dodge"), (3, "smash", "duck"))
_ZONES = {
    "boxes": "Red boxes on the sheet of {}",
    "target": "Maneuver squares on the sheet of {}",
    "circles": "Attack circles on the sheet of {}",
}


@dataclass(frozen=True)
class ChitChoice:
    value: str
    effort: int
    #: What playing it would do, a few words a line.
    effects: list[str]
    directions: str = ""

    @property
    def face(self) -> list[str]:
        """As printed on the chit: its kind, and under that its strength and time."""
        return self.value.split(" ", 1)


@dataclass(frozen=True)
class FigurePlays:
    """One figure's part of the form."""

    sheet: CharacterSheet | HirelingSheet
    #: As saved, or as typed.
    order: Json

    boxes = _BOXES

    @property
    def prefix(self) -> str:
        return prefix_of(self.sheet.name, is_hireling=isinstance(self.sheet, HirelingSheet))

    @property
    def rows(self) -> list[tuple[str, Row, list[tuple[Counter, int]]]]:
        """Each row of three boxes with its title, and each counter with the box that it is in."""
        placed = self.order.get("boxes", {})
        return [
            (
                _ZONES[row.zone].format(row.sheet),
                row,
                [(counter, placed.get(counter.key, counter.box)) for counter in row.counters],
            )
            for row in self.sheet.rows
        ]

    @property
    def fight(self) -> str:
        fight = self.order.get("fight")
        return str(fight.get("chit", _SPELL)) if fight else ""

    @property
    def fights(self) -> list[ChitChoice]:
        options = self.sheet.fights if isinstance(self.sheet, CharacterSheet) else ()
        return [ChitChoice(f.chit or _SPELL, f.effort, _attack_effects(f)) for f in options]

    @property
    def moves(self) -> list[ChitChoice]:
        options = self.sheet.moves if isinstance(self.sheet, CharacterSheet) else ()
        return [
            ChitChoice(m.chit, m.effort, self._dangers(m), " ".join(m.directions)) for m in options
        ]

    def _dangers(self, move: MoveOption) -> list[str]:
        names = {
            c.key: f"{c.figure} {c.part or ''}".strip() for r in self.sheet.rows for c in r.counters
        }
        now, turned = (
            [names.get(k, k) for k in keys] for keys in (move.undercut_by, move.undercut_if_turned)
        )
        lines = [f"Undercut by {_few(now)}" if now else "Not undercut"]
        return (
            [*lines, f"{_few(turned)} would undercut it by changing tactics"] if turned else lines
        )


def plays_form(sheet: MeleeSheet, orders: Json) -> list[FigurePlays]:
    sheets: list[CharacterSheet | HirelingSheet] = [sheet.character] if sheet.character else []
    sheets += sheet.hirelings
    return [FigurePlays(each, orders.get(each.name, {})) for each in sheets]


def plays_from(sent: QueryDict, scene: Json, character: str) -> Json:
    names = (figure["name"] for figure in scheme.party(scene, character))
    found = {n: _plays_from(sent, prefix_of(n, is_hireling=n != character)) for n in names}
    return filled(found)


def _plays_from(sent: QueryDict, prefix: str) -> Json:
    def one(key: str) -> str:
        return sent.get(prefix + key, "")

    placed = (key.removeprefix(f"{prefix}box:") for key in sent if key.startswith(f"{prefix}box:"))
    plays: Json = {key: one(key) for key in ("shield", "weapon_side", "side", "part_side")}
    plays["boxes"] = {key: _box(one(f"box:{key}")) for key in placed}
    for play in ("fight", "move"):
        if chit := one(play):
            plays[play] = filled(
                {"chit": chit != _SPELL and chit, "direction": one(f"{play}_direction")}
            )
    return filled(plays)


def _box(typed: str) -> int | str:
    return {"1": 1, "2": 2, "3": 3}.get(typed, typed)


def _attack_effects(fight: FightOption) -> list[str]:
    if not fight.prospects:
        return ["Readies the weapon"]
    targets: dict[str, list[str]] = {}
    for prospect in fight.prospects:
        targets.setdefault(_prospect(prospect), []).append(prospect.target)
    lines = [sentence.format(_few(names)) for sentence, names in targets.items()]
    return [f"Time {fight.time}, harm {fight.harm}", *lines]


def _prospect(prospect: Prospect) -> str:
    reach = {True: "Undercuts {}", False: "Must intercept {}", None: "Aims at {}"}[
        prospect.undercuts
    ]
    victim = " the horse" if prospect.horse else ""
    if prospect.kill_chance in (0, 1):
        return f"{reach}; {'a hit kills' if prospect.kill_chance else 'cannot kill'}{victim}"
    return f"{reach}; {prospect.kill_chance:.0%} of hits kill{victim}"


def _few(names: list[str]) -> str:
    return listed(names if len(names) <= 3 else [*names[:2], f"{len(names) - 2} more"])

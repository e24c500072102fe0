"""From the bytes of an export to what may be stored. None of this touches the database."""

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass

from combat.actions.imports._entries import read_entry
from combat.actions.imports._rehearsal import Rehearsal
from combat.actions.imports._shapes import Chain, CombatFile, ExportFile, SeatFile, refusing
from combat.actions.refusals import Refusal
from combat.queries.exports import EXPORT_FORMAT
from combat.record import scheme
from combat.record.mismatch import require
from combat.record.scheme import Json
from combat.record.verify import verify
from combat.rules import RoundError, read_figure, read_json, read_round
from combat.rules.blows import KINDS
from combat.rules.faults import quoted
from combat.rules.names import fold
from realm.log import chain

#: The kinds that make rounds and combats. The game's own chain has none.
_COMBAT_KINDS = ("combat_", "round_", "scene_", "order_")


@dataclass(frozen=True)
class CombatArrival:
    place: str
    file: CombatFile
    characters: set[str]
    ended_at: str | None


@dataclass(frozen=True)
class Arrival:
    file: ExportFile
    combats: list[CombatArrival]


def read_export(raw: bytes, limit: int) -> Arrival:
    with refusing():
        file = ExportFile.model_validate(_of_known_format(read_json(raw, limit=limit)))
        _check_names(file)
    with refusing("game"):
        is_page = file.game.rules.get("targeting", "page") == "page"
        require(is_page or not file.game.live_draw, "the live draw needs Page's targeting")
    for index, seat in enumerate(file.seats):
        with refusing(f"seats[{index}]"):
            _check_party(seat, file.game.rules.get("blows", "none"))
    with refusing("log"):
        _check_log(file)
    return Arrival(file, [_combat(f"combats[{n}]", c, file) for n, c in enumerate(file.combats)])


def _of_known_format(data: object) -> object:
    found = data.get("format") if isinstance(data, dict) else None
    if found == scheme.RECORD_FORMAT:
        raise Refusal("This is one combat's record. Import takes the export of a whole game.")
    if not isinstance(found, str) or not found.startswith("realm-referee-export/"):
        raise Refusal("This is not a game exported from Realm Referee.")
    if found != EXPORT_FORMAT:
        raise Refusal(f"The export's format is {quoted(found)}. This server needs an upgrade.")
    return data


def _check_names(file: ExportFile) -> None:
    _require_distinct("members", (member.key for member in file.members))
    _require_distinct("seats", (fold(seat.name) for seat in file.seats))
    _require_distinct("clearings", (clearing.name for clearing in file.clearings))


def _require_distinct(part: str, names: Iterable[str]) -> None:
    for name, times in Counter(names).items():
        require(times == 1, f"{part}: {quoted(name)} is there twice")


def _check_party(seat: SeatFile, blows: str) -> None:
    seat.figure = _figure(seat.figure, blows)
    seat.hirelings = [_figure(hireling, blows) for hireling in seat.hirelings]
    is_own = (seat.figure["name"], seat.figure["kind"]) == (seat.name, "character")
    require(is_own, f"its figure is not the character {quoted(seat.name)}")
    for hireling in seat.hirelings:
        require(
            hireling.get("owner") == seat.name, f"{quoted(hireling['name'])} isn't its hireling"
        )


def _figure(figure: Json, blows: str) -> Json:
    """A seat keeps another kind's keys if the game's blows changed in the middle of a round."""
    try:
        return read_figure(figure, blows)
    except RoundError:
        for other in KINDS:
            with suppress(RoundError):
                return read_figure(figure, other)
        raise


def _check_log(file: ExportFile) -> None:
    last = chain.START
    for position, link in enumerate(file.log.entries, 1):
        last = chain.link(last, link.text)
        require(link.hash == last, f"entry {position}: its hash doesn't follow from its text")
    require(file.log.fingerprint == chain.fingerprint(last), "its fingerprint doesn't match")
    kinds = [entry["kind"] for entry in _entries(file.log, file)]
    require(kinds[0] == "game_created", "it doesn't begin with the making of a game")
    require(
        not any(kind.startswith(_COMBAT_KINDS) for kind in kinds), "it holds a combat's entries"
    )


def _entries(links: Chain, file: ExportFile) -> list[Json]:
    members = {None, *(member.key for member in file.members)}
    entries, rehearsal = [], Rehearsal()
    for position, link in enumerate(links.entries, 1):
        with refusing(f"entry {position}"):
            entries.append(read_entry(link.text))
            require(entries[-1]["by"] in members, "it was made by nobody in `members`")
            rehearsal.take(entries[-1])
    return entries


def _combat(place: str, combat: CombatFile, file: ExportFile) -> CombatArrival:
    with refusing(f"{place} ({quoted(combat.title)})"):
        clearings = [clearing.name for clearing in file.clearings]
        require(combat.clearing in clearings, f"there is no clearing {quoted(combat.clearing)}")
        verify(combat.record.model_dump())
        entries = _entries(combat.record, file)
        characters, ended_at = _characters(entries, combat), _ended_at(entries)
        for name in sorted(characters.difference(seat.name for seat in file.seats)):
            raise Refusal(f"the character {quoted(name)} has no seat")
        require(not (ended_at and combat.open_round), "it has ended, yet has an open round")
        require(ended_at or combat.open_round or _rounds_standing(entries), "it has no round")
        return CombatArrival(place, combat, characters, ended_at)


def _characters(entries: list[Json], combat: CombatFile) -> set[str]:
    holding = {"round_opened": "scene", "scene_edited": "scene", "round_corrected": "input"}
    scenes = [entry[holding[entry["kind"]]] for entry in entries if entry["kind"] in holding]
    if combat.open_round:
        with refusing("open_round.scene"):
            combat.open_round.scene = read_round(combat.open_round.scene).to_json()
        scenes.append(combat.open_round.scene)
    return {name for scene in scenes for name in scheme.characters(scene)}


def _ended_at(entries: list[Json]) -> str | None:
    turns = [entry for entry in entries if entry["kind"] in ("combat_ended", "combat_resumed")]
    return turns[-1]["at"] if turns and turns[-1]["kind"] == "combat_ended" else None


def _rounds_standing(entries: list[Json]) -> int:
    kinds = Counter(entry["kind"] for entry in entries)
    return kinds["round_opened"] - kinds["round_voided"]

"""A game's log, chosen by combat, round, player and kind, and read as sentences."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import Q, QuerySet

from combat.models import Combat, Round
from combat.record.scheme import Json
from combat.reports import acts
from realm.games.models import Game, Member
from realm.log.models import Entry


@dataclass(frozen=True)
class Act:
    entry: Entry
    sentence: str
    who: str
    #: None for the game's own chain.
    combat: Combat | None

    def as_json(self) -> Json:
        entry = self.entry
        return {
            "at": entry.at.isoformat(timespec="seconds"),
            "combat": self.combat.title if self.combat else None,
            "round": entry.round,
            "kind": entry.kind,
            "who": self.who,
            "for": entry.seat or None,
            "sentence": self.sentence,
            "chain": entry.chain,
            "position": entry.position,
            "hash": entry.hash,
            "text": entry.text,
        }


class Reader:
    """Puts names to a game's entries, in two queries however many it reads."""

    def __init__(self, game: Game) -> None:
        self.names = {member.key: member.name for member in game.members.select_related("user")}
        self._combats = {combat.key: combat for combat in game.combats.all()}

    def read(self, entry: Entry) -> Act:
        sentence, who = acts.sentence(entry.facts, self.names), acts.actor(entry.facts, self.names)
        return Act(entry, sentence, who, self._combats.get(entry.chain))


def entries(
    game: Game,
    *,
    combat: Combat | None = None,
    round: int | None = None,
    player: Member | None = None,
    seat: str = "",
    kind: str = "",
) -> QuerySet[Entry]:
    """Oldest first. A player's entries are their own acts, and the acts that name them."""
    wanted = {"chain": combat and combat.key, "round": round, "seat": seat, "kind": kind}
    found = game.entries.filter(**{column: value for column, value in wanted.items() if value})
    if player:
        found = found.filter(Q(by=player.key) | Q(chain="", text__contains=f'"{player.key}"'))
    return found.order_by("at", "pk")


def attempts_of(acts: Sequence[Act]) -> list[Round | None]:
    """The attempt that each act belongs to, if any."""
    rounds = Round.objects.filter(combat__in={act.combat for act in acts if act.combat})
    brief = rounds.only("combat", "number", "attempt", "is_imported")
    found = {(round.combat_id, round.number, round.attempt): round for round in brief}
    return [found.get(_place(act)) for act in acts]


def _place(act: Act) -> tuple[int, int, int]:
    combat_id = act.combat.pk if act.combat else 0
    return combat_id, act.entry.round or 0, act.entry.facts.get("attempt", 0)

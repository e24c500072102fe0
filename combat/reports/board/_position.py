"""Where everything stands at one moment of a round. It follows the events and decides nothing."""

from collections.abc import Iterable, Mapping
from typing import Any, Self

Json = Mapping[str, Any]


def group_of(figure: Json) -> str:
    return str(figure.get("group") or figure["name"])


def is_denizen(figure: Json) -> bool:
    return figure.get("kind") in ("monster", "native")


class Position:
    """The figures of a scene, with whom each attacks and what has become of them."""

    def __init__(self, scene: Json) -> None:
        self.figures = {figure["name"]: dict(figure) for figure in scene.get("figures", ())}
        self.assigned: dict[str, str | None] = {n: f.get("on") for n, f in self.figures.items()}
        self.targets: dict[str, list[str]] = {}
        self.hidden = {name for name, figure in self.figures.items() if figure.get("hidden")}
        self.battling = {group: [*whom] for group, whom in scene.get("battling", {}).items()}
        #: Those who are `dead`, `out` of action or have `fled`.
        self.fates: dict[str, str] = {}

    @classmethod
    def after(cls, scene: Json, events: Iterable[Json]) -> Self:
        """The scene once these events have happened. A kind that moves nothing is skipped."""
        position = cls(scene)
        for event in events:
            if follow := getattr(position, f"_on_{event['kind']}", None):
                follow(event)
        return position

    @classmethod
    def of_result(cls, scene: Json, result: Json) -> Self:
        """Who attacked whom when the draw ended, bearing the marks of the blows that followed."""
        position = cls.after(scene, result.get("events", ()))
        position.assigned = dict(result.get("assignments", position.assigned))
        position.hidden = set(result.get("hidden", position.hidden))
        for fate in ("dead", "fled"):
            position.fates = dict.fromkeys(result.get(fate, ()), fate) | position.fates
        for later in result.get("next", {}).get("figures", ()):
            position._mark(later)
        return position

    def _mark(self, later: Json) -> None:
        figure = self.figures.get(later["name"], {})
        figure.update({key: later.get(key) for key in ("wounded", "side", "alerted")})

    def _battle(self, group: str, party: str) -> None:
        if party not in self.battling.setdefault(group, []):
            self.battling[group].append(party)

    def _on_lured(self, event: Json) -> None:
        lurer = event["figure"]
        self.assigned.update(dict.fromkeys(event["denizens"], lurer))
        self.hidden.discard(lurer)
        for group in event["battling"]:
            self._battle(group, self.figures[lurer].get("owner") or lurer)

    def _on_moved(self, event: Json) -> None:
        self.figures[event["figure"]]["from"] = event["approach"]

    def _on_chit_placed(self, event: Json) -> None:
        self.targets[event["figure"]] = event["targets"]
        self.hidden.difference_update(event["revealed"])
        if event["unhidden"]:
            self.hidden.discard(event["figure"])

    def _on_hide_roll(self, event: Json) -> None:
        (self.hidden.add if event["hidden"] else self.hidden.discard)(event["figure"])

    def _on_faded_back(self, event: Json) -> None:
        self.hidden.discard(event["figure"])

    def _on_assigned(self, event: Json) -> None:
        self.assigned[event["denizen"]] = event["figure"]

    def _on_battle_joined(self, event: Json) -> None:
        self._battle(event["group"], event["party"])

    def _on_fell(self, event: Json) -> None:
        self.fates[event["figure"]] = event["fate"]

    def _on_hp_changed(self, event: Json) -> None:
        self.figures[event["figure"]]["hp"] = event["hp"]

    _on_hp_rolled = _on_hp_changed

    def _on_commanded(self, event: Json) -> None:
        if event["command"] == "hold":
            self.assigned[event["figure"]] = None

    def _on_acted(self, event: Json) -> None:
        if event["action"] == "run":
            self.fates[event["figure"]] = "fled"
            self.assigned = {d: on for d, on in self.assigned.items() if on != event["figure"]}
        elif event["target"]:
            self.hidden -= {event["figure"], event["target"]}
        elif event["alerted"] is not None:
            self._on_weapon_readied(event)

    def _on_weapon_readied(self, event: Json) -> None:
        self.figures[event["figure"]]["alerted"] = event["alerted"]

    def _on_repositioned(self, event: Json) -> None:
        for counter in event["counters"]:
            if not counter["part"]:
                self.figures[counter["figure"]]["side"] = counter["side"]

    _on_tactics_rolled = _on_repositioned

    def _on_killed(self, event: Json) -> None:
        self.fates[event["victim"]] = "dead"

    def _on_seized(self, event: Json) -> None:
        self.figures[event["monster"]]["side"] = "red"

    def _on_chits_paid(self, event: Json) -> None:
        figure = self.figures[event["figure"]]
        figure["wounded"] = [*figure.get("wounded", ()), *event["wounded"]]

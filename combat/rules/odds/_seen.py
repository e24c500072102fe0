"""What a live draw has made public so far."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from combat.rules.blows import kind_of_blows
from combat.rules.round_file import Round

from ._chance import Known

Events = Sequence[Mapping[str, Any]]


def known_from(events: Events) -> Known:
    faces = defaultdict(list)
    for event in events:
        for die in event["dice"]:
            faces[die["label"]].append(die["face"])
    return Known([event["chit"] for event in events if event["kind"] == "chit_drawn"], dict(faces))


def with_orders_seen(round_: Round, events: Events) -> Round:
    """The round with what figures have been seen to do standing in for their orders."""
    seen: defaultdict[str, dict[str, Any]] = defaultdict(dict)
    for event in events:
        match event["kind"]:
            case "lured":
                seen[event["figure"]]["lure"] = event["denizens"]
            case "moved":
                seen[event["figure"]]["from"] = event["approach"]
            case "chit_placed":
                seen[event["figure"]] |= {"targets": event["targets"], "attack": event["attack"]}
    model = kind_of_blows(round_.rules.blows).order_model
    orders = dict(round_.orders)
    for name, keys in seen.items():
        orders[name] = model.model_validate(
            keys | (orders[name].to_json() if name in orders else {})
        )
    return round_.changed(orders=orders)

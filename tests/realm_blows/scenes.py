"""Short ways to write a round of Magic Realm's blows."""

from combat.catalogue import CHARACTERS, NATIVES
from combat.reports.story import tell
from combat.rules import read_round, resolve


def figure(counter, name=None, **keys):
    kind = "character" if counter in CHARACTERS else "native" if counter in NATIVES else "monster"
    kind = "hireling" if "owner" in keys else kind
    return {"name": name or counter, "kind": kind, "counter": counter, **keys}


def plays(target=None, fight=None, move=None, **keys):
    """An order, with each play written as `"FIGHT M4 swing"`."""
    order = {"targets": [target]} if target else {}
    for key, play in (("fight", fight), ("move", move)):
        if play:
            chit, _, direction = play.rpartition(" ")
            order[key] = {"chit": chit or None, "direction": direction}
    return order | keys


def scene(figures, orders=None, rolls=None, rules=None, draw=None, **keys):
    """A round in which, unless `rolls` say otherwise, no counter moves or turns over."""
    still = {}
    for name in (each["name"] for each in figures):
        still[f"reposition:{name}"] = [4] * 3
        still |= {f"tactics:{name}:{box}": [1] * 6 for box in (1, 2, 3)}
    return {
        "rules": {"blows": "realm", **(rules or {})},
        "figures": figures,
        "orders": orders or {},
        "dice": {"seed": "test", "rolls": still | (rolls or {}), "draw": draw},
        **keys,
    }


def play(*args, **keys):
    return resolve(read_round(scene(*args, **keys))).to_json()


def after(result, name):
    return next(each for each in result["next"]["figures"] if each["name"] == name)


def events(result, kind, *fields):
    found = [event for event in result["events"] if event["kind"] == kind]
    if len(fields) == 1:
        return [event[fields[0]] for event in found]
    return [tuple(event[field] for field in fields) for event in found] if fields else found


def story(result):
    return [line.text for line in tell(result["events"])]

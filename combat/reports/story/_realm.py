"""Sentences for Magic Realm's blows."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from .words import agree, count, listed

_Json = Mapping[str, Any]

_HARMS = {
    "N": "Negligible",
    "L": "Light",
    "M": "Medium",
    "H": "Heavy",
    "T": "Tremendous",
    "T+": "more than Tremendous",
}
_BOXES = {1: "thrust/charge", 2: "swing/dodge", 3: "smash/duck"}
_VERBS = {"thrust": "thrusts", "swing": "swings", "smash": "smashes"}
_DEEDS = {
    "run": "run away",
    "charge": "charge",
    "alert": "turn the weapon over",
    "berserk": "go berserk",
    "cast": "cast the spell",
}
_PACES = {"HORSE walk": "the horse at a walk", "HORSE gallop": "the horse at a gallop"}
_PIT = ("Fiery Chasm", "Carried Away", "Terror", "Blight", "Forget", "Rust")
_CURSES = {
    "eyemist": "Eyemist: no more searching",
    "squeak": "Squeak: no more hiding",
    "wither": "Wither: no chit with an asterisk can be active",
    "ill_health": "Ill Health: no more resting",
    "ashes": "Ashes: gold is worthless",
    "disgust": "Disgust: Fame is worthless",
}


def _chit(name: str) -> str:
    return _PACES.get(name, name)


def _acted(event: _Json) -> str:
    deed = {
        "run": "runs away",
        "charge": f"charges {event['target']}",
        "alert": "alerts the weapon" if event["alerted"] else "unalerts the weapon",
        "berserk": "goes berserk",
        "cast": f"casts {event['spell']}",
    }[event["action"]]
    colour = f", using up {event['colour_chit']} for its colour" if event["colour_chit"] else ""
    raced = event["beat"] is not None and event["action"] != "charge"
    race = f", in time against a move of {event['beat']}" if raced else ""
    return f"{event['figure']} {deed} with {_chit(event['chit'])}{race}{colour}."


def _action_failed(event: _Json) -> str:
    return f"{event['figure']} can't {_DEEDS[event['action']]}: {event['cause']}."


def _spell_ended(event: _Json) -> str:
    caster, spell = event["figure"], event["spell"]
    return {
        "cancelled": f"{event['by']}'s faster spell cancels {caster}'s {spell}; its chit fatigues.",
        "no_target": f"{caster}'s {spell} has no target and is lost; its chit fatigues.",
        "unrefereed": f"{caster} casts a spell, whose effect is for the moderator to record.",
    }[event["reason"]]


def _play_void(event: _Json) -> str:
    play = "attack" if event["play"] == "fight" else "maneuver"
    return f"{event['figure']}'s {play} is void: {event['cause']}."


def _plays_shown(event: _Json) -> str:
    fight, weapon, direction = event["fight"], event["weapon"], event["direction"]
    if direction:
        attack = f"{_VERBS[direction]} with " + (f"the {weapon} and {fight}" if fight else weapon)
    else:
        attack = f"readies the {weapon} with {fight}" if fight else "makes no attack"
    move = f"{event['maneuver']}s with {_chit(event['move'])}" if event["move"] else "stands still"
    shield = f", with the shield against a {event['shield']}" if event["shield"] else ""
    return f"{event['figure']} {attack}, and {move}{shield}."


def _counter(placed: _Json) -> str:
    return f"{placed['figure']}'s {placed['part']}" if placed["part"] else str(placed["figure"])


def _repositioned(event: _Json) -> str:
    boxes = ([_counter(c) for c in event["counters"] if c["box"] == box] for box in _BOXES)
    filled = zip(boxes, _BOXES.values(), strict=True)
    where = "; ".join(f"{listed(names)} in {box}" for names, box in filled if names)
    if event["roll"] is None:
        return _defends(*event["counters"])
    zone = "In the attack circles of" if event["zone"] == "circles" else "On"
    return f"{zone} {event['sheet']}'s sheet, a {event['roll']} leaves {where}."


def _defends(body: _Json, *extras: _Json) -> str:
    rest = "".join(f", with its {each['part']} in {_BOXES[each['box']]}" for each in extras)
    return f"{body['figure']} defends in {_BOXES[body['box']]}, {body['side']} side up{rest}."


def _tactics_rolled(event: _Json) -> str:
    counters = event["counters"]
    names = [_counter(each) for each in counters]
    if not event["changed"]:
        return f"{agree(names, 'does', 'do')} not change tactics."
    sides = {each["side"] for each in counters}
    turned = f"{sides.pop()} side up" if len(sides) == 1 else "over"
    return f"{agree(names, 'changes', 'change')} tactics, turning {turned}."


def _blow(event: _Json) -> str:
    return f"{event['attacker']}'s {event['weapon'] or event['direction']}"


def _missed(event: _Json) -> str:
    time, move = event["time"], event["maneuver_time"]
    if move is None or time < move:
        return f"{_blow(event)} goes wide of {event['target']}."
    why = f"a {event['direction']} at time {time} against a {event['maneuver']} at {move}"
    attacker = _blow(event) if event["weapon"] else event["attacker"]
    return f"{attacker} misses {event['target']}: {why}."


def _blow_cancelled(event: _Json) -> str:
    return f"{_blow(event)} never reaches {event['target']}: {event['fallen']} is dead."


def _hit(event: _Json) -> str:
    target = event["target"]
    reach = {
        "undercut": f"undercuts {target}, time {event['time']} against {event['maneuver_time']}",
        "intercept": f"intercepts {target}'s {event['maneuver']}",
        "unopposed": f"hits {target}, who made no maneuver",
        "stray": f"strays and hits {target}",
    }[event["how"]]
    return f"{_blow(event)} {reach}: {_effect(event)}."


def _effect(event: _Json) -> str:
    special = {"RED": "its grip kills outright", "PIT": "the Power of the Pit", "CURSE": "a curse"}
    if event["harm"] in special:
        return special[event["harm"]]
    roll = f" on a missile roll of {event['missile_roll']}" if event["missile_roll"] else ""
    harm, outcome = f"{_HARMS[event['harm']]} harm{roll}", event["outcome"]
    if event["struck"] == "horse":
        return f"{harm} {'kills' if outcome == 'killed' else 'does nothing to'} the horse"
    if event["struck"] == "gap":
        return f"{harm} finds a gap in the armour, and kills"
    if event["struck"] == "armour":
        verb = {"damaged": "damages", "destroyed": "destroys"}.get(event["armour_state"])
        wound = ", and gives a wound" if outcome == "wounded" else ""
        return f"{harm} {verb or 'is stopped by'} the {event['armour']}{wound}"
    return f"{harm} " + {"killed": "kills", "wounded": "gives a wound"}.get(outcome, "does nothing")


def _power_of_the_pit(event: _Json) -> str:
    roll = event["roll"]
    effects = "; ".join(_pit_effects(event)) or "it has no effect"
    return f"{event['target']} rolls {roll} on the Power of the Pit, {_PIT[roll - 1]}: {effects}."


def _pit_effects(event: _Json) -> Iterator[str]:
    if event["killed"]:
        yield agree(event["killed"], "dies", "die")
    if event["unhorsed"]:
        yield agree(event["unhorsed"], "loses a horse", "lose their horses")
    for name, chits in sorted(event["wounded"].items()):
        yield f"{name} has {count(len(chits), 'chit')} wounded"
    if event["fatigued"]:
        yield agree(event["fatigued"], "fatigues", "fatigue")
    for piece, state in sorted(event["armour"].items()):
        yield f"the {piece} is {state}"


def _cursed(event: _Json) -> str:
    return f"{event['target']} rolls {event['roll']} for the curse, {_CURSES[event['curse']]}."


def _killed(event: _Json) -> str:
    killers = [share["killer"] for share in event["shares"] if share["killer"]]
    by = f" by {listed(killers)}" if killers else ""
    death = "dies with every chit wounded" if event["of_wounds"] else f"is killed{by}"
    sentences = [f"{event['victim']} {death}.", *filter(None, map(_spoils, event["shares"]))]
    if event["forfeit"]:
        sentences.append(f"{event['master']} loses {event['forfeit']} Notoriety.")
    return " ".join(sentences)


def _spoils(share: _Json) -> str:
    prizes = {"Fame": share["fame"], "Notoriety": share["notoriety"], "gold": share["gold"]}
    won = [f"{amount} {prize}" for prize, amount in prizes.items() if amount]
    tally = f" for kill number {share['multiplier']} of the day" if share["multiplier"] > 1 else ""
    return f"{share['credit']} gains {listed(won)}{tally}." if won else ""


def _seized(event: _Json) -> str:
    monster = event["monster"]
    return f"{monster} seizes {event['victim']} and turns red side up: its body's next hit kills."


def _weapon_readied(event: _Json) -> str:
    side = "alerted" if event["alerted"] else "unalerted"
    return f"{event['figure']}'s {event['weapon']} is now {side}."


def _chits_paid(event: _Json) -> str:
    verbs = {"fatigued": "fatigues", "restored": "gets back", "wounded": "wounds"}
    paid = [f"{verb} {listed(event[key])}" for key, verb in verbs.items() if event[key]]
    return f"{event['figure']} {', then '.join(paid)}."


def _quiet_round(event: _Json) -> str:
    if event["over"]:
        return "A second quiet round in a row: the combat is over."
    return "Nobody is hurt or tired this round. Another such round ends the combat."


SENTENCES: Mapping[str, Callable[[_Json], str]] = {
    "acted": _acted,
    "action_failed": _action_failed,
    "spell_ended": _spell_ended,
    "play_void": _play_void,
    "plays_shown": _plays_shown,
    "repositioned": _repositioned,
    "tactics_rolled": _tactics_rolled,
    "missed": _missed,
    "blow_cancelled": _blow_cancelled,
    "hit": _hit,
    "power_of_the_pit": _power_of_the_pit,
    "cursed": _cursed,
    "killed": _killed,
    "seized": _seized,
    "weapon_readied": _weapon_readied,
    "chits_paid": _chits_paid,
    "quiet_round": _quiet_round,
}


def read_back(name: str, order: _Json) -> list[str]:
    """An order's action, plays and preferences, a sentence for each."""
    said = (_action(order), listed(plays) if (plays := list(_plays(order))) else "", _keeps(order))
    return [f"{name} {words}." for words in said if words]


def _action(order: _Json) -> str:
    implied = "cast" if "spell" in order else "charge" if "charge" in order else ""
    deed = {
        "run": "runs away",
        "alert": "turns the weapon over",
        "berserk": "goes berserk",
        "cast": f"casts {order.get('spell')}",
        "charge": f"charges {order.get('charge')}",
    }.get(order.get("action", implied), "")
    return f"{deed} with {_chit(order['action_chit'])}" if deed and "action_chit" in order else deed


def _plays(order: _Json) -> Iterator[str]:
    if fight := order.get("fight"):
        verb = _VERBS.get(fight.get("direction"), "readies the weapon")
        yield f"{verb} with {fight.get('chit', 'the spell')}"
    if move := order.get("move"):
        yield f"{move.get('direction', 'maneuver')}s with {_chit(move['chit'])}"
    if "shield" in order:
        yield f"holds the shield against a {order['shield']}"
    if "side" in order:
        yield f"fights {order['side']} side up"
    if order.get("horse_side") == "gallop":
        yield "gallops in, and walks in the melee"


def _keeps(order: _Json) -> str:
    wishes = [f"gives up {listed(order['give_up'])} first"] if order.get("give_up") else []
    if order.get("keep", "balance") != "balance":
        wishes.append(f"keeps {order['keep'].title()} chits longest")
    return f"{listed(wishes)} when tired or wounded" if wishes else ""

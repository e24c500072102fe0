"""Random valid rounds, for property tests."""

from hypothesis import given, settings
from hypothesis import strategies as st

from combat.rules import read_round, resolve
from combat.rules.round_file import APPROACHES, SIZES

WHENS = (None, None, None, "on_me", "engaged", "drawn", "unclaimed")


def for_many_seeds(examples):
    """Runs a test with a `random` argument, the same ones every time."""

    def decorate(test):
        quick = settings(max_examples=examples, derandomize=True, deadline=None, database=None)
        return quick(given(random=st.randoms(use_true_random=True))(test))

    return decorate


def play(data):
    return resolve(read_round(data)).to_json()


def a_round(random, **rules):
    scene = a_scene(random, **rules)
    return scene | {"orders": orders_for(random, scene), "dice": {"seed": str(random.random())}}


def a_scene(random, **rules):
    characters = [f"C{n}" for n in range(random.randint(1, 4))]
    figures = [_character(random, name) for name in characters]
    for n in range(random.choice((0, 0, 1, 2, 4))):
        owner, hidden = random.choice(characters), random.random() < 0.2
        figures.append({"name": f"H{n}", "kind": "hireling", "owner": owner, "hidden": hidden})
    victims = [f["name"] for f in figures[: len(characters)] if not (f["hidden"] or f["absent"])]
    battling = {}
    for group in ("Wolves", "Guard", "Ogres")[: random.randint(1, 3)]:
        kind = "native" if group == "Guard" else "monster"
        for n in range(random.randint(1, 4)):
            on = random.choice(victims) if victims and random.random() < 0.2 else None
            figures.append({"name": f"{group[0]}{n}", "kind": kind, "group": group, "on": on})
        if kind == "native":
            battling[group] = [name for name in characters if random.random() < 0.3]
    for figure in figures:
        figure |= {"size": random.choice(SIZES), "missile": random.random() < 0.3}
        figure["to_hit"] = random.choice((None, 10))
    random.shuffle(figures)
    drawn = {
        "targeting": random.choice(("page", "page", "standard", "watchful")),
        "ambush": random.random() < 0.6,
        "friendly_fire": random.choice(("hazard", "hazard", "weighted", "forbidden", "off")),
    }
    return {"rules": drawn | rules, "figures": figures, "battling": battling}


def _character(random, name):
    chances = {"hidden": 0.4, "absent": 0.1, "world_fades": 0.3, "sees_hidden": 0.3}
    flags = {key: random.random() < chance for key, chance in chances.items()}
    return {"name": name, "kind": "character", **flags}


def orders_for(random, scene):
    players = [f for f in scene["figures"] if f["kind"] in ("character", "hireling")]
    acting = [f for f in players if not f.get("absent") and random.random() < 0.85]
    return {figure["name"]: _order(random, scene, figure) for figure in acting}


def _party(figure):
    return figure.get("owner") or figure["name"]


def _order(random, scene, figure):
    others = [f for f in scene["figures"] if _party(f) != _party(figure) and not f.get("absent")]
    denizens = [f for f in others if f["kind"] in ("monster", "native")]
    names = [f["name"] for f in others + denizens] + [f["group"] for f in denizens if "group" in f]
    if not names:
        return {}
    attack = random.choice((None, None, "melee", "missile", "spell"))
    first, *rest = (
        {
            "targets": random.choices(names, k=random.randint(1, 3) if attack == "spell" else 1),
            "when": random.choice(WHENS),
        }
        for _ in range(random.randint(1, 3))
    )
    lures = denizens and random.random() < 0.25
    return first | {
        "otherwise": rest,
        "attack": attack,
        "lure": [random.choice(denizens)["name"]] if lures else [],
        "from": random.choice((None, *APPROACHES)),
        "range": random.choice(("short", "short", "short", "long")),
        "max_number": random.choice((None, None, 3)),
    }

"""The engine against a second, literal reading of the rules."""

from tests.rules.plain_reading import PlainReading
from tests.rules.random_rounds import a_round, for_many_seeds, play


def varied_round(random):
    data = a_round(random, friendly_fire=random.choice(("hazard", "hazard", "forbidden", "off")))
    for figure in data["figures"]:
        figure["team"] = random.choice((None, None, None, None, "players", "rivals"))
        figure |= {"bonus": random.choice((0, -2, 15)), "hide_dice": random.choice((1, 2))}
    return data


def outcome(result):
    scene = result["next"]
    after = {
        "hidden": {f["name"] for f in scene["figures"] if f.get("hidden")},
        "on": {f["name"]: f["on"] for f in scene["figures"] if "on" in f},
        "battling": {(g, n) for g, names in scene.get("battling", {}).items() for n in names},
    }
    keys = ("draw", "targets", "assignments", "hidden", "shots")
    return {key: result[key] for key in keys} | {"after": after}


@for_many_seeds(300)
def test_the_engine_agrees_with_a_literal_reading(random):
    data = varied_round(random)
    assert outcome(play(data)) == PlainReading(data).play()

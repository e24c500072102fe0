"""Rounds with known results. Only the keys that a case expects are compared."""

import json
from pathlib import Path

import pytest

from combat.rules import read_round, resolve

CASES = [
    pytest.param(case, id=f"{path.stem}: {case['name']}")
    for path in sorted(Path(__file__).with_name("cases").glob("*.json"))
    for case in json.loads(path.read_text(encoding="utf-8"))
]


def after(scene):
    figures = scene["figures"]
    return {
        "figures": [figure["name"] for figure in figures],
        "hidden": [figure["name"] for figure in figures if figure.get("hidden")],
        "battling": scene.get("battling", {}),
        **{
            key: {figure["name"]: figure[key] for figure in figures if key in figure}
            for key in ("on", "from", "hp")
        },
    }


@pytest.mark.parametrize("case", CASES)
def test_a_case_comes_out_as_expected(case):
    result = resolve(read_round(case["round"])).to_json()
    expected = dict(case["expect"])
    for key, value in expected.pop("after", {}).items():
        assert after(result["next"])[key] == value
    assert {key: result[key] for key in expected} == expected

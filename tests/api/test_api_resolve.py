"""POST /api/v1/resolve/ against `realm resolve --json`."""

import json
from io import BytesIO
from pathlib import Path

import pytest

from combat.cli.resolve import main
from tests.support.api import Api

ADDRESS = "/api/v1/resolve/"
EXAMPLES = sorted((Path(__file__).parents[2] / "docs" / "rounds").glob("*.json"))
ROUND = {
    "figures": [{"name": "Éowyn", "kind": "character"}, {"name": "Troll", "kind": "monster"}],
    "dice": {"seed": "any"},
}
TEXT = json.dumps(ROUND, ensure_ascii=False, indent=1)

pytestmark = pytest.mark.django_db


@pytest.fixture
def printed(tmp_path, capsys):
    def run(raw):
        (tmp_path / "round.json").write_bytes(raw)
        main([str(tmp_path / "round.json"), "--json"])
        return capsys.readouterr()

    return run


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)
def test_the_answer_is_what_the_command_prints(printed, path):
    round = json.loads(path.read_text())
    raw = json.dumps(round | {"dice": {"seed": "s", **round.get("dice", {})}}).encode()
    assert Api().send("resolve", raw).text == printed(raw).out


def test_a_round_that_waits_says_only_for_what():
    result = Api()("resolve", ROUND | {"pending": {"Éowyn": ["target"]}})
    assert list(result) == ["waiting", "events"]


@pytest.mark.parametrize(
    ("kind", "encoding"),
    [
        ("application/x-www-form-urlencoded", "utf-8"),
        ("application/json", "utf-8-sig"),
        ("application/json; charset=utf-8", "utf-16"),
        ("text/plain", "utf-16-be"),
        ("", "utf-8"),
    ],
)
def test_any_content_type_and_encoding_will_do(client, printed, kind, encoding):
    response = client.generic("POST", ADDRESS, TEXT.replace("\n", "\r\n").encode(encoding), kind)
    assert response.text == printed(TEXT.encode()).out


def test_a_form_may_carry_the_file(client):
    assert client.post(ADDRESS, {"file": BytesIO(TEXT.encode())}).json()["seed"] == "any"
    assert "0 files" in client.post(ADDRESS, {"round": TEXT}).json()["error"]["message"]


@pytest.mark.parametrize(
    "raw",
    [
        b"",
        b"[]",
        b"\xff\xfe\xfd",
        b"[" * 5000,
        b'{"figures": [], "figures": []}',
        json.dumps(ROUND | {"orders": {"Eowyn": {}}}).encode(),
        TEXT.encode() + b" " * 2**20,
        TEXT.encode() + b" " * 2**22,
    ],
    ids=lambda raw: f"{len(raw)} bytes",
)
def test_bad_input_gets_the_engines_message(printed, raw):
    response = Api().send("resolve", raw)
    assert response.status_code == 400
    assert printed(raw).err.endswith(f"round.json: {response.json()['error']['message']}\n")

"""The commands in docs/api.md, run as they stand against a real server."""

import json
import os
import re
import shutil
import subprocess

from combat.record.verify import verify
from tests.support.programs import require
from tests.support.servers import CHECKOUT

MAKE_A_TOKEN = "print(ApiToken.objects.issue(User.objects.create_guest('Mod'), 'Docs'))"


def test_the_documented_commands_play_a_whole_round(site, tmp_path):
    for program in ("bash", "curl", "jq"):
        require(shutil.which(program), program)
    server = site.start("--no-worker")
    variables = {"SITE": server.url, "TOKEN": site.python(MAKE_A_TOKEN), "no_proxy": "127.0.0.1"}
    (tmp_path / "docs").symlink_to(CHECKOUT / "docs")

    def run(script):
        command, env = ["bash", "-euo", "pipefail", "-c", script], os.environ | variables
        done = subprocess.run(
            command, cwd=tmp_path, env=env, capture_output=True, text=True, timeout=120, check=False
        )
        assert (done.returncode, done.stderr) == (0, ""), done.stdout + server.log
        return done.stdout.splitlines()

    manual = (CHECKOUT / "docs" / "api.md").read_text()
    lines = run("".join(re.findall(r"```sh\n(.*?)```", manual, re.DOTALL)))
    assert "CHQ" in json.loads(lines[0])
    assert json.loads(lines[1]) == {"round": 1, "task": "orders", "characters": ["Elf"]}
    assert lines[3:5] == ['["Berserker"]', "resolved"]
    assert json.loads(lines[-1]) == {"number": 2, "state": "open"}
    fingerprint = verify(json.loads((tmp_path / "record.json").read_text())).fingerprint
    assert fingerprint in "".join(lines)

    # Only a real server shows how a body of unstated length arrives.
    chunked = 'curl -sS -X POST -T - "$SITE/api/v1/resolve/" < docs/rounds/ambush.json'
    assert json.loads(run(chunked)[0])["assignments"].keys() == json.loads(lines[0]).keys()
    assert variables["TOKEN"] not in server.log

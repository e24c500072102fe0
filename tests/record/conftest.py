"""Runs the verifier as its command does."""

import json
from types import SimpleNamespace

import pytest

from combat.cli import verify


@pytest.fixture
def run_verify(tmp_path, capsys):
    """Runs `realm verify` on a record, or on a file's bytes."""

    def run(record, *options):
        file = tmp_path / "record.json"
        file.write_bytes(record if isinstance(record, bytes) else json.dumps(record).encode())
        status = verify.main([str(file), *options])
        out, err = capsys.readouterr()
        return SimpleNamespace(status=status, out=out, err=err)

    return run

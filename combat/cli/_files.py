"""Reading the file that a command names."""

import sys
from pathlib import Path


def read_up_to(name: str, limit: int) -> bytes:
    """A file, or standard input for `-`. One byte past the limit shows that it is too large."""
    if name == "-":
        return sys.stdin.buffer.read(limit + 1)
    with Path(name).open("rb") as file:
        return file.read(limit + 1)

"""What every rendering of a round is made from."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Report:
    """A round file and its result as they were stored, with what the site knows besides."""

    round: Mapping[str, Any]
    result: Mapping[str, Any]
    title: str = ""
    link: str = ""
    fingerprint: str = ""
    #: Each character's line of in-character text.
    notes: Mapping[str, str] = field(default_factory=dict)
    #: What a reader must be told: a correction, an import, an order entered for someone.
    remarks: Sequence[str] = ()

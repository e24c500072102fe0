"""Why an action can't be done, in words for the person who tried."""


class Refusal(Exception):  # noqa: N818
    """The request itself is at fault."""

    status = 400

    def __init__(self, *reasons: str) -> None:
        super().__init__(" ".join(reasons))
        self.reasons = reasons


class Forbidden(Refusal):
    """Someone else might do this, but not this person."""

    status = 403


class Stale(Refusal):
    """The game has moved on since the request was written."""

    status = 409

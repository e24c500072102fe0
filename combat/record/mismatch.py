"""How a check on a record fails."""


class Mismatch(Exception):  # noqa: N818
    """The first thing in a record that doesn't match."""


def require(holds: object, otherwise: str) -> None:
    if not holds:
        raise Mismatch(otherwise)

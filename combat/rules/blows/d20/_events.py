"""What can happen in the blows of a d20 round."""

from combat.rules._events import Event, event


@event
class HpRolled(Event):
    kind = "hp_rolled"
    figure: str
    amount: str
    hp: int


@event
class Commanded(Event):
    kind = "commanded"
    figure: str
    command: str


@event
class Deed(Event):
    kind = "deed"
    figure: str
    text: str


@event
class Ruled(Event):
    """`outcome` is `given`, `none`, or `void` when the actor went down first."""

    kind = "ruling"
    figure: str
    text: str | None
    outcome: str


@event
class Attacked(Event):
    kind = "attack"
    attacker: str
    target: str
    attack: str
    roll: int
    bonus: int
    range_bonus: int
    to_hit: int
    hit: bool


@event
class HpChanged(Event):
    kind = "hp_changed"
    figure: str
    by: str
    healed: bool
    amount: int | str
    points: int
    hp: int


@event
class BlowPassed(Event):
    """A blow meant for one who is down. With no `target`, it is lost."""

    kind = "blow_passed"
    attacker: str
    meant_for: str
    target: str | None


@event
class Fell(Event):
    """`fate` is `dead`, `out` or `fled`."""

    kind = "fell"
    figure: str
    fate: str
    by: str | None

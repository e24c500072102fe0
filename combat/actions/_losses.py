"""Taking out of a scene those whom a moderator marks as dead or fled."""

from collections.abc import Collection

from combat.actions._cast import keep_characters, readmit
from combat.actions._progress import checked_scene
from combat.models import Round
from combat.record.scheme import Json
from combat.rules.aftermath import strike_off


def take_losses(
    latest: Round, scene: Json | None, dead: Collection[str], fled: Collection[str]
) -> tuple[Json, Json]:
    """The scene without them, and what to log of them. It defaults to where `latest` left off."""
    before = latest.result.get("next", latest.scene)
    scene = checked_scene(scene or before, latest.game.rules, latest.number)
    readmit(latest.combat, before, scene)
    living = strike_off(scene, dead)
    keep_characters(latest.combat, before, living["figures"], dead)
    losses = {how: list(names) for how, names in (("dead", dead), ("fled", fled)) if names}
    return strike_off(living, fled, fled=True), losses

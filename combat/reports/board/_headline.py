"""A round's result in a few words."""

from collections.abc import Iterator, Sequence

from combat.reports.story.words import listed

from ._position import Json


def headline(result: Json) -> str:
    return " ".join(_sentences(result))


def _sentences(result: Json) -> Iterator[str]:
    yield _who_faced_whom(result.get("assignments", {}))
    for shot in result.get("shots", ()):
        if shot["result"] == "friend":
            yield f"{shot['shooter']}’s shot strayed and hit {shot['victim']}."
    for fate, verb in (("dead", "died"), ("fled", "fled")):
        if result.get(fate):
            yield f"{_few(result[fate], 4, 'figures')} {verb}."
    if result.get("over"):
        yield "The combat is over."


def _who_faced_whom(assignments: Json) -> str:
    attackers: dict[str, list[str]] = {}
    for denizen, figure in assignments.items():
        if figure:
            attackers.setdefault(figure, []).append(denizen)
    if len(attackers) > 3:
        return f"{sum(map(len, attackers.values()))} denizens attacked {len(attackers)} figures."
    faced = [f"{name} faced {_few(them, 2, 'attackers')}" for name, them in attackers.items()]
    return f"{'; '.join(faced) or 'No denizen attacked'}."


def _few(names: Sequence[str], most: int, noun: str) -> str:
    return listed(names) if len(names) <= most else f"{len(names)} {noun}"

"""The order form: what it offers each figure of a party, and the orders that it sends back.

It checks nothing. The engine does that, and whatever was typed is shown again as it came.
"""

from dataclasses import dataclass
from functools import cached_property
from html import escape

from django.http import QueryDict
from django.utils.safestring import SafeString

from combat.record.scheme import Json, Step
from combat.rules import Round as RoundFile
from combat.rules import choices
from combat.rules.blows.realm import encounter, values
from combat.rules.blows.realm.round_file import RealmFigure
from combat.rules.round_file import MOST_CHOICES, Figure

CONDITIONS = {
    "": "In any case",
    "on_me": "Only if it is attacking me",
    "engaged": "Only if it is attacking someone",
    "drawn": "Only if its group has been drawn",
    "unclaimed": "Only if no chit lies on it",
}
_SPARE_FALLBACKS = 2


@dataclass(frozen=True)
class FigureOrder:
    """One figure's part of the form."""

    file: RoundFile
    figure: Figure
    step: Step
    #: As saved, or as typed.
    order: Json

    attacks = ("melee", "missile", "spell")
    keeps = ("balance", "move", "fight", "magic")
    ranges = ("short", "medium", "long")

    @property
    def name(self) -> str:
        return self.figure.name

    @property
    def prefix(self) -> str:
        return prefix_of(self.name, is_hireling=bool(self.figure.owner))

    @cached_property
    def _targets(self) -> list[choices.Target]:
        return choices.targets(self.file, self.name)

    @cached_property
    def targets(self) -> list[str]:
        """Those who can be targeted now, and each group that has several members."""
        return self._with_groups([target.name for target in self._targets if not target.hidden])

    @cached_property
    def lures(self) -> list[str]:
        names = choices.lures(self.file, self.name) if self.step == Step.ORDERS else []
        return self._with_groups(names) if self.figure.kind == "character" else names

    @property
    def target(self) -> str:
        return str(next(iter(self.order.get("targets", [])), ""))

    @property
    def further_targets(self) -> list[str]:
        return list(self.order.get("targets", [])[1:])

    @property
    def attack(self) -> str:
        return str(self.order.get("attack") or ("missile" if self.figure.missile else "melee"))

    @property
    def max_number(self) -> str:
        return str(self.order.get("max_number", ""))

    @property
    def fallbacks(self) -> list[tuple[str, str]]:
        """For each, the options of its list of targets, and its condition."""
        given = [*self.order.get("otherwise", []), *[{}] * _SPARE_FALLBACKS][: MOST_CHOICES - 1]
        return [(self._options(each.get("targets", [])), each.get("when", "")) for each in given]

    def _options(self, chosen: list[str]) -> str:
        # Someone hidden may be unhidden by the time that a fallback is tried.
        labels = {t.name: f"{t.name} (hidden)" if t.hidden else t.name for t in self._targets}
        labels |= {name: f"Any of the {name}" for name in self.targets if name not in labels}
        return SafeString(
            "".join(
                f'<option value="{escape(name)}"{" selected" * (name in chosen[:1])}>'
                f"{escape(text)}</option>"
                for name, text in labels.items()
            )
        )

    @property
    def approach(self) -> str:
        return str(self.order.get("from") or self.figure.approach or self.file.approaches[0])

    @property
    def may_move(self) -> bool:
        counts = self.file.rules.friendly_fire == "hazard"
        return counts and not self.figure.fixed and len(self.file.approaches) > 1

    @cached_property
    def actions(self) -> dict[str, encounter.Option]:
        """Magic Realm's Encounter Step actions, by their value in the form."""
        if self.file.rules.blows != "realm" or self.step != Step.ORDERS:
            return {}
        options = encounter.options(self.file, self.name)
        return {_action_value(o.action, o.spell or o.charge): o for o in options}

    @property
    def action(self) -> str:
        order = self.order
        implied = "cast" if "spell" in order else "charge" if "charge" in order else ""
        return _action_value(
            order.get("action", implied), order.get("spell") or order.get("charge")
        )

    @property
    def action_words(self) -> str:
        return ", ".join(dict.fromkeys(option.action for option in self.actions.values()))

    @property
    def action_chits(self) -> list[str]:
        return list(dict.fromkeys(chit for each in self.actions.values() for chit in each.chits))

    @property
    def keep(self) -> str:
        return str(self.order.get("keep") or getattr(self.figure, "keep", ""))

    @property
    def has_magic(self) -> bool:
        chits = values.chits(self.figure) if isinstance(self.figure, RealmFigure) else []
        return any(chit.magic for chit in chits)

    @property
    def rides(self) -> bool:
        return not isinstance(getattr(self.figure, "horse", None) or False, bool)

    def _with_groups(self, names: list[str]) -> list[str]:
        offered = set(names)
        groups = self.file.groups.items()
        whole = [group for group, members in groups if members[1:] and offered >= set(members)]
        return names + whole


def prefix_of(name: str, *, is_hireling: bool) -> str:
    return f"{name}-" if is_hireling else ""


def _action_value(action: str, subject: str | None) -> str:
    return f"{action}:{subject}" if subject else action


def party_form(file: RoundFile, character: str, step: Step, orders: Json) -> list[FigureOrder]:
    party = [character, *file.hirelings.get(character, [])]
    figures = (file.by_name[name] for name in party)
    return [FigureOrder(file, f, step, orders.get(f.name, {})) for f in figures if not f.absent]


def orders_from(sent: QueryDict, file: RoundFile, character: str, step: Step) -> Json:
    blanks = party_form(file, character, step, {})
    found = {
        blank.name: _without_defaults(_order_from(sent, blank.prefix), blank) for blank in blanks
    }
    return {name: order for name, order in found.items() if order}


def _order_from(sent: QueryDict, prefix: str) -> Json:
    def one(key: str) -> str:
        return sent.get(prefix + key, "").strip()

    def many(key: str) -> list[str]:
        return [value for value in sent.getlist(prefix + key) if value]

    action, _, subject = one("action").partition(":")
    casts = one("attack") == "spell" or action == "cast" or bool(one("casts"))
    targets = list(dict.fromkeys(many("target") + (many("also") if casts else [])))
    fallbacks = zip(sent.getlist(f"{prefix}else"), sent.getlist(f"{prefix}else_when"), strict=False)
    otherwise = [filled({"targets": [name], "when": when}) for name, when in fallbacks if name]
    order: Json = {"lure": many("lure"), "from": one("from"), "deed": one("deed")}
    order |= {key: one(key) for key in ("keep", "horse_side")}
    if action:
        order |= {"action": action, "action_chit": one("action_chit")}
        order["spell" if action == "cast" else "charge"] = subject
    if targets or otherwise:
        order |= {
            "targets": targets,
            "when": one("when") if targets else "",
            "otherwise": otherwise,
        }
        order |= {key: one(key) for key in ("attack", "range", "max_number")}
    return filled(order)


def filled(fields: Json) -> Json:
    return {key: value for key, value in fields.items() if value}


def _without_defaults(order: Json, blank: FigureOrder) -> Json:
    """Drop what the form sends merely because a radio button must have some value."""
    defaults = {"from": blank.approach, "attack": blank.attack, "range": "short"}
    defaults |= {"keep": blank.keep, "horse_side": "walk"}
    idle = () if order.get("attack", blank.attack) == "missile" else ("range", "max_number")
    return {k: v for k, v in order.items() if v != defaults.get(k) and k not in idle}

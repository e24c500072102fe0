"""Which of an order's keys each later step decides."""

from combat.record.scheme import Step
from combat.rules.blows.realm.plays import PLAY_KEYS
from combat.rules.choices import TARGET_KEYS

KEYS_OF = {Step.TARGET: frozenset(TARGET_KEYS), Step.PLAYS: frozenset(PLAY_KEYS)}

"""The odds of a round's targeting, for its orders and fresh dice."""

from .overall import Odds, odds
from .prospects import Prospects, ShotOdds, prospects, shooters

__all__ = ["Odds", "Prospects", "ShotOdds", "odds", "prospects", "shooters"]

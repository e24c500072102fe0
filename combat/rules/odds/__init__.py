"""The odds of a round's targeting, for its orders and fresh dice."""

from ._overall import Odds, odds
from ._prospects import Prospects, ShotOdds, prospects, shooters

__all__ = ["Odds", "Prospects", "ShotOdds", "odds", "prospects", "shooters"]

from .game import SpellTower
from .rules import solution

__all__ = ["SpellTower", "solution"]

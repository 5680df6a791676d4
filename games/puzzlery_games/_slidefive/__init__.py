from .game import Slidefive

__all__ = ["Slidefive"]

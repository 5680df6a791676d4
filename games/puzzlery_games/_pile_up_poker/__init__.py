from .game import PileUpPoker

__all__ = ["PileUpPoker"]

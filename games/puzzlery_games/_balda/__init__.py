from .game import Balda

__all__ = ["Balda"]

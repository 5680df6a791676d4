from .game import Wardle

__all__ = ["Wardle"]

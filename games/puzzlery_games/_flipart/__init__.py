from .game import Flipart

__all__ = ["Flipart"]

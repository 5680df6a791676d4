from .game import CubeClear

__all__ = ["CubeClear"]

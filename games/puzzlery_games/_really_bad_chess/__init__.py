from .game import ReallyBadChess

__all__ = ["ReallyBadChess"]

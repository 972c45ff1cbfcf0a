"""Color Walk and Flood-It: clear a board from its start in the fewest picks of a colour."""

from engines.colorwalk.game import ColorWalk
from engines.colorwalk.rules import State

__all__ = ["ColorWalk", "State"]

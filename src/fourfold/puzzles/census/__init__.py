"""Every hand against every target."""

from fourfold.puzzles.census.counting import census
from fourfold.puzzles.census.result import Census

__all__ = ["Census", "census"]

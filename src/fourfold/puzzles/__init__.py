"""Deal puzzles, and rate how hard people find them."""

from fourfold.puzzles.dealing import deal
from fourfold.puzzles.puzzle import LEVELS, Difficulty, Level, Puzzle
from fourfold.puzzles.rating import rate

__all__ = ["LEVELS", "Difficulty", "Level", "Puzzle", "deal", "rate"]

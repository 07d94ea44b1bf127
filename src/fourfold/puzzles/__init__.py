"""Deal puzzles, and rate how hard people find them."""

from fourfold.puzzles.puzzle import LEVELS, Difficulty, Level, Puzzle

__all__ = ["LEVELS", "Difficulty", "Level", "Puzzle"]

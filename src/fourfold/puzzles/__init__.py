"""Deal puzzles, and rate how hard people find them."""

from importlib import import_module
from typing import TYPE_CHECKING

from fourfold.puzzles.puzzle import LEVELS, Difficulty, Level, Puzzle

__all__ = ["LEVELS", "Difficulty", "Level", "Puzzle", "deal", "rate"]

if TYPE_CHECKING:
    from fourfold.puzzles.dealing import deal
    from fourfold.puzzles.rating import rate
else:
    # These load the search, which a census does not need.
    _HOMES = {"deal": "dealing", "rate": "rating"}

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)

"""Solve, deal and judge make-the-number puzzles exactly: the 24 game, Countdown, four fours."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from fourfold.datasets.making.api import dataset as dataset
    from fourfold.errors import BadInput as BadInput
    from fourfold.errors import SearchLimit as SearchLimit
    from fourfold.expressions import Expression as Expression
    from fourfold.expressions import parse as parse
    from fourfold.judging import Verdict as Verdict
    from fourfold.judging import check as check
    from fourfold.puzzles import Difficulty as Difficulty
    from fourfold.puzzles import Puzzle as Puzzle
    from fourfold.puzzles import deal as deal
    from fourfold.puzzles import rate as rate
    from fourfold.puzzles.census import Census as Census
    from fourfold.puzzles.census import census as census
    from fourfold.rules import Rules as Rules
    from fourfold.search import closest as closest
    from fourfold.search import solutions as solutions
    from fourfold.search import solve as solve
    from fourfold.search import table as table

# Each name loads on first use, so that a command pays only for the layers it needs.
_HOMES = {
    "BadInput": "errors",
    "SearchLimit": "errors",
    "Expression": "expressions",
    "Rules": "rules",
    "parse": "expressions",
    "solve": "search",
    "closest": "search",
    "solutions": "search",
    "table": "search",
    "check": "judging",
    "Verdict": "judging",
    "deal": "puzzles",
    "rate": "puzzles",
    "Puzzle": "puzzles",
    "Difficulty": "puzzles",
    "census": "puzzles.census",
    "Census": "puzzles.census",
    "dataset": "datasets.making.api",
}

__all__ = list(_HOMES)


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'fourfold' has no attribute {name!r}")
    value = globals()[name] = getattr(import_module(f"fourfold.{_HOMES[name]}"), name)
    return value


def __dir__() -> list[str]:
    return __all__

"""The search for every `Rules` that is more than + - * / on numbers in any order."""

from fourfold.search.rich.limits import bounds
from fourfold.search.rich.queries import closest, solutions, solve, table

__all__ = ["bounds", "closest", "solutions", "solve", "table"]

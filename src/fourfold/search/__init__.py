"""Find expressions."""

from fourfold.search.api import bounds, closest, solutions, solve, table

__all__ = ["bounds", "closest", "solutions", "solve", "table"]

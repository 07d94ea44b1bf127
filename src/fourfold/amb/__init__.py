"""A small non-deterministic language: state choices and conditions, and let it backtrack.

>>> program = constrain(
...     restrict("a", [1, 2, 3, 4]),
...     restrict("b", [5, 6, 7]),
...     require(lambda a, b: a + b == 9),
... )
>>> program.first()
{'a': 2, 'b': 7}

The idea is in two short modules: `evaluator` for the declarative form, `direct` for the other.
"""

from .direct import assume, choose, nondeterministic
from .errors import BadProgram, OutOfSteps
from .language import all_different, constrain, either, let, require, restrict, step, when
from .search import Search
from .steps import Step

__all__ = [
    "BadProgram",
    "OutOfSteps",
    "Search",
    "Step",
    "all_different",
    "assume",
    "choose",
    "constrain",
    "either",
    "let",
    "nondeterministic",
    "require",
    "restrict",
    "step",
    "when",
]

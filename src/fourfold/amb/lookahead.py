"""Where to test each condition: as early as can be, and on a whole domain at once if it is small.

None of this changes the solutions or their order. It only finds dead ends sooner.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from math import prod
from operator import itemgetter, ne
from typing import Any, TypeGuard

from .search import Walk
from .steps import Bindings, Choice, Condition, Custom, Distinct, Fork, Instruction, reader

LARGEST_SIEVED_DOMAIN = 64  # bounds the work wasted when only the first solution is wanted
LARGEST_MEMO = 4096  # entries for one condition
MOST_PAIRED_VARIABLES = 32  # of one all_different

Picks = dict[str, int]  # the index of each variable's value; values may be unhashable, or equal yet unlike


@lru_cache(maxsize=4096)
def members(bits: int) -> tuple[int, ...]:
    return tuple(index for index in range(bits.bit_length()) if bits >> index & 1)


class Candidates:
    """The values of a small domain that are still possible, as one bit each."""

    def __init__(self, values: tuple[Any, ...]) -> None:
        self.values = values
        self.alive = (1 << len(values)) - 1


class Sieve(Candidates):
    """The candidates for a variable not yet chosen that pass one more condition than `source` does.

    A sieve never alters its source, so backtracking has nothing to undo.
    """

    def __init__(self, source: Candidates, condition: Condition, name: str) -> None:
        super().__init__(source.values)
        self.source = source
        self.predicate = condition.function
        self.slot = condition.names.index(name)
        self.others = [other for other in condition.names if other != name]
        self.read_others = reader(self.others)

    def __call__(self, bindings: Bindings) -> int:
        self.alive = self.sift(self.source.alive, bindings)
        return self.alive

    def sift(self, bits: int, bindings: Bindings) -> int:
        predicate, values, slot = self.predicate, self.values, self.slot
        arguments = [*self.read_others(bindings)]
        arguments.insert(slot, None)
        passed = 0
        for index in members(bits):
            arguments[slot] = values[index]
            if predicate(*arguments):
                passed |= 1 << index
        return passed


class MemoSieve(Sieve):
    """A sieve that remembers its verdicts for each combination of the other variables."""

    def __init__(self, source: Candidates, condition: Condition, name: str, picks: Picks) -> None:
        super().__init__(source, condition, name)
        self.picks = picks
        self.key = itemgetter(*self.others) if self.others else reader(())
        self.memo: dict[object, tuple[int, int]] = {}

    def __call__(self, bindings: Bindings) -> int:
        alive, key = self.source.alive, self.key(self.picks)
        passed, untested = self.memo.get(key, (0, -1))
        if alive & untested:  # only the living are tested, so earlier conditions still guard this one
            passed |= self.sift(alive & untested, bindings)
            self.memo[key] = passed, untested & ~alive
        self.alive = alive = alive & passed
        return alive


@dataclass
class Stage:
    """One instruction that is not a condition, and what to check each time that it succeeds."""

    place: int  # among the instructions as written
    candidates: Candidates | None = None
    checks: list[tuple[int, Any]] = field(default_factory=list)  # each with its condition's place


def plan(instructions: Sequence[Instruction], walk: Walk[Bindings], picks: Picks) -> list[Stage]:
    """Share the conditions out among stages. Stage 0 is the start, before any instruction."""
    stages = [Stage(-1)]
    stage_of: dict[str, int] = {}
    sizes: dict[str, int] = {}
    latest: dict[int, int] = {}  # for each stage, where the last condition on its variable was put
    tests, sieves = [], []

    for place, instruction in enumerate(instructions):
        if not isinstance(instruction, Condition):
            stage_of.update(dict.fromkeys(bound_by(instruction), len(stages)))
            stages.append(Stage(place))
            if isinstance(instruction, Choice) and is_small(domain := instruction.domain):
                values = tuple(walk._order(instruction.name, domain))
                stages[-1].candidates, sizes[instruction.name] = Candidates(values), len(values)
            continue
        for condition in parts(instruction, stage_of):
            *others, name = ["", "", *sorted(condition.names, key=lambda name: stage_of.get(name, 0))]
            due, ahead = stage_of.get(name, 0), stage_of.get(others[-1], 0)
            if not isinstance(instruction, Distinct):
                # Conditions on one variable keep their order, since one may guard the next.
                ahead = max(ahead, latest.get(due, 0))
            source = stages[due].candidates
            if source is None or ahead == due or due == 1:
                ahead = due
                tests.append((due, place, condition))
            else:
                if prod(sizes.get(other, LARGEST_MEMO + 1) for other in others[2:]) <= LARGEST_MEMO:
                    sieve: Sieve = MemoSieve(source, condition, name, picks)
                else:
                    sieve = Sieve(source, condition, name)
                sieves.append((ahead, place, due, sieve))
            if not isinstance(instruction, Distinct):
                latest[due] = ahead

    for due, place, condition in tests:
        stages[due].checks.append((place, condition.__call__))
    for ahead, place, due, sieve in sorted(sieves, key=itemgetter(0, 1)):
        sieve.source, stages[due].candidates = stages[due].candidates, sieve
        stages[ahead].checks.append((place, sieve.__call__))
    return stages


def is_small(domain: Any) -> TypeGuard[Sequence[Any]]:
    """Whether it is safe and cheap to read the whole domain before it is needed."""
    if type(domain) is range:
        return not domain[LARGEST_SIEVED_DOMAIN:]
    return type(domain) in (list, tuple, str, set, frozenset, dict) and len(domain) <= LARGEST_SIEVED_DOMAIN


def bound_by(instruction: Choice | Fork | Custom) -> list[str]:
    if isinstance(instruction, Fork):
        return [name for branch in instruction.branches.values() for name in branch._binds]
    return [instruction.name] if isinstance(instruction, Choice) else list(instruction.binds)


def parts(condition: Condition, stage_of: dict[str, int]) -> Iterator[Condition]:
    """Split all_different into conditions that can each be tested early."""
    if not isinstance(condition, Distinct):
        yield condition
        return
    names = sorted(condition.names, key=lambda name: stage_of.get(name, 0))
    for count, name in enumerate(names):
        if count < MOST_PAIRED_VARIABLES:
            yield from (Condition(ne, (earlier, name)) for earlier in names[:count])
        else:
            yield Condition(lambda *values: values[-1] not in values[:-1], names[: count + 1])

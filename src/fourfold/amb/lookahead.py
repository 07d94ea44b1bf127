"""A faster evaluator, which finds the same solutions in the same order but meets dead ends sooner.

It tests each condition as soon as its variables are bound. If the last of them has a small domain,
it does so one variable sooner still, by sieving that domain.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import groupby, repeat
from math import inf, prod
from operator import itemgetter, ne
from typing import Any, TypeGuard

from .evaluator import FAILED, Attempt, Evaluator, Goal
from .search import Walk
from .sieves import Candidates, MemoSieve, Picks, Sieve, members
from .steps import Bindings, Choice, Condition, Distinct, Instruction

LARGEST_SIEVED_DOMAIN = 64  # bounds the work wasted when only the first solution is wanted
LARGEST_MEMO = 4096  # entries for one condition
MOST_PAIRED_VARIABLES = 32  # of one all_different

Test = tuple[int, Condition]  # with the place where it was written


@dataclass
class Stage:
    """An instruction that is not a condition, and what to check each time that it succeeds."""

    place: int
    name: str = ""  # with `candidates`, only for a choice from a small domain
    candidates: Candidates | None = None
    tests: list[Test] = field(default_factory=list)
    sieves: list[tuple[Sieve, "Stage"]] = field(default_factory=list)  # each with the later stage it serves
    sieved: list[Test] = field(default_factory=list)  # the tests that earlier stages do for this one
    latest: int = 0  # the stage that tests the last condition written on this one's variables

    def stop_sieving(self) -> None:
        """Restore the whole domain, and test each value only when it is chosen."""
        self.tests, self.sieved = sorted(self.tests + self.sieved, key=itemgetter(0)), []
        sieve = self.candidates
        while isinstance(sieve, Sieve):
            sieve.open()
            sieve = sieve.source


class LookaheadEvaluator(Evaluator):
    def __init__(self, walk: Walk[Bindings]) -> None:
        super().__init__(walk)
        self.picks: Picks = {}

    def sequence(self, instructions: Sequence[Instruction], then: Goal) -> Goal:
        """A custom step may have effects, so no condition is moved past it."""
        runs = [(pure, list(run)) for pure, run in groupby(instructions, lambda each: each.pure)]
        for pure, run in reversed(runs):
            then = self.optimised(run, then) if pure else super().sequence(run, then)
        return then

    def optimised(self, instructions: Sequence[Instruction], last: Goal) -> Goal:
        @cache
        def detour(start: int, culprit: int) -> Goal:
            """The program from `start` on, with one condition tested just where it was written."""

            def rest(depth: int) -> Attempt:  # the culprit will raise again, unless it is impure
                return self.optimised(instructions[culprit + 1 :], last)(depth)

            return self.optimised(instructions[start:culprit], self.goal(instructions[culprit], rest))

        then = last
        for stage in reversed(self.plan(instructions)):
            if stage.tests or stage.sieves or stage.sieved:
                then = self.gate(stage, then, detour)
            if stage.candidates is not None:
                then = self.survivors(stage.name, stage.candidates, then)
            elif stage.place >= 0:
                then = self.goal(instructions[stage.place], then)
        return then

    def gate(self, stage: Stage, then: Goal, detour: Callable[[int, int], Goal]) -> Goal:
        """An early test may raise for want of a guard that it has overtaken, so it never raises here."""
        bindings = self.bindings

        def attempt(depth: int) -> Attempt:
            for place, condition in stage.tests:
                try:
                    if not condition.function(*condition.arguments(bindings)):
                        return FAILED
                except Exception:
                    return later(detour(stage.place + 1, place), depth)
            for sieve, served in stage.sieves:
                try:
                    if not sieve.narrow(bindings):
                        return FAILED
                except Exception:
                    served.stop_sieving()
            return then(depth)

        return attempt

    def survivors(self, name: str, candidates: Candidates, then: Goal) -> Goal:
        values, bindings, picks, take = candidates.values, self.bindings, self.picks, self.walk._take

        def attempt(depth: int) -> Attempt:
            for index in members(candidates.alive):
                take(depth, name, values[index])
                picks[name], bindings[name] = index, values[index]
                yield then(depth + 1)
            bindings.pop(name, None)

        return attempt

    def plan(self, instructions: Sequence[Instruction]) -> list[Stage]:
        """Share the conditions out among stages. Stage 0 is the start, before any instruction."""
        stages = [Stage(place=-1)]
        stage_of: dict[str, int] = {}
        sizes: dict[str, int] = {}
        early: list[tuple[int, int, Stage, Condition]] = []

        def bound_at(name: str) -> int:
            return stage_of.get(name, 0)

        for place, instruction in enumerate(instructions):
            if not isinstance(instruction, Condition):
                stage_of.update(dict.fromkeys(instruction.binds, len(stages)))
                stages.append(stage := Stage(place))
                if isinstance(instruction, Choice) and is_small(domain := instruction.domain):
                    stage.name, sizes[instruction.name] = instruction.name, len(domain)
                    stage.candidates = Candidates(tuple(self.walk._order(stage.name, domain)))
                continue
            for condition in parts(instruction, bound_at):
                ahead, due = sorted([0, 0, *map(bound_at, condition.names)])[-2:]
                stage = stages[due]
                if stage.candidates is None or due == 1:  # the first domain is read once: no gain
                    ahead = due
                if not isinstance(instruction, Distinct):
                    # Conditions on one variable keep their order, since each may guard the next.
                    ahead = stage.latest = max(ahead, stage.latest)
                if ahead == due:
                    stage.tests.append((place, condition))
                else:
                    early.append((ahead, place, stage, condition))

        # The next variable's domain is the likeliest to be emptied, so it is sieved first.
        early.sort(key=lambda each: (each[0], each[2].place))
        for ahead, place, stage, condition in early:
            assert stage.candidates is not None
            others = [sizes.get(name, inf) for name in condition.names if name != stage.name]
            if prod(map(float, others)) <= LARGEST_MEMO:
                sieve: Sieve = MemoSieve(stage.candidates, condition, stage.name, self.picks)
            else:
                sieve = Sieve(stage.candidates, condition, stage.name)
            stage.candidates = sieve
            stage.sieved.append((place, condition))
            stages[ahead].sieves.append((sieve, stage))
        return stages


def later(goal: Goal, depth: int) -> Attempt:
    """Start `goal` from the evaluator's loop, outside the caller's frame and its exception handler."""
    yield goal(depth)


def is_small(domain: Any) -> TypeGuard[Sequence[Any]]:
    """Whether it is safe and cheap to read the whole domain before it is needed."""
    if type(domain) is range:
        return not domain[LARGEST_SIEVED_DOMAIN:]
    return type(domain) in (list, tuple, str, set, frozenset, dict) and len(domain) <= LARGEST_SIEVED_DOMAIN


def parts(condition: Condition, bound_at: Callable[[str], int]) -> Iterator[Condition]:
    """Split all_different into conditions that can each be tested early."""
    if not isinstance(condition, Distinct):
        yield condition
        return
    names = sorted(condition.names, key=bound_at)
    for count, name in enumerate(names):
        if count < MOST_PAIRED_VARIABLES:
            yield from (Condition(ne, (earlier, name)) for earlier in names[:count])
        else:
            yield Condition(lambda new, *old: all(map(ne, old, repeat(new))), (name, *names[:count]))

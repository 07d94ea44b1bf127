"""Running a declarative program, in continuation-passing style.

A *goal* is the rest of the program from some point on. Calling it starts an *attempt*: a generator
that succeeds by yielding an attempt at the next goal, and fails by returning. `evaluate` keeps the
attempts on a list of its own, so a program's length is not limited by Python's stack.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from typing import Any

from .errors import BadProgram
from .lookahead import Candidates, Picks, Stage, members, plan
from .search import Walk
from .steps import Bindings, Call, Choice, Condition, Custom, Fork, Instruction, Step

Attempt = Iterator[Any]
Goal = Callable[[int], Attempt]  # given the number of choices made so far
Gate = Callable[[], Goal | None]  # where to go next, or None at a dead end

SOLVED: Attempt = iter(())


def evaluate(program: Step, walk: Walk[Bindings], look_ahead: bool) -> Iterator[Bindings]:
    evaluator = Evaluator(walk, look_ahead)
    stack = [iter([evaluator.sequence(program._instructions, lambda depth: SOLVED)(0)])]
    while stack:
        attempt = next(stack[-1], None)
        if attempt is None:
            stack.pop()
        elif attempt is SOLVED:
            yield dict(evaluator.bindings)
        else:
            stack.append(attempt)


class Evaluator:
    """Turns instructions into goals that share the variables of one walk."""

    def __init__(self, walk: Walk[Bindings], look_ahead: bool) -> None:
        self.walk = walk
        self.look_ahead = look_ahead
        self.bindings: Bindings = {}
        self.picks: Picks = {}

    def sequence(self, instructions: Sequence[Instruction], then: Goal) -> Goal:
        """Runs of pure instructions are optimised. No condition is moved past anything else."""
        end = len(instructions)
        for place, instruction in reversed(list(enumerate(instructions))):
            if not (self.look_ahead and is_pure(instruction)):
                then = self.in_place(instruction, self.optimised(instructions[place + 1 : end], then))
                end = place
        return self.optimised(instructions[:end], then)

    def in_place(self, instruction: Instruction, then: Goal) -> Goal:
        if isinstance(instruction, Condition):
            return through(lambda: then if instruction(self.bindings) else None)
        return self.goal(instruction, lambda: then, None)

    def goal(self, instruction: Instruction, gate: Gate, candidates: Candidates | None) -> Goal:
        if isinstance(instruction, Choice):
            return self.choice(instruction, gate, candidates)
        if isinstance(instruction, Fork):
            return self.fork(instruction, through(gate))
        assert isinstance(instruction, Custom)
        return self.custom(instruction, through(gate))

    def choice(self, choice: Choice, gate: Gate, candidates: Candidates | None) -> Goal:
        name, domain, bindings, picks, take = (
            choice.name,
            choice.domain,
            self.bindings,
            self.picks,
            self.walk._take,
        )

        def from_domain(depth: int) -> Attempt:
            for value in self.walk._order(name, domain(bindings) if isinstance(domain, Call) else domain):
                bindings[name] = value
                take(depth, name, value)
                if then := gate():
                    yield then(depth + 1)
            bindings.pop(name, None)

        if candidates is None:
            return from_domain

        def from_candidates(depth: int) -> Attempt:
            for picks[name] in members(candidates.alive):
                bindings[name] = value = candidates.values[picks[name]]
                take(depth, name, value)
                if then := gate():
                    yield then(depth + 1)
            bindings.pop(name, None)

        return from_candidates

    def fork(self, fork: Fork, then: Goal) -> Goal:
        @cache
        def branch(key: object) -> Goal:
            return self.sequence(fork.branches[key]._instructions, then)

        def attempt(depth: int) -> Attempt:
            for key in self.walk._order(depth, fork.select(self.bindings)):
                self.walk._take(depth, fork.label, key)
                yield branch(key)(depth + 1)

        return attempt

    def custom(self, custom: Custom, then: Goal) -> Goal:
        def attempt(depth: int) -> Attempt:
            for success in custom.successes(self.bindings):
                new = {} if success is None else success
                if not isinstance(new, Mapping) or new.keys() != set(custom.binds):
                    raise BadProgram(f"a step with binds={list(custom.binds)} yielded {success!r}")
                self.bindings.update(new)
                self.walk._take(depth, "", new)
                yield then(depth + 1)
            for name in custom.binds:
                self.bindings.pop(name, None)

        return attempt

    def optimised(self, instructions: Sequence[Instruction], last: Goal) -> Goal:
        if not instructions:
            return last
        start, *stages = plan(instructions, self.walk, self.picks)
        then = last
        for stage in reversed(stages):
            then = self.goal(
                instructions[stage.place], self.gate(stage, then, instructions, last), stage.candidates
            )
        return through(self.gate(start, then, instructions, last))

    def gate(self, stage: Stage, then: Goal, instructions: Sequence[Instruction], last: Goal) -> Gate:
        checks, bindings = stage.checks, self.bindings

        def gate() -> Goal | None:
            for place, check in checks:
                try:
                    if not check(bindings):
                        return None
                except Exception:
                    return detour(place)
            return then

        @cache
        def detour(place: int) -> Goal:
            """An early test raised, perhaps for want of a guard. Test it where it was written."""
            rest = self.in_place(instructions[place], self.optimised(instructions[place + 1 :], last))
            return self.optimised(instructions[stage.place + 1 : place], rest)

        return gate


def through(gate: Gate) -> Goal:
    def attempt(depth: int) -> Attempt:
        if then := gate():
            yield then(depth)

    return attempt


def is_pure(instruction: Instruction) -> bool:
    if isinstance(instruction, Fork):
        return all(branch._pure for branch in instruction.branches.values())
    return not isinstance(instruction, Custom)

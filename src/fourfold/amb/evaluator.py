"""Running a declarative program exactly as written, in continuation-passing style.

A *goal* is the rest of the program from some point on. Calling it starts an *attempt*: a generator
that succeeds by yielding an attempt at the next goal, and fails by returning. `solutions` keeps the
attempts on a list of its own, so a program's length is not limited by Python's stack.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache
from typing import Any

from .errors import BadProgram
from .search import Walk
from .steps import Bindings, Call, Choice, Condition, Custom, Fork, Instruction

Attempt = Iterable[Any]
Goal = Callable[[int], Attempt]  # given the number of choices made so far

FAILED: Attempt = ()
SOLVED: Attempt = iter(())


class Evaluator:
    """Turns instructions into goals that share the variables of one walk."""

    def __init__(self, walk: Walk[Bindings]) -> None:
        self.walk = walk
        self.bindings: Bindings = {}

    def solutions(self, instructions: Sequence[Instruction]) -> Iterator[Bindings]:
        program = self.sequence(instructions, then=lambda depth: SOLVED)
        stack: list[Attempt] = [iter([program(0)])]
        while stack:
            for attempt in stack[-1]:
                if attempt is SOLVED:
                    yield dict(self.bindings)
                elif attempt is not FAILED:
                    stack.append(attempt)
                    break
            else:
                stack.pop()  # backtrack: the attempt below resumes where it left off

    def sequence(self, instructions: Sequence[Instruction], then: Goal) -> Goal:
        for instruction in reversed(instructions):
            then = self.goal(instruction, then)
        return then

    def goal(self, instruction: Instruction, then: Goal) -> Goal:
        match instruction:
            case Condition():
                return self.condition(instruction, then)
            case Choice():
                return self.choice(instruction, then)
            case Fork():
                return self.fork(instruction, then)
            case Custom():
                return self.custom(instruction, then)

    def condition(self, holds: Condition, then: Goal) -> Goal:
        def attempt(depth: int) -> Attempt:
            if holds(self.bindings):
                yield then(depth)

        return attempt

    def choice(self, choice: Choice, then: Goal) -> Goal:
        name, domain, bindings, walk = choice.name, choice.domain, self.bindings, self.walk

        def attempt(depth: int) -> Attempt:
            for value in walk._order(name, domain(bindings) if isinstance(domain, Call) else domain):
                walk._take(depth, name, value)
                bindings[name] = value
                yield then(depth + 1)
            bindings.pop(name, None)

        return attempt

    def fork(self, fork: Fork, then: Goal) -> Goal:
        @cache  # built on first use, so that nesting takes no recursion
        def branch(key: object) -> Goal:
            return self.sequence(fork.branches[key]._instructions, then)

        def attempt(depth: int) -> Attempt:
            for key in self.walk._order(depth, fork.select(self.bindings)):
                self.walk._take(depth, fork.label, key)
                yield branch(key)(depth + 1)

        return attempt

    def custom(self, custom: Custom, then: Goal) -> Goal:
        def attempt(depth: int) -> Attempt:
            successes = custom.successes(self.bindings)
            if not isinstance(successes, Iterable):
                raise BadProgram(f"a step must yield to succeed, but this one returned {successes!r}")
            for success in successes:
                new = {} if success is None else success
                if not isinstance(new, Mapping) or new.keys() != set(custom.binds):
                    raise BadProgram(f"a step with binds={list(custom.binds)} yielded {success!r}")
                self.walk._take(depth, "", new)
                self.bindings.update(new)
                yield then(depth + 1)
            for name in custom.binds:
                self.bindings.pop(name, None)

        return attempt

"""What a declarative program is made of, and how its parts are put in sequence."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from operator import itemgetter
from typing import Any

from .errors import BadProgram

Bindings = dict[str, Any]


def reader(names: Sequence[str]) -> Callable[[Bindings], tuple[Any, ...]]:
    """A quick function from bindings to the values of `names`."""
    if len(names) == 1:
        (name,) = names
        return lambda bindings: (bindings[name],)
    return itemgetter(*names) if names else lambda bindings: ()


class Call:
    """A user's function, with the variables that it is to be given."""

    def __init__(self, function: Callable[..., Any], names: Sequence[str]) -> None:
        self.function = function
        self.names = names
        self.arguments = reader(names)

    def __call__(self, bindings: Bindings) -> Any:
        return self.function(*self.arguments(bindings))


class Condition(Call):
    """Go on only if the function gives a true value."""

    pure = True


class Distinct(Condition):
    """The condition that no two variables are equal, which can be tested a part at a time."""


@dataclass
class Choice:
    """Bind a variable to each value of a domain in turn."""

    name: str
    domain: Iterable[Any] | Call
    pure = True

    @property
    def binds(self) -> Iterable[str]:
        return (self.name,)


@dataclass
class Fork:
    """Follow each of the branches whose keys `select` gives."""

    label: str
    select: Call
    branches: dict[Any, "Step"]
    binds: frozenset[str]
    pure: bool


@dataclass
class Custom:
    """A user's generator: each yield is a success, and its end is failure."""

    successes: Call
    binds: Sequence[str]
    pure = False  # it may have effects


Instruction = Condition | Choice | Fork | Custom


@dataclass(eq=False, repr=False)
class Step:
    """A part of a program. Steps never change, so one step can serve in many programs."""

    _instructions: tuple[Instruction, ...]
    _needs: frozenset[str] = frozenset()  # variables that earlier steps must bind
    _binds: frozenset[str] = frozenset()  # variables that it binds on every branch
    _may_bind: frozenset[str] = frozenset()  # and on some branch


def sequence(steps: Sequence[Step]) -> Step:
    """One step that does all of `steps` in order. A condition written early waits for its variables."""
    binder: dict[str, int] = {}
    for place, step in enumerate(steps):
        if twice := binder.keys() & step._may_bind:
            raise BadProgram(f"variable {min(twice)!r} is bound twice; give each its own name")
        binder.update(dict.fromkeys(step._may_bind, place))

    at_place: defaultdict[int, list[Step]] = defaultdict(list)
    for place, step in enumerate(steps):
        if step._may_bind:
            at_place[place].insert(0, step)
        else:
            at_place[max([place, *(binder.get(name, 0) for name in step._needs)])].append(step)

    instructions: list[Instruction] = []
    needs: set[str] = set()
    binds: set[str] = set()
    for place in sorted(at_place):
        for step in at_place[place]:
            instructions += step._instructions
            needs |= step._needs - binds
            binds |= step._binds
    return Step(tuple(instructions), frozenset(needs), frozenset(binds), frozenset(binder))

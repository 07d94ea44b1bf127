"""The direct form: `choose` and `assume` in an ordinary function, run by replay.

Python cannot resume a call twice. So to backtrack, the function is called again from the top:
every `choose` repeats its last answer, except the deepest, which moves on to its next value.
"""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextvars import ContextVar
from functools import partial, wraps
from inspect import isasyncgenfunction, iscoroutinefunction, isgeneratorfunction
from numbers import Number
from typing import Any, ParamSpec, TypeVar

from .domains import BLOCK, Remembered, length, permutation
from .errors import BadProgram
from .search import Search, Walk

T = TypeVar("T")
P = ParamSpec("P")

_current: ContextVar["Replay | None"] = ContextVar("replay", default=None)


def nondeterministic(function: Callable[P, T]) -> Callable[P, Search[T]]:
    """Make a call of `function` give the search for everything that it can return."""
    if isgeneratorfunction(function) or iscoroutinefunction(function) or isasyncgenfunction(function):
        raise BadProgram("a @nondeterministic function returns its solution; it cannot yield or be async")

    @wraps(function)
    def search(*args: P.args, **kwargs: P.kwargs) -> Search[T]:
        return DirectSearch(partial(function, *args, **kwargs))

    return search


def choose(values: Iterable[T], *, where: Callable[[T], object] | None = None) -> T:
    """One of `values` that passes `where`: each in turn, as the search backtracks."""
    replay = _replay()
    if isinstance(values, DirectSearch):  # its choices simply join ours
        replay.lasting.update(values.iterators)
        value: T = values.call()
        assume(where is None or where(value))
        return value
    caller = sys._getframe(1)
    try:
        replay.choosing = True
        value = replay.choose((caller.f_code, caller.f_lineno), values, where)
    except BaseException as error:
        replay.stopped = error
        raise
    finally:
        replay.choosing = False
    return value


def assume(condition: object) -> None:
    """Backtrack unless `condition` is true."""
    replay = _replay()
    if callable(condition):
        raise BadProgram("assume takes a truth value, and a function is always true; call it")
    if not condition:
        replay.stopped = Backtrack()
        raise replay.stopped


def _replay() -> "Replay":
    replay = _current.get()
    if replay is None:
        raise BadProgram("choose and assume work only while a @nondeterministic function is running")
    if replay.choosing:
        raise BadProgram("choose and assume cannot be used inside the values or the `where` of a choose")
    if replay.stopped is not None:  # the function caught what should have ended it
        raise Backtrack
    return replay


class Backtrack(BaseException):
    """Abandons a call. It is not an `Exception`, so that `except Exception` lets it pass."""


class DirectSearch(Search[T]):
    def __init__(self, call: "partial[T]") -> None:
        self.call = call
        arguments = (*call.args, *call.keywords.values())
        self.iterators = iterators = {id(it): Remembered(it) for it in arguments if isinstance(it, Iterator)}
        super().__init__(lambda walk: Replay(walk, dict(iterators)).solutions(call))


class Point:
    """A choice point. It keeps indices, because each replay makes its own, possibly mutable, values."""

    def __init__(self, site: object, size: int | None) -> None:
        self.site = site
        self.size = size
        self.listed = 0  # indices below this have been put in `untried`
        self.untried: Iterator[int] = iter(())
        self.tries = 0
        self.index = -1
        self.value: Any = None


class Replay:
    """The choice points on the way to the current branch, and how far this call has come along them."""

    def __init__(self, walk: Walk[Any], lasting: dict[int, Remembered]) -> None:
        self.walk = walk
        self.random = walk._random("choose")
        self.trail: list[Point] = []
        self.depth = 0
        self.choosing = False
        self.stopped: BaseException | None = None
        # One-shot iterators by id: those that outlive a call, those of the last call, and of this one.
        self.lasting = lasting
        self.earlier: dict[int, Remembered] = {}
        self.recent: dict[int, Remembered] = {}

    def solutions(self, call: Callable[[], T]) -> Iterator[T]:
        while True:
            recorded = len(self.trail)
            self.depth, self.stopped, self.earlier, self.recent = 0, None, self.recent, {}
            token = _current.set(self)
            try:
                result = call()
            except Backtrack:
                pass
            finally:
                _current.reset(token)
            if self.stopped is not None and not isinstance(self.stopped, Backtrack):
                raise self.stopped
            if self.depth < recorded:
                raise unrepeatable("ended before a choice that it made last time")
            if self.stopped is None:
                yield result
            while self.trail and self.trail[-1].tries == self.trail[-1].size:
                self.trail.pop()
            if not self.trail:
                return

    def choose(self, site: object, values: Any, where: Callable[[Any], object] | None) -> Any:
        size = length(values)
        if self.depth == len(self.trail):
            self.trail.append(Point(site, size))
        point = self.trail[self.depth]
        self.depth += 1
        if (site, size) != (point.site, point.size):
            raise unrepeatable("reached a different choice")

        stream = self.remember(values) if size is None else None
        if point.index >= 0:
            known = values if stream is None else stream.read(point.index + 1)
            if (stream and point.index >= len(known)) or differ(known[point.index], point.value):
                raise unrepeatable("offered different values to a choice")
            if self.depth < len(self.trail):
                return known[point.index]

        while True:
            if stream is not None:
                values = stream.read(point.listed)
            for index in point.untried:
                point.index, point.value, point.tries = index, values[index], point.tries + 1
                self.walk._take(self.depth - 1, "", point.value)
                if where is None or where(point.value):
                    return point.value
            start = point.listed
            wanted = start + (BLOCK if self.random else 1)
            point.listed = stop = size or 0 if stream is None else min(wanted, len(stream.read(wanted)))
            if start >= stop:
                self.trail.pop()
                raise Backtrack
            point.untried = permutation(start, stop, self.random) if self.random else iter(range(start, stop))

    def remember(self, values: Iterable[Any]) -> Remembered:
        if not isinstance(values, Iterator):
            return Remembered(iter(values))
        key = id(values)
        if key in self.earlier:
            self.lasting[key] = self.earlier[key]
        return self.lasting.get(key) or self.recent.setdefault(key, Remembered(values))


def differ(new: object, old: object) -> bool:
    """Whether two values are surely unlike. Most objects are made anew by each call, and cannot tell."""
    if new is old:
        return False
    if isinstance(new, tuple) and isinstance(old, tuple):
        return len(new) != len(old) or any(map(differ, new, old))
    return isinstance(new, Number | str | bytes) and new == new and new != old


def unrepeatable(what: str) -> BadProgram:
    return BadProgram(
        f"on replay, the @nondeterministic function {what}; it must depend only on its arguments "
        "and its choices, not on randomness, time, or anything that it changes outside itself"
    )

"""The time and memory that one search may spend."""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from time import monotonic

from fourfold.errors import BadInput, SearchLimit

DEFAULT_MEMORY = 2 * 2**30

# A front end sets this to hear, from long searches, what they are working on.
progress: ContextVar[Callable[[str], None] | None] = ContextVar("progress", default=None)


class Budget:
    """Searches call `poll` at least every 20 ms, and `reserve` before they grow.

    This module stays uncompiled: running Python code is what lets Ctrl-C and other threads in.
    """

    __slots__ = ("deadline", "memory", "stage", "timeout")

    def __init__(self, timeout: float | None = None, memory: int = DEFAULT_MEMORY) -> None:
        if timeout is not None and not (isinstance(timeout, int | float) and timeout >= 0):
            raise BadInput(f"timeout must be a number of seconds, not {timeout!r}")
        if memory is not DEFAULT_MEMORY and not (isinstance(memory, int | float) and memory > 0):
            raise BadInput(f"memory must be a number of bytes, not {memory!r}")
        self.timeout = timeout
        self.deadline = math.inf if timeout is None else monotonic() + timeout
        self.memory = memory
        self.stage = "searching"

    def poll(self) -> None:
        if monotonic() >= self.deadline:
            raise SearchLimit(f"the search ran out of time after {self.timeout:g} s; allow a longer timeout")
        if (report := progress.get()) is not None:
            report(self.stage)

    def left(self) -> float | None:
        """The timeout for a search within this one."""
        return None if self.timeout is None else max(0.0, self.deadline - monotonic())

    @contextmanager
    def paused(self) -> Iterator[None]:
        left = self.deadline - monotonic()
        yield
        self.deadline = monotonic() + left

    def reserve(self, total: int) -> None:
        """Refuse if the search's tables would take `total` bytes in all, and that is too many."""
        if total > self.memory:
            raise SearchLimit(
                f"the search needs more than {self.memory / 2**20:,.0f} MiB; raise the memory cap"
            )

"""Check the arguments that must be whole: counts, sizes and seeds, and collections of cards or targets."""

from collections.abc import Iterable, Sequence
from itertools import islice
from math import inf
from operator import index
from typing import Any

from fourfold.errors import BadInput
from fourfold.rules.hands import MAX_TARGETS, as_number, read_ranges

Wholes = int | Iterable[int] | str


def as_whole(name: str, given: Any, least: float = -inf, most: float = inf) -> int:
    """An int or a NumPy integer, from `least` to `most`."""
    if not hasattr(given, "__index__") or isinstance(given, bool) or hasattr(given, "__len__"):
        raise BadInput(f"{name} must be a whole number, not {given!r:.40}")
    if not least <= (number := index(given)) <= most:
        span = f"{least:,} or more" if most == inf else f"from {least:,} to {most:,}"
        raise BadInput(f"{name} must be {span}")
    return number


def as_wholes(name: str, given: Any) -> Sequence[int]:
    """One number, a collection, or text such as `1-10,25`. A range stays a range, however long."""
    if isinstance(given, str):
        return read_ranges(given)
    if isinstance(given, range) and given and abs(given.stop - given.start) < 2**63:
        return given if given.step > 0 else given[::-1]
    each = islice(given, MAX_TARGETS + 1) if isinstance(given, Iterable) else [given]
    values = [as_number(value) for value in each]
    whole = [value for value in values if isinstance(value, int)]
    if len(whole) < len(values) or not 0 < len(whole) <= MAX_TARGETS:
        raise BadInput(f"{name} must be a whole number, or from 1 to {MAX_TARGETS:,} of them")
    return whole

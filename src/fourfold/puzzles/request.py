"""Check the arguments of `deal`, and turn them into a deck and filters."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from itertools import islice
from typing import Any

from fourfold.errors import BadInput
from fourfold.expressions import OPERATORS
from fourfold.puzzles.deck import Deck
from fourfold.puzzles.puzzle import LEVELS
from fourfold.rules import Rules, as_hand, as_number, read_ranges
from fourfold.rules.hands import MAX_HAND, MAX_TARGETS

Numbers = int | Iterable[int] | str
Names = str | Iterable[str]

MAX_KINDS = 10_000
LARGE = 25
# The kinds of step that a puzzle can need or avoid besides operators, and the fields that allow each.
KINDS = {"fractions": ("fractions", "decimals", "repeating"), "negatives": ("negatives",)}


def as_deck(
    rules: Rules, size: int | None, pool: Numbers | None, numbers: Numbers | None, target: Numbers | None
) -> Deck:
    size = rules.size if size is None else size
    if type(size) is not int or not 1 <= size <= MAX_HAND:
        raise BadInput(f"size must be a whole number from 1 to {MAX_HAND}, not {size!r}")
    targets: Sequence[int] | None = rules.targets if rules.target is None else [rules.target]
    if target is not None:
        targets = _distinct(whole_numbers("target", target))
    drawn = size + (targets is None)

    if pool is not None and numbers is not None:
        raise BadInput("give a pool, or numbers that may repeat, but not both")
    if numbers is not None:
        copies = Counter(
            dict.fromkeys(_distinct(whole_numbers("numbers", numbers)[: MAX_TARGETS + 1]), drawn)
        )
    else:
        copies = Counter(
            sorted(rules.pool if pool is None else whole_numbers("pool", pool)[: MAX_TARGETS + 1])
        )
    if not copies:
        raise BadInput(f"the {rules.name} rules have no cards to deal; give numbers or a pool, such as 1-9")
    if len(copies) > MAX_KINDS:
        raise BadInput(f"a deal draws from at most {MAX_KINDS:,} different numbers")
    if copies.total() < drawn:
        raise BadInput(f"a deal takes {drawn} cards, but the pool holds only {copies.total()}")
    as_hand([min(copies)], rules)
    return Deck(copies, size, targets, ordered=rules.order == "fixed")


def whole_numbers(name: str, given: Any) -> Sequence[int]:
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


def as_levels(difficulty: Names | None) -> Collection[str]:
    if difficulty is None:
        return LEVELS
    levels = _words("difficulty", difficulty)
    if not levels or not set(levels) <= set(LEVELS):
        raise BadInput(f"difficulty must be among {', '.join(LEVELS)}, not {difficulty!r:.60}")
    return levels


def as_features(name: str, given: Names) -> list[str]:
    """The operators and kinds of step named in `needs` or `avoids`."""
    features: list[str] = []
    for word in _words(name, given):
        try:
            features += [word] if word in KINDS else Rules(operators=word).operators  # type: ignore[arg-type]
        except BadInput:
            raise BadInput(f"{name} takes {' '.join([*KINDS, *OPERATORS])}, not {word!r:.40}") from None
    return features


def without(rules: Rules, features: Collection[str]) -> Rules:
    fields: dict[str, Any] = {field: False for kind in features for field in KINDS.get(kind, ())}
    operators = tuple(name for name in rules.operators if name not in features)
    return replace(rules, operators=operators, **fields) if features else rules


def as_solution_counts(solutions: Numbers) -> Sequence[int]:
    counts = _distinct(whole_numbers("solutions", solutions))
    if counts[-1] < 1:
        raise BadInput("solutions must be 1 or more; for puzzles with none, ask for unsolvable ones")
    return counts


def as_large_counts(large: Numbers, deck: Deck) -> Collection[int]:
    """The counts of large tiles that were asked for and that a hand can have."""
    held = sum(copies for card, copies in deck.copies.items() if card >= LARGE)
    possible = range(max(0, deck.size - (deck.copies.total() - held)), min(held, deck.size) + 1)
    wanted = whole_numbers("large", large)
    if not (counts := [count for count in possible if count in wanted]):
        raise BadInput(
            f"a hand from this pool has {possible[0]} to {possible[-1]} large tiles ({LARGE} or more)"
        )
    return counts


def _distinct(numbers: Sequence[int]) -> Sequence[int]:
    return numbers if isinstance(numbers, range) else sorted(set(numbers))


def _words(name: str, given: Any) -> list[str]:
    parts = [given] if isinstance(given, str) or not isinstance(given, Iterable) else list(given)
    if not all(isinstance(part, str) for part in parts):
        raise BadInput(f"{name} must be a string or a list of strings, not {given!r:.40}")
    return " ".join(parts).lower().replace(",", " ").split()

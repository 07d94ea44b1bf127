"""Check the arguments of `deal`, and turn them into a deck and filters."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from typing import Any

from fourfold.errors import BadInput
from fourfold.expressions import OPERATORS
from fourfold.puzzles.deck import Deck
from fourfold.puzzles.puzzle import LEVELS
from fourfold.rules import Rules, as_hand
from fourfold.rules.hands import MAX_HAND, MAX_TARGETS
from fourfold.rules.wholes import Wholes, as_whole, as_wholes

Names = str | Iterable[str]

MAX_KINDS = 10_000
LARGE = 25
# The kinds of step that a puzzle can need or avoid besides operators, and the fields that allow each.
KINDS = {"fractions": ("fractions", "decimals", "repeating"), "negatives": ("negatives",)}


def as_deck(
    rules: Rules, size: int | None, pool: Wholes | None, numbers: Wholes | None, target: Wholes | None
) -> Deck:
    size = as_whole("size", rules.size if size is None else size, 1, MAX_HAND)
    targets: Sequence[int] | None = rules.targets if rules.target is None else [rules.target]
    if target is not None:
        targets = _distinct(as_wholes("target", target))
    drawn = size + (targets is None)

    if pool is not None and numbers is not None:
        raise BadInput("give a pool, or numbers that may repeat, but not both")
    if numbers is not None:
        copies = Counter(dict.fromkeys(_distinct(as_wholes("numbers", numbers)[: MAX_TARGETS + 1]), drawn))
    else:
        copies = Counter(sorted(rules.pool if pool is None else as_wholes("pool", pool)[: MAX_TARGETS + 1]))
    if not copies:
        raise BadInput(f"the {rules.name} rules have no cards to deal; give numbers or a pool, such as 1-9")
    if len(copies) > MAX_KINDS:
        raise BadInput(f"a deal draws from at most {MAX_KINDS:,} different numbers")
    if copies.total() < drawn:
        raise BadInput(f"a deal takes {drawn} cards, but the pool holds only {copies.total()}")
    as_hand([min(copies)], rules)
    return Deck(copies, size, targets, ordered=rules.order == "fixed")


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


def as_solution_counts(solutions: Wholes) -> Sequence[int]:
    counts = _distinct(as_wholes("solutions", solutions))
    if counts[-1] < 1:
        raise BadInput("solutions must be 1 or more; for puzzles with none, ask for unsolvable ones")
    return counts


def as_large_counts(large: Wholes, deck: Deck) -> Collection[int]:
    """The counts of large tiles that were asked for and that a hand can have."""
    held = sum(copies for card, copies in deck.copies.items() if card >= LARGE)
    possible = range(max(0, deck.size - (deck.copies.total() - held)), min(held, deck.size) + 1)
    wanted = as_wholes("large", large)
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

# cython: annotation_typing=False, infer_types=False
"""Every hand and target that a split may draw on, in the order that the seed gives them.

A shuffle of the hands is cut into one piece for each split, so no hand is in two. A second shuffle orders
each piece's (hand, target) pairs, so none comes twice. Neither is stored. Seeds depend on all of this.
candidates.pxd gives this C types; it runs as plain Python too.
"""

from collections.abc import Callable, Mapping
from functools import lru_cache
from itertools import accumulate, pairwise
from typing import TypeVar

from fourfold.datasets.making.recipe import Recipe
from fourfold.optional import is_compiled
from fourfold.puzzles.shuffle import Shuffle
from fourfold.puzzles.space import Multisets
from fourfold.rewards.columns import rules_from
from fourfold.rules import Rules, read_ranges
from fourfold.search import is_basic

Name = TypeVar("Name")

LOW_64_BITS = 0xFFFFFFFFFFFFFFFF
SCATTER = 0x9E3779B97F4A7C15  # an odd multiplier that sends neighbouring places far apart


class Candidates:
    """The puzzles of one split and size, solvable or not, at the places `range(count)`."""

    def __init__(self, recipe: Recipe, split: str, size: int) -> None:
        copies = None if recipe.copies is None else tuple(recipe.copies)
        self._hands, self._passes = _hands_and_sieve(recipe.numbers, copies, size, rules_from(recipe.rules))
        self._targets = _listed(recipe.targets)
        self._deal = Shuffle(self._hands.count, f"dataset hands {recipe.seed} {size}")
        piece = cut(self._hands.count, recipe.splits)[split]
        self._first_hand = piece.start
        self.count = (piece.stop - piece.start) * len(self._targets)
        self._order = Shuffle(self.count, f"dataset puzzles {recipe.seed} {size} {piece.start}")

    def promising(self, places: range) -> list[tuple[int, tuple[int, ...], int]]:
        """Each place with its sorted hand and its target, less some that are plainly unsolvable."""
        order, deal, targets, passes = self._order, self._deal, self._targets, self._passes
        first_hand, target_count = self._first_hand, len(targets)
        found = []
        for place in places:
            pair = order[place]
            rank, target = deal[first_hand + pair // target_count], targets[pair % target_count]
            if passes is None or passes(rank, target):
                found.append((place, self._hands[rank], target))
        return found


def jumbled(hand: tuple[int, ...], place: int) -> list[int]:
    """The hand in an order of its own, so that a model does not only ever see sorted numbers."""
    numbers = list(hand)
    choices = (place + 1) & LOW_64_BITS
    choices = (choices * SCATTER & LOW_64_BITS) >> 16
    for last in range(1, len(numbers)):
        choices, other = choices // (last + 1), choices % (last + 1)
        numbers[last], numbers[other] = numbers[other], numbers[last]
    return numbers


def cut(total: int, shares: Mapping[Name, int]) -> dict[Name, range]:
    """`range(total)` in consecutive pieces, as near to these shares as whole numbers allow."""
    whole = sum(shares.values())
    ends = [(2 * total * so_far + whole) // (2 * whole) for so_far in accumulate(shares.values(), initial=0)]
    return {name: range(*piece) for name, piece in zip(shares, pairwise(ends), strict=True)}


@lru_cache(maxsize=2)
def _listed(spans: str) -> list[int]:
    return read_ranges(spans)


@lru_cache(maxsize=12)
def _hands_and_sieve(
    numbers: str, copies: tuple[int, ...] | None, size: int, rules: Rules
) -> tuple[Multisets, Callable[[int, int], bool] | None]:
    hands = Multisets(_listed(numbers), size, copies)
    # Larger hands are mostly solvable, and a deck has few hands: neither has much to gain.
    suits = size <= 4 and hands.copies is None and 0 < hands.count < 2**63 and is_basic(rules)
    if not suits or not is_compiled("fourfold.datasets.making.sieve"):
        return hands, None
    from fourfold.datasets.making.sieve import Sieve

    return hands, Sieve(hands.values, size, rules.use == "all").passes

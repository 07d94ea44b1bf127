"""Every hand and target that a split may draw on, in the order that the seed gives them.

A shuffle of the hands is cut into one piece for each split, so no hand is in two. A second shuffle orders
each piece's (hand, target) pairs, so none comes twice. Neither is stored. Seeds depend on all of this.
"""

from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import accumulate, pairwise
from typing import TypeVar

from fourfold.datasets.making.recipe import Recipe
from fourfold.puzzles.shuffle import Shuffle
from fourfold.puzzles.space import Multisets
from fourfold.rules import read_ranges

Name = TypeVar("Name")

_SCATTER = 0x9E3779B97F4A7C15  # an odd multiplier that sends neighbouring places far apart


class Candidates:
    """The puzzles of one split and size, solvable or not, at the places `range(count)`."""

    def __init__(self, recipe: Recipe, split: str, size: int) -> None:
        self._hands = Multisets(_listed(recipe.numbers), size, recipe.copies)
        self._targets = _listed(recipe.targets)
        self._deal = Shuffle(self._hands.count, f"dataset hands {recipe.seed} {size}")
        piece = cut(self._hands.count, recipe.splits)[split]
        self._first_hand = piece.start
        self.count = (piece.stop - piece.start) * len(self._targets)
        self._order = Shuffle(self.count, f"dataset puzzles {recipe.seed} {size} {piece.start}")

    def at(self, places: Iterable[int]) -> Iterator[tuple[int, tuple[int, ...], int]]:
        """Each place with its sorted hand and its target."""
        hands, deal, order, targets = self._hands, self._deal, self._order, self._targets
        for place in places:
            hand, target = divmod(order[place], len(targets))
            yield place, hands[deal[self._first_hand + hand]], targets[target]


def jumbled(hand: tuple[int, ...], place: int) -> list[int]:
    """The hand in an order of its own, so that a model does not only ever see sorted numbers."""
    numbers = list(hand)
    choices = (place + 1) * _SCATTER % 2**64 >> 16
    for last in range(1, len(numbers)):
        choices, other = divmod(choices, last + 1)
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

"""The hands that a census goes through."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from itertools import islice

from fourfold.errors import BadInput
from fourfold.puzzles.deck import Deck
from fourfold.puzzles.space import Multisets

MAX_HANDS = 100_000_000
MAX_ARRANGEMENTS = 2_000_000


class Arrangements:
    """Each order of each hand, for rules under which another order is another puzzle."""

    def __init__(self, deck: Deck) -> None:
        hands: list[tuple[int, ...]] = [()]
        for _ in range(deck.size):
            longer = (
                (*hand, card)
                for hand in hands
                for card, held in deck.copies.items()
                if hand.count(card) < held
            )
            hands = list(islice(longer, MAX_ARRANGEMENTS + 1))
            if len(hands) > MAX_ARRANGEMENTS:
                raise BadInput(f"with the order fixed, a census takes at most {MAX_ARRANGEMENTS:,} hands")
        self._hands = hands
        self.count = len(hands)

    def __getitem__(self, rank: int) -> tuple[int, ...]:
        return self._hands[rank]

    def __iter__(self) -> Iterator[tuple[int, ...]]:
        return iter(self._hands)

    def rank(self, hand: Iterable[int]) -> int:
        return bisect_left(self._hands, tuple(hand))


Hands = Multisets | Arrangements


def hands_of(deck: Deck) -> Hands:
    if deck.ordered:
        return Arrangements(deck)
    hands = Multisets(list(deck.copies), deck.size, list(deck.copies.values()))
    if hands.count > MAX_HANDS:
        raise BadInput(
            f"a census takes at most {MAX_HANDS:,} hands, and this pool deals {hands.count:,}; "
            "use fewer different numbers, or smaller hands"
        )
    return hands

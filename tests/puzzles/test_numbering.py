import pickle
from collections import Counter
from itertools import combinations, combinations_with_replacement

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fourfold.puzzles.shuffle import Shuffle
from fourfold.puzzles.space import Multisets
from fourfold.rules import Rules


@pytest.mark.parametrize("size", [0, 1, 2, 5, 255, 256, 257, 1820, 10_007])
def test_a_shuffle_holds_each_number_once(size):
    assert sorted(Shuffle(size, "key")) == list(range(size))
    with pytest.raises(IndexError):
        Shuffle(size, "key")[size]


def test_every_order_of_a_small_shuffle_is_as_likely():
    orders = Counter(tuple(Shuffle(4, key)) for key in range(2400))
    assert len(orders) == 24
    assert sum((seen - 100) ** 2 / 100 for seen in orders.values()) < 49.7  # chi-squared, 23 df, p = 0.001


@pytest.mark.parametrize("size", [2**48 - 2**26, 2**48, 2**64 + 1, 10**80])
def test_a_huge_shuffle_spreads_over_its_range(size):
    shuffle = Shuffle(size, 1)
    assert {shuffle[place] * 10 // size for place in range(200)} == set(range(10))
    assert pickle.loads(pickle.dumps(shuffle))[size - 1] == shuffle[size - 1]


@given(st.lists(st.integers(-2, 5), max_size=9), st.integers(1, 5))
def test_a_pool_gives_each_of_its_hands_once(pool, size):
    space = Multisets.from_copies(Counter(sorted(pool)), size)
    assert list(space) == sorted(set(combinations(sorted(pool), size)), key=lambda hand: hand[::-1])
    assert [space.rank(hand[::-1]) for hand in space] == list(range(space.count))


def test_published_counts_of_hands():
    assert Multisets.from_copies(Counter(Rules.preset("countdown").pool), 6).count == 13_243
    assert sorted(Multisets(range(1, 14), 4)) == list(combinations_with_replacement(range(1, 14), 4))


def test_a_wide_range_is_numbered_like_a_narrow_one():
    wide, narrow = Multisets(range(1, 10**9), 4), Multisets(range(1, 8), 4)
    assert [wide[rank] for rank in range(narrow.count)] == list(narrow)
    assert wide[wide.count - 1] == (10**9 - 1,) * 4
    assert wide.rank(wide[10**30]) == 10**30

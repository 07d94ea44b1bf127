"""The searches that one question takes: one for each tier of rules and each count of numbers."""

from collections.abc import Iterator, Sequence

from fourfold.errors import SearchLimit
from fourfold.expressions import Rational
from fourfold.rules import Hand, Rules
from fourfold.rules.hands import MAX_HAND
from fourfold.search.budget import Budget
from fourfold.search.rich import kernels
from fourfold.search.rich.account import Account
from fourfold.search.rich.explorer import Explorer
from fourfold.search.rich.limits import WORD_BITS, fits_a_word, is_bounded, limits_for
from fourfold.search.rich.tiers import tiers


class Ladder:
    def __init__(self, hand: Hand, targets: Sequence[Rational] | None, rules: Rules, budget: Budget) -> None:
        self.account = Account(budget)
        extremes = None if targets is None else [min(targets), max(targets)]
        self.tiers = [Tier(hand, extremes, tier, self.account.another()) for tier in tiers(hand, rules)]
        self.widest = self.tiers[-1]

    def counts(self) -> Iterator[int]:
        """How many numbers an answer may have, fewest first."""
        use, size = self.widest.rules.use, len(self.widest.hand)
        if use != "fewest":
            yield from range(size if use == "all" else 1, size + 1)
            return
        for count in range(1, MAX_HAND + 1):
            yield count
            if self.widest.explorer and self.widest.explorer.is_exhausted(self.widest.limits.ceiling):
                return
        raise SearchLimit(f"the search found no answer with up to {MAX_HAND} copies, which is its limit")


class Tier:
    """One tier of rules, searched in machine words for as long as that loses nothing."""

    def __init__(
        self, hand: Hand, targets: Sequence[Rational] | None, rules: Rules, account: Account
    ) -> None:
        self.hand, self.rules, self._account = hand, rules, account
        self.limits = limits_for(hand, targets, rules)
        self.explorer: Explorer | None = None

    def explorers(self, count: int) -> Iterator[Explorer]:
        """One for this many numbers, and then an exact one if the first overflowed."""
        bounded = is_bounded(self.rules)
        if self.explorer is None:
            fits = not bounded or self.limits.cofactor_bits <= WORD_BITS
            self.explorer = self._new(compiled=kernels.are_compiled() and fits)
        self.explorer.choose(count)
        yield self.explorer
        if not bounded and self.explorer.numbers.overflowed and not self._is_safe(count):
            self.explorer = self._new(compiled=False)
            yield from self.explorers(count)
        if self.rules.use == "all":
            self.explorer = None
            self._account(0)

    def _new(self, *, compiled: bool) -> Explorer:
        return Explorer(self.hand, self.rules, self.limits, self._account, compiled=compiled)

    def _is_safe(self, count: int) -> bool:
        """Whether whatever overflowed was too large for these numbers to make."""
        if self.rules.use == "fewest":
            return all(fits_a_word([given] * count, self.rules) for given in self.hand)
        return fits_a_word(self.hand, self.rules)

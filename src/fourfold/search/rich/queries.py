"""`solve`, `table`, `closest` and `solutions`: fewest numbers first, then the plainest tier of rules."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import inf

from fourfold.errors import BadInput, SearchLimit
from fourfold.expressions import Expression, Rational
from fourfold.rules import Hand, Rules
from fourfold.rules.hands import MAX_HAND
from fourfold.search.budget import Budget
from fourfold.search.rich import kernels
from fourfold.search.rich.explorer import ENDLESS, Explorer
from fourfold.search.rich.limits import WORD_BITS, fits_a_word, is_bounded, limits_for
from fourfold.search.rich.listing import Listing
from fourfold.search.rich.tiers import tiers

# The work that may go into improving on first answers: for all targets together, and at least for each.
POLISH, LEAST_POLISH = 20_000_000, 20_000
# The work, for one target, after which a narrower tier gives way: the widest holds its answers too.
NARROW_WORK = 500_000_000


def solve(hand: Hand, target: Rational, rules: Rules, budget: Budget) -> Expression | None:
    return _simplest(hand, [target], rules, budget).get(target)


def table(hand: Hand, targets: list[int] | None, rules: Rules, budget: Budget) -> dict[int, Expression]:
    if targets is None:
        return _every_whole_number(hand, rules, budget)
    found = _simplest(hand, targets, rules, budget)
    return {target: found[target] for target in targets if target in found}


def closest(hand: Hand, target: Rational, rules: Rules, budget: Budget) -> Expression | None:
    if (exact := solve(hand, target, rules, budget)) is not None:
        return exact
    # A value past twice the target is further off than the least number of the hand.
    tier = _Tier(hand, [2 * target] if rules.use == "fewest" else None, tiers(hand, rules)[-1], budget)
    near: list[tuple[Rational, int, Rational, Expression]] = []
    for count in _counts(hand, rules, tier):
        for explorer in tier.explorers(count):
            for value, made in _nearest(explorer, target):
                near.append((max(value - target, target - value), count, value, made))
    if not near:
        return None
    *_, value, made = min(near, key=lambda entry: entry[:3])
    return (made.value == value and solve(hand, value, rules, budget)) or made


def solutions(hand: Hand, target: Rational, rules: Rules, budget: Budget) -> Iterator[Expression]:
    """Answers of a narrower tier come again in the wider ones, for the caller to leave out."""
    ladder = [_Tier(hand, [target], tier, budget) for tier in tiers(hand, rules)]
    for count in _counts(hand, rules, ladder[-1]):
        solved = False
        for tier in ladder:
            for explorer in tier.explorers(count):
                if (first := explorer.simplest(target, POLISH)) is not None:
                    solved = True
                    yield first
                    yield from Listing(explorer, tier.limits.power_roots).answers(target)
        if solved and rules.use == "fewest":
            return


class _Tier:
    """One tier of rules, searched in machine words for as long as that loses nothing."""

    def __init__(self, hand: Hand, targets: Sequence[Rational] | None, rules: Rules, budget: Budget) -> None:
        self.hand, self.rules, self.budget = hand, rules, budget
        self.limits = limits_for(hand, targets, rules)
        self.explorer: Explorer | None = None

    def explorers(self, count: int) -> Iterator[Explorer]:
        """One for this many numbers, and then an exact one if the first overflowed."""
        bounded = is_bounded(self.rules)
        if self.explorer is None:
            fits = not bounded or self.limits.cofactor_bits <= WORD_BITS
            self.explorer = self._new(compiled=kernels.is_built() and fits)
        self.explorer.choose(count)
        yield self.explorer
        if not bounded and self.explorer.numbers.overflowed and not self._is_safe(count):
            self.explorer = self._new(compiled=False)
            yield from self.explorers(count)
        if self.rules.use == "all":
            self.explorer = None

    def _new(self, *, compiled: bool) -> Explorer:
        return Explorer(self.hand, self.rules, self.limits, self.budget, compiled=compiled)

    def _is_safe(self, count: int) -> bool:
        """Whether whatever overflowed was too large for these numbers to make."""
        if self.rules.use == "fewest":
            return all(fits_a_word([given] * count, self.rules) for given in self.hand)
        return fits_a_word(self.hand, self.rules)


def _counts(hand: Hand, rules: Rules, widest: _Tier) -> Iterator[int]:
    if rules.use != "fewest":
        yield from range(len(hand) if rules.use == "all" else 1, len(hand) + 1)
        return
    for count in range(1, MAX_HAND + 1):
        yield count
        if widest.explorer is not None and widest.explorer.is_exhausted(widest.limits.ceiling):
            return
    raise SearchLimit(f"the search found no answer with up to {MAX_HAND} copies, which is its limit")


def _simplest(
    hand: Hand, targets: Sequence[Rational], rules: Rules, budget: Budget
) -> dict[Rational, Expression]:
    found: dict[Rational, Expression] = {}
    missing = list(targets)
    polish = max(POLISH // len(targets), LEAST_POLISH)
    ladder = [_Tier(hand, targets, tier, budget) for tier in tiers(hand, rules)]
    for count in _counts(hand, rules, ladder[-1]):
        for tier in ladder:
            for explorer in tier.explorers(count):
                most_work = ENDLESS if tier is ladder[-1] else NARROW_WORK
                found.update(explorer.each_simplest(missing, polish, most_work))
                missing = [target for target in missing if target not in found]
                if not missing:
                    return found
    return found


def _every_whole_number(hand: Hand, rules: Rules, budget: Budget) -> dict[int, Expression]:
    if rules.use == "fewest":
        raise BadInput("with any number of copies there is no end to the table, so give the targets")
    found: dict[int, Expression] = {}
    ladder = [_Tier(hand, None, tier, budget) for tier in tiers(hand, rules)]
    for count in _counts(hand, rules, ladder[-1]):
        for tier in ladder:
            for explorer in tier.explorers(count):
                for handle in explorer.values():
                    if (target := explorer.numbers.as_whole(handle)) >= 0 and target not in found:
                        found[target] = explorer.writer.write(handle)
    return dict(sorted(found.items()))


def _nearest(explorer: Explorer, target: Rational) -> Iterator[tuple[Rational, Expression]]:
    """The values that floats cannot tell from the nearest. An irrational one is given by its float."""
    numbers = explorer.numbers
    aim = abs(float(target)) if explorer.folded else float(target)
    distances = {handle: abs(numbers.size(handle) - aim) for handle in explorer.values(aim=target)}
    least = min(distances.values(), default=inf)
    for handle, distance in distances.items():
        if distance <= least + (least + abs(aim)) * 1e-11:
            negative = explorer.folded and target <= 0 and numbers.sign(handle) != 0
            made = explorer.writer.write(handle, negative=negative)
            rough = numbers.size(handle) * (-1 if negative else 1)
            yield made.value if isinstance(made.value, Rational) else Fraction(rough), made

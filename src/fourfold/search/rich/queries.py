"""`solve`, `table`, `closest` and `solutions`: fewest numbers first, then the plainest tier of rules."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import filterfalse
from math import inf

from fourfold.errors import BadInput
from fourfold.expressions import Expression, Rational
from fourfold.rules import Hand, Rules
from fourfold.search.budget import Budget
from fourfold.search.rich.explorer import ENDLESS, Explorer
from fourfold.search.rich.ladder import Ladder
from fourfold.search.rich.listing import Listing

# The work that may go into improving on first answers: for all targets together, and at least for each.
POLISH, LEAST_POLISH = 20_000_000, 20_000
# The work, for one target, after which a narrower tier gives way: the widest holds its answers too.
NARROW_WORK = 500_000_000
ANSWER_BYTES = 1_000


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
    ladder = Ladder(hand, [2 * target] if rules.use == "fewest" else None, rules, budget)
    near: list[tuple[Rational, int, bool, Rational, Expression]] = []
    for count in ladder.counts():
        for explorer in ladder.widest.explorers(count):
            for value, made in _nearest(explorer, target):
                near.append((max(value - target, target - value), count, value < 0, value, made))
    if not near:
        return None
    *_, value, made = min(near, key=lambda entry: entry[:4])
    return (made.value == value and solve(hand, value, rules, budget)) or made


def solutions(hand: Hand, target: Rational, rules: Rules, budget: Budget) -> Iterator[Expression]:
    """Answers of a narrower tier come again in the wider ones, for the caller to leave out."""
    ladder = Ladder(hand, [target], rules, budget)
    for count in ladder.counts():
        solved = False
        for tier in ladder.tiers:
            for explorer in tier.explorers(count):
                if (first := explorer.simplest(target, POLISH)) is not None:
                    solved = True
                    yield first
                    yield from Listing(explorer, tier.limits.power_roots).answers(target)
        if solved and rules.use == "fewest":
            return


def _simplest(
    hand: Hand, targets: Sequence[Rational], rules: Rules, budget: Budget
) -> dict[Rational, Expression]:
    found: dict[Rational, Expression] = {}
    missing = list(targets)
    polish = max(POLISH // len(targets), LEAST_POLISH)
    ladder = Ladder(hand, targets, rules, budget)
    for count in ladder.counts():
        for tier in ladder.tiers:
            for explorer in tier.explorers(count):
                most_work = ENDLESS if tier is ladder.widest else NARROW_WORK
                found.update(explorer.each_simplest(missing, polish, most_work))
                missing = list(filterfalse(found.__contains__, missing))
                if not missing:
                    return found
    return found


def _every_whole_number(hand: Hand, rules: Rules, budget: Budget) -> dict[int, Expression]:
    if rules.use == "fewest":
        raise BadInput("with any number of copies there is no end to the table, so give the targets")
    found: dict[int, Expression] = {}
    ladder = Ladder(hand, None, rules, budget)
    for count in ladder.counts():
        for tier in ladder.tiers:
            for explorer in tier.explorers(count):
                for handle in explorer.values():
                    if (target := explorer.numbers.as_whole(handle)) >= 0 and target not in found:
                        found[target] = explorer.writer.write(handle)
                        if len(found) % 256 == 0:
                            ladder.account(len(found) * ANSWER_BYTES)
    return dict(sorted(found.items()))


def _nearest(explorer: Explorer, target: Rational) -> Iterator[tuple[Rational, Expression]]:
    """The values that floats cannot tell from the nearest. An irrational one is given by its float."""
    numbers = explorer.numbers
    aim = abs(float(target)) if explorer.folded else float(target)
    distances = {handle: abs(numbers.size(handle) - aim) for handle in explorer.values(aim=target)}
    least = min(distances.values(), default=inf)
    for handle, distance in distances.items():
        if distance <= least + (least + abs(aim)) * 1e-11:
            negative = explorer.folded and target < 0 and numbers.sign(handle) != 0
            made = explorer.writer.write(handle, negative=negative)
            rough = numbers.size(handle) * (-1 if negative else 1)
            yield made.value if isinstance(made.value, Rational) else Fraction(rough), made

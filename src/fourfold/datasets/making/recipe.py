"""Everything that decides a dataset's rows, as plain values: what the manifest stores and workers receive."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from itertools import islice
from typing import Any

from fourfold.datasets.making.layouts import LAYOUTS, prompt_template
from fourfold.errors import BadInput
from fourfold.puzzles import LEVELS
from fourfold.rewards.columns import rules_to_text
from fourfold.rules import Rules, as_hand, as_rules, read_ranges
from fourfold.rules.hands import MAX_TARGETS
from fourfold.rules.wholes import Wholes, as_whole, as_wholes
from fourfold.rules.words import spans
from fourfold.search import MOST_NUMBERS

SHARD_SIZE = 25_000
MAX_SHARD_SIZE = 500_000
MAX_SHARDS = 90_000  # File names have five digits, and a few shards may be added to make up a shortfall.
MAX_SPLITS = 100
ANY_LEVEL = "any"

Shares = dict[str, int]  # whole weights with no common factor, so that 0.9 to 0.1 is stored as 9 to 1
SharesLike = str | Mapping[Any, Any] | Iterable[Any]


@dataclass(frozen=True, kw_only=True)
class Recipe:
    count: int
    seed: int
    rules: str
    numbers: str  # as in "1-10, 25"
    copies: list[int] | None  # how often a hand may hold each of them; None if there is no limit
    targets: str
    sizes: Shares
    levels: Shares
    splits: Shares
    layout: str
    template: str | None
    steps: bool
    shard_size: int


def make_recipe(
    count: int,
    *,
    rules: Rules | str,
    size: int | SharesLike | None,
    numbers: Wholes | None,
    targets: Wholes | None,
    difficulty: SharesLike | None,
    split: SharesLike,
    seed: int,
    layout: str,
    template: str | None,
    steps: bool,
    shard_size: int,
) -> Recipe:
    """Check the options of `dataset`, and fill in those left to the rules."""
    game = as_rules(rules)
    shard_size = as_whole("the shard size", shard_size, 1, MAX_SHARD_SIZE)
    count = as_whole(f"with {shard_size:,} rows a shard, the count", count, 1, MAX_SHARDS * shard_size)
    if numbers is None and not game.pool:
        raise BadInput(f"the {game.name} rules have no cards of their own, so give the numbers, as in 1-9")
    values = _distinct(game.pool if numbers is None else numbers, "numbers")
    as_hand(values[:1], game)
    goals = _distinct(_own_targets(game, values) if targets is None else targets, "targets")
    if layout not in LAYOUTS:
        raise BadInput(f"there is no layout {layout!r}; choose from {', '.join(LAYOUTS)}")
    return Recipe(
        count=count,
        seed=as_whole("the seed", seed, -(10**100), 10**100),
        rules=rules_to_text(game),
        numbers=spans(values),
        copies=list(Counter(game.pool).values()) if numbers is None else None,
        targets=spans(goals),
        sizes=_sizes(game.size if size is None else size),
        levels=_levels(ANY_LEVEL if difficulty is None else difficulty),
        splits=_splits(split),
        layout=layout,
        template=prompt_template(template, layout, game, one_target=len(goals) == 1),
        steps=bool(steps),
        shard_size=shard_size,
    )


def _own_targets(rules: Rules, values: list[int]) -> Wholes:
    return (rules.targets or values) if rules.target is None else rules.target


def _distinct(given: Wholes, what: str) -> list[int]:
    wholes = as_wholes(f"the {what}", given)
    if len(wholes) > MAX_TARGETS:
        raise BadInput(f"the {what} must be a whole number, or from 1 to {MAX_TARGETS:,} of them")
    if max(map(abs, wholes)) >= 2**63:
        raise BadInput(f"the {what} of a dataset must fit in 64 bits")
    return sorted(set(wholes))


def _sizes(given: int | SharesLike) -> Shares:
    shares: Counter[int] = Counter()
    for name, share in _shares(given if isinstance(given, Iterable) else [given], "sizes").items():
        for size in read_ranges(name):
            shares[as_whole("the size", size, 1, MOST_NUMBERS)] += share
    return {str(size): shares[size] for size in sorted(shares)}


def _levels(given: SharesLike) -> Shares:
    shares = {name.lower(): share for name, share in _shares(given, "difficulties").items()}
    if list(shares) == [ANY_LEVEL]:
        return shares
    if unknown := sorted(shares.keys() - set(LEVELS)):
        raise BadInput(f"there is no difficulty {unknown[0]!r:.40}; choose from {', '.join(LEVELS)}")
    return {level: shares[level] for level in LEVELS if level in shares}


def _splits(given: SharesLike) -> Shares:
    shares = _shares(given, "splits")
    for name in shares:
        if not re.fullmatch(r"[A-Za-z][A-Za-z0-9_-]{0,63}", name):
            raise BadInput(f"{name!r:.40} cannot name a split; write as in train=0.9,test=0.1")
    return shares


def _shares(given: SharesLike, what: str) -> Shares:
    """Read `a=0.9,b=0.1`, `a=90%,b=10%`, `a,b`, a mapping or a list of names."""
    if isinstance(given, str):
        words = re.findall(r"[^\s,;]+", re.sub(r"\s*[=:]\s*", "=", given))
        pairs = [tuple(word.split("=", 1)) if "=" in word else (word, None) for word in words]
    elif isinstance(given, Iterable):
        items = given.items() if isinstance(given, Mapping) else ((name, None) for name in given)
        pairs = [(str(name), share) for name, share in islice(items, MAX_SPLITS + 1)]
    else:
        raise BadInput(f"cannot read {given!r:.40} as {what}")
    if len({str(name).lower() for name, _ in pairs}) != len(pairs) or len(pairs) > MAX_SPLITS:
        raise BadInput(f"name each of the {what} once, and at most {MAX_SPLITS} of them")
    if len({share is None for _, share in pairs}) > 1:
        raise BadInput(f"give a share for each of the {what}, or for none; write decimals with a point")
    exact = {str(name): share for name, text in pairs if (share := _share(text))}
    if not exact:
        raise BadInput(f"give at least one of the {what} a share above 0")
    scale = math.lcm(*(share.denominator for share in exact.values()))
    common = math.gcd(*(int(share * scale) for share in exact.values()))
    return {name: int(share * scale) // common for name, share in exact.items()}


def _share(given: object) -> Fraction:
    text = "1" if given is None else str(given)
    if not re.fullmatch(r"(\d{1,20}/[1-9]\d{0,20}|(\d{1,20}|\d{0,20}\.\d{1,20})(e-?\d\d?)?)%?", text):
        raise BadInput(f"cannot read {text!r:.40} as a share; write it as in 0.9, 90% or 9")
    return Fraction(text.removesuffix("%")) / (100 if text.endswith("%") else 1)

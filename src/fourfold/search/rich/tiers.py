"""Plainest operators first: the narrower rules that are searched before the given ones."""

from dataclasses import replace
from typing import Any

from fourfold.expressions import OPERATORS, Expression, Plainness, nodes
from fourfold.rules import Hand, Rules

_NUMERALS = {"concatenation": Plainness.POWERS, "decimals": Plainness.DECIMALS, "repeating": Plainness.EXOTIC}


def tiers(hand: Hand, rules: Rules) -> list[Rules]:
    """Ever wider rules, none with a preferred order, that end in the given ones."""
    orders = ["fixed", "any"] if rules.order == "preferred" else [rules.order]
    if len(set(hand)) == 1:
        orders = ["any"]
    return list(dict.fromkeys(_narrowed(rules, order, level) for order in orders for level in Plainness))


def _narrowed(rules: Rules, order: str, level: Plainness) -> Rules:
    changes: dict[str, Any] = {name: False for name, needs in _NUMERALS.items() if needs > level}
    changes["operators"] = [name for name in rules.operators if OPERATORS[name].plainness <= level]
    changes["order"] = order
    return replace(rules, **changes)


def plainness(expression: Expression, hand: Hand) -> Plainness:
    """The level of the least plain thing in an answer."""
    given = set(map(str, hand))
    levels = [Plainness.BASIC]
    for node in nodes(expression):
        if node.operator is not None:
            levels.append(OPERATORS[node.operator].plainness)
        elif (text := str(node)) not in given:
            levels.append(
                _NUMERALS["repeating" if "(" in text else "decimals" if "." in text else "concatenation"]
            )
    return max(levels)


def copies(expression: Expression, hand: Hand) -> int:
    """How many given numbers an answer is written with, at the fewest."""
    given = set(map(str, hand))
    total = 0
    for text in (str(node) for node in nodes(expression) if not node.operands):
        digits = text if text in given else "".join(filter(str.isdigit, text))
        fewest = {0: 0}  # for each length of its start that given numbers can spell
        for end in range(1, len(digits) + 1):
            if counts := [count + 1 for start, count in fewest.items() if digits[start:end] in given]:
                fewest[end] = min(counts)
        total += fewest[len(digits)]
    return total


def keeps_order(expression: Expression, hand: Hand) -> bool:
    """Whether an answer's digits can be read off the hand from left to right."""
    digits = iter("".join(map(str, hand)))
    written = "".join(str(node) for node in nodes(expression) if not node.operands)
    return all(digit in digits for digit in written if digit.isdigit())

# cython: annotation_typing=False
"""Find the steps that a solution could do without, where numbers may be left out."""

from fourfold.expressions import OPERATORS, Expression, Value
from fourfold.expressions.tree import step_value
from fourfold.rules import Rules

Chain = tuple[str, str]  # an operator and its inverse
CHAINS: tuple[Chain, ...] = (("+", "-"), ("*", "/"))


class UselessSteps:
    """A step is useless if it gives a value that it was made from, or if terms or factors in it cancel."""

    def __init__(self, rules: Rules) -> None:
        # What is left when parts cancel may need reordering, or the other operator, to be written.
        free = [chain for chain in CHAINS if rules.order != "fixed" and set(chain) <= set(rules.operators)]
        self.chains: dict[str | None, Chain] = {name: chain for chain in free for name in chain}

    def found_in(self, expression: Expression) -> bool:
        return self._values_within(expression, None) is None

    def _values_within(self, expression: Expression, outer: Chain | None) -> list[Value] | None:
        chain = self.chains.get(expression.operator)
        within: list[Value] = []
        for operand in expression.operands:
            below = self._values_within(operand, chain)
            if below is None:
                return None
            within += below
        value = step_value(expression)
        if value in within or (chain and chain != outer and _cancels(expression, chain)):
            return None
        within.append(value)
        return within


def _cancels(expression: Expression, chain: Chain) -> bool:
    parts = _parts(expression, chain, False)
    if len(parts) < 3:
        return False
    neutral = 0 if chain[0] == "+" else 1
    plain_parts = sum([not inverse for inverse, _ in parts])
    # Each choice of parts, as what they come to and how many are plain. One plain part must stay to lead.
    choices: list[tuple[Value, int]] = [(neutral, 0)]
    for inverse, value in parts:
        step = OPERATORS[chain[inverse]].apply
        for total, plain in list(choices):
            total, plain = step(total, value), plain + (not inverse)
            if total == neutral and plain < plain_parts:
                return True
            choices.append((total, plain))
    return False


def _parts(expression: Expression, chain: Chain, inverse: bool) -> list[tuple[bool, Value]]:
    if expression.operator not in chain:
        return [(inverse, step_value(expression))]
    first, second = expression.operands
    return _parts(first, chain, inverse) + _parts(second, chain, inverse != (expression.operator == chain[1]))

# cython: annotation_typing=False
"""Find the steps that a solution could do without, where numbers may be left out."""

from collections.abc import Callable

from fourfold.expressions import Expression, Value, values

CHAINS: dict[str | None, tuple[str, str]] = {name: pair for pair in (("+", "-"), ("*", "/")) for name in pair}
STEPS: dict[str, Callable[[Value, Value], Value]] = {
    "+": values.add,
    "-": values.subtract,
    "*": values.multiply,
    "/": values.divide,
}


def has_useless_step(expression: Expression) -> bool:
    """Whether a step gives a value that it was made from, or some terms or factors cancel each other."""
    return _values_within(expression, None) is None


def _values_within(expression: Expression, parent_chain: tuple[str, str] | None) -> list[Value] | None:
    chain = CHAINS.get(expression.operator)
    within: list[Value] = []
    for operand in expression.operands:
        below = _values_within(operand, chain)
        if below is None:
            return None
        within += below
    if expression.value in within or (chain and chain != parent_chain and _cancels(expression, chain)):
        return None
    within.append(expression.value)
    return within


def _cancels(expression: Expression, chain: tuple[str, str]) -> bool:
    parts = _parts(expression, chain, False)
    if len(parts) < 3:
        return False
    neutral = 0 if chain[0] == "+" else 1
    plain_parts = sum([not inverse for inverse, _ in parts])
    # Each choice of parts, as what they come to and how many are plain. One plain part must stay to lead.
    choices: list[tuple[Value, int]] = [(neutral, 0)]
    for inverse, value in parts:
        step = STEPS[chain[inverse]]
        more = [(step(total, value), plain + (not inverse)) for total, plain in choices]
        for total, plain in more:
            if total == neutral and plain < plain_parts:
                return True
        choices += more
    return False


def _parts(expression: Expression, chain: tuple[str, str], inverse: bool) -> list[tuple[bool, Value]]:
    if expression.operator not in chain:
        return [(inverse, expression.value)]
    first, second = expression.operands
    return _parts(first, chain, inverse) + _parts(second, chain, inverse != (expression.operator == chain[1]))

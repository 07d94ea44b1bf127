"""Say what is wrong with an answer, in words that follow "The answer"."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Context, Decimal

from fourfold.expressions import OPERATORS, Expression, Rational, Value, values
from fourfold.judging.reading import literal
from fourfold.judging.usage import spellings
from fourfold.judging.verdict import Fault, Reason
from fourfold.rules import Hand, Rules
from fourfold.rules.words import listed

_TIMES = {2: "twice"}
_COUNTS = dict(enumerate(["one", "two", "three", "four", "five", "six", "seven", "eight", "nine"], 1))
_KINDS = {
    "fractions": "a whole number",
    "irrationals": "a whole number or a fraction",
    "negatives": "a number that is not negative",
    "zero": "a number other than 0",
}


def shown(value: Value) -> str:
    """`24.5`, `8/3`, or an approximation with enough digits to tell it from a whole number."""
    if not isinstance(value, Rational) or values.bits(value) > 200:
        return f"about {values.approximately(value)}"
    context = Context(prec=12)
    decimal = context.divide(Decimal(value.numerator), Decimal(value.denominator))
    return f"{decimal:f}" if decimal == value else str(value)


def quoted(node: Expression) -> str:
    text = str(node)
    return text if len(text) <= 60 else f"{text[:28]} ... {text[-28:]}"


def bad_step(node: Expression, value: Value, kind: str, rules: Rules) -> Fault:
    wanted = _KINDS["fractions" if kind == "irrationals" and not rules.fractions else kind]
    words = f"has the step {quoted(node)}, which makes {shown(value)}, but every step must make {wanted}"
    return Fault(Reason.FORBIDDEN, words)


def misuse(trees: Sequence[Expression], hand: Hand, rules: Rules, *, right_numbers: bool) -> Fault:
    """Why no reading of these trees keeps the rules, going by the most natural one."""
    parts = [part for tree in trees for part in _parts(tree, hand)]
    used = [part.operator for part in parts if part.operator and not _is_given(part, hand)]
    barred = [name for name in used if name not in rules.operators]
    if "-" in rules.operators:
        barred = [name for name in barred if name != "neg"]
    if right_numbers and not barred:
        barred = [part.operator for part in parts if part.operator and part.operator not in rules.operators]
    if barred:
        return _forbidden(OPERATORS[barred[0]].words)
    leaves = [part for part in parts if not part.operands or _is_given(part, hand)]
    for leaf in leaves:
        if "." in str(leaf) and not _is_given(leaf, hand):
            if not rules.decimals:
                return _forbidden(f"the decimal {quoted(leaf)}")
            if "(" in str(leaf) and not rules.repeating:
                return _forbidden(f"the repeating decimal {quoted(leaf)}")
    return Fault(Reason.WRONG_NUMBERS, _wrong_numbers(leaves, hand, rules))


def _forbidden(what: str) -> Fault:
    return Fault(Reason.FORBIDDEN, f"uses {what}, which these rules do not allow")


def _is_given(node: Expression, hand: Hand) -> bool:
    return literal(node) in hand


def _parts(node: Expression, hand: Hand) -> Iterator[Expression]:
    """The nodes from left to right, with a given number such as -3 or 1/2 kept whole."""
    if not _is_given(node, hand):
        for operand in node.operands:
            yield from _parts(operand, hand)
    yield node


def _wrong_numbers(leaves: Sequence[Expression], hand: Hand, rules: Rules) -> str:
    freely = replace(rules, use="fewest", order="any")
    used: Counter[Rational] = Counter()
    for leaf in leaves:
        spelling = next(spellings(leaf, hand, freely), None)
        if spelling is None:
            return f"uses {quoted(leaf)}, which is not in the hand{_hint(leaf, hand, rules)}"
        used.update(spelling[0])
    held = Counter(hand)
    for given in used - held:
        times = _TIMES.get(used[given], f"{_COUNTS.get(used[given], used[given])} times")
        return f"uses {given} {times}, but the hand has {_COUNTS.get(held[given], held[given])}"
    if rules.use == "all" and (missing := [str(given) for given in (held - used).elements()]):
        return f"leaves out {listed(missing)}, but every number must be used"
    return f"must use the numbers in the order {' '.join(map(str, hand))}"


def _hint(leaf: Expression, hand: Hand, rules: Rules) -> str:
    if rules.decimals and str(leaf).startswith("0.") and 0 not in hand:
        return f"; write {quoted(leaf)[1:]} without the 0"
    if not rules.concatenation and any(spellings(leaf, hand, replace(rules, concatenation=True))):
        return "; numbers may not be joined side by side"
    return ""

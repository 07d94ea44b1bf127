import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from fractions import Fraction
from math import factorial
from operator import add, mul, sub, truediv
from random import Random

import mpmath
import pytest
from random_trees import in_mpmath, tree_over

from fourfold import BadInput, parse
from fourfold.errors import TooLarge, Undefined
from fourfold.expressions import number, operation, sums, values
from fourfold.expressions.tree import step_value


def in_fractions(tree):
    if tree.operator is None:
        return Fraction(tree.value)
    return {"+": add, "-": sub, "*": mul, "/": truediv}[tree.operator](*map(in_fractions, tree.operands))


def test_machine_arithmetic_agrees_with_fractions_across_overflow():
    random = Random(1)
    edges = [sign * (2**k + d) for k in (15, 16, 31, 32, 63, 64) for d in (-1, 0, 1) for sign in (1, -1)]
    leaves = [number(n) for n in [*edges, *range(-3, 9)]]
    for _ in range(5000):
        tree = tree_over(random, random.choices(leaves, k=random.randint(2, 5)), "+-*/")
        try:
            expected = in_fractions(tree)
        except ZeroDivisionError:
            with pytest.raises(Undefined):
                _ = tree.value
        else:
            assert tree.value == expected
            assert type(tree.value) is (int if expected.denominator == 1 else Fraction)


def test_numbers_kept_as_powers_agree_with_fractions(monkeypatch):
    for module in (sums, values):
        monkeypatch.setattr(module, "MAX_BITS", 40)
    exact = {"2^45": 2**45, "6^20": 6**20, "(-3)^31": -(3**31), "20!": factorial(20), "21!": factorial(21)}
    exact |= {"10007^4": 10007**4, "10007*10009": 10007 * 10009, "(2/3)^30": Fraction(2, 3) ** 30, "3": 3}
    spelt = {number(value): parse(text) for text, value in exact.items()}

    def respelt(node):
        return operation(node.operator, *map(respelt, node.operands)) if node.operands else spelt[node]

    random, huge = Random(4), 0
    for _ in range(400):
        shape = tree_over(random, random.choices([*spelt], k=4), "+-**//")
        with suppress(ZeroDivisionError):
            expected = in_fractions(shape)
            value = step_value(respelt(shape))
            assert value == expected and value < expected + Fraction(1, 10**30), shape
            huge += values.is_huge(value)
    assert huge > 200


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("sqrt(sqrt(sqrt(4^4!)))", 64),
        ("(sqrt(sqrt(44))/sqrt(sqrt(.(4))))^4", 99),
        ("(sqrt(2)+1)*(sqrt(2)-1)", 1),
        ("1/(sqrt(2)+1) - sqrt(2)", -1),
        ("sqrt(3+2*sqrt(2)) - sqrt(2)", 1),
        ("sqrt(5+2√6) - √2 - √3", 0),
        ("root(3, 7+5√2) + root(3, 7-5√2)", 2),
        ("root(3, root(3,2)-1) - root(3,1/9) + root(3,2/9) - root(3,4/9)", 0),
        ("(2^(1/1024)+1) / (2^(1/512)-1) * (2^(1/1024)-1)", 1),
        ("(1+√2) / (3+3√2)", Fraction(1, 3)),
        ("(√2^√2)^√2", 2),
        ("2^(1+√2) / 2^√2", 2),
        ("(1+2^√2) / (1+2^√2)", 1),
        ("sqrt(1/(10^50+151)^2)", Fraction(1, 10**50 + 151)),
        ("sqrt(100003*100019) * √100003 * √100019", 100003 * 100019),
        ("(-8)^(1/3)", -2),
        ("root(.5, 3)", 9),
        ("9^9^9 / 9^(9^9-1)", 9),
        ("9^9^9 + 9 - 9^9^9", 9),
        ("1^9^9^9 + 0^9^9^9 + 0*9^9^9", 1),
        ("(-1)^(4!)!", 1),
        ("(2^200000 + 2^200001) / 2^199999", 6),
        ("2^99999 * 2^99999 / 2^199997", 2),
        ("(8!)! / (8!-1)!", 40320),
        ("(8!+1)!! / (8!-1)!!", 40321),
        ("√" * 30 + "(4^2^30)", 4),
        ("0! + 7!! + gamma(4) + 50%", Fraction(225, 2)),
    ],
)
def test_values_that_pass_through_irrationals_and_huge_numbers(text, expected):
    value = parse(text).value
    assert value == expected and type(value) is type(expected)


@pytest.mark.parametrize(
    "text",
    ["1/0", "1/(√8-2√2)", "1/(sqrt(3+2√2)-√2-1)", "0^-1", "sqrt(-4)", "sqrt(1-√2)", "(-2)^√2", "(-1)!", ".4!",
     "(√2)!", "gamma(0)", "root(0, 4)"],
)  # fmt: skip
def test_undefined(text):
    with pytest.raises(Undefined):
        _ = parse(text).value


@pytest.mark.parametrize(
    "text",
    ["9^9^9", "9^9^9^9", "(9!)!", "((4!)!)!", "(1+√2)^10^9", "2^2^2^2^2^2^2^√2", "(1+√2)^√2 * (√2-1)^√2",
     "sqrt(1+" * 50 + "2" + ")" * 50],
)  # fmt: skip
def test_what_is_too_large_or_undecided_says_so(text):
    with pytest.raises(TooLarge):
        _ = parse(text).value


@pytest.mark.parametrize("digits", [19, 60, 400])
def test_a_near_miss_is_told_from_a_hit(digits):
    for text in (f"sqrt(10^{2 * digits} + 1) - 10^{digits}", f"sqrt(3 + 2√2 + 10^-{digits}) - √2 - 1"):
        miss = parse(f"24 + {text}").value
        assert miss != 24 and 24 < miss < 24 + Fraction(1, 10**digits)
    assert values.approximately(miss).startswith("24 + 2.07e-")


def surds(count, seed):
    random = Random(seed)
    leaves = [number(n) for n in (1, 2, 3, 4, 6, 8, Fraction(1, 2))]
    while count:
        tree = tree_over(random, random.choices(leaves, k=random.randint(2, 4)), [*"+-*/", "sqrt"], 0.4)
        if random.random() < 0.2:
            tree = operation("^", operation("sqrt", tree), tree_over(random, leaves[1:3], ["/", "sqrt"]))
        try:
            _ = tree.value
        except BadInput:
            continue
        count -= 1
        yield tree


def test_roots_agree_with_mpmath_and_read_back_from_their_text():
    with mpmath.workdps(120):
        for tree in surds(500, seed=2):
            assert abs(in_mpmath(parse(str(tree.value))) - in_mpmath(tree)) < 1e-12, tree
            assert float(tree.value) == pytest.approx(float(in_mpmath(tree).real))
            is_whole = abs(in_mpmath(tree) - mpmath.nint(in_mpmath(tree))) < 1e-12
            assert isinstance(tree.value, int) == is_whole, tree


def test_identities_hold_and_near_identities_do_not_from_any_thread():
    def differences(pair):
        a, b = pair
        identity = f"sqrt(({a})^2 + 2*({a})*({b}) + ({b})^2) - ({a}) - ({b})"
        return parse(identity).value, parse(f"{identity} + √3 / 10^45").value > 0

    algebraic = [tree for tree in surds(250, seed=3) if "^" not in str(tree) and tree.value > 0]
    algebraic = [tree for tree in algebraic if str(tree).count("sqrt") <= 4]
    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(differences, zip(algebraic[::2], algebraic[1::2], strict=False))) == {(0, True)}


def test_a_real_behaves_as_a_number():
    root = parse("sqrt(2)").value
    assert root * root == 2 / root * root == 2 and abs(1 - root) == root - 1
    assert 1 < root < Fraction(3, 2) and root != 2**0.5 and float(root) == 2**0.5
    assert len({root + 1, parse("1/(sqrt(2)-1)").value}) == 1
    assert str((1 + root) * (1 + root)) == "3 + 2 * sqrt(2)"


def test_mpmath_is_loaded_only_when_needed():
    program = (
        "import sys, fourfold; assert fourfold.check('(√2+1)(√2-1)', '2 1 2 1', 1, rules='year');"
        "assert 'mpmath' not in sys.modules"
    )
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0

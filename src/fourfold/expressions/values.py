"""Exact arithmetic. A whole value is always an `int`, and any other rational a `Fraction`."""

import math
from fractions import Fraction

from fourfold.errors import TooLarge, Undefined

Rational = int | Fraction
Value = Rational

MAX_BITS = 100_000


def tidy(value: Rational) -> Rational:
    return value if type(value) is int or value.denominator != 1 else value.numerator


def add(a: Value, b: Value) -> Value:
    return tidy(a + b)


def subtract(a: Value, b: Value) -> Value:
    return tidy(a - b)


def multiply(a: Value, b: Value) -> Value:
    return tidy(a * b)


def divide(a: Value, b: Value) -> Value:
    if b == 0:
        raise Undefined("divides by zero")
    if type(a) is int and type(b) is int and a % b == 0:
        return a // b
    return tidy(Fraction(a, b))


def negate(a: Value) -> Value:
    return -a


def power(base: Value, exponent: Value) -> Value:
    if base == 0 and exponent < 0:
        raise Undefined("divides by zero")
    if exponent.denominator != 1:
        return power(root(exponent.denominator, base), exponent.numerator)
    if (max(abs(base.numerator), base.denominator).bit_length() - 1) * abs(int(exponent)) > MAX_BITS:
        raise TooLarge("has a power that is too large to work out")
    return tidy(Fraction(base) ** int(exponent))


def root(degree: Value, a: Value) -> Value:
    if degree == 2 and a >= 0:
        guess = Fraction(math.isqrt(a.numerator), math.isqrt(a.denominator))
        if guess * guess == a:
            return tidy(guess)
    raise TooLarge("has a root that cannot be worked out exactly")


def square_root(a: Value) -> Value:
    return root(2, a)


def factorial(a: Value) -> Value:
    return math.factorial(_factorial_argument(a))


def double_factorial(a: Value) -> Value:
    return math.prod(range(_factorial_argument(a), 0, -2))


def gamma(a: Value) -> Value:
    return factorial(a - 1)


def percent(a: Value) -> Value:
    return divide(a, 100)


def _factorial_argument(a: Value) -> int:
    if type(a) is not int or a < 0:
        raise Undefined(f"takes the factorial of {a}")
    if a * a.bit_length() > MAX_BITS:
        raise TooLarge("has a factorial that is too large to work out")
    return a


def within_reach(value: Value) -> Value:
    return value


def bits(value: Rational) -> int:
    return value.numerator.bit_length() + value.denominator.bit_length()


def approximately(value: Value) -> str:
    return f"2^{value.numerator.bit_length() - value.denominator.bit_length()}"

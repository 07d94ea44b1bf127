"""Four 4s: make each of 0 to 9 by choosing the tokens of a reverse Polish expression."""

from fractions import Fraction
from operator import add, mul, sub

from fourfold.amb import assume, choose, nondeterministic

OPERATORS = {"+": add, "-": sub, "*": mul, "/": Fraction}


@nondeterministic
def four_fours(target: int) -> str:
    tokens, stack = [], []

    def fits(token: str) -> bool:
        if token == "4":
            return tokens.count("4") < 4
        return len(stack) >= 2 and (token != "/" or stack[-1] != 0)

    for _ in range(7):  # four numbers and three operators
        token = choose(["4", *OPERATORS], where=fits)
        tokens.append(token)
        if token == "4":
            stack.append(4)
        else:
            stack[-2:] = [OPERATORS[token](*stack[-2:])]
    assume(stack == [target])
    return " ".join(tokens)


if __name__ == "__main__":
    for target in range(10):
        print(target, "=", four_fours(target).first())

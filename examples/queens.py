"""Place n queens on an n by n board so that none attacks another."""

from itertools import combinations

from fourfold.amb import Search, constrain, require, restrict


def queens(n: int) -> Search:
    """Variable `row3` is the column of the queen in row 3."""
    return constrain(
        [restrict(f"row{i}", range(n)) for i in range(n)],
        [
            require(lambda a, b, gap=j - i: a != b and abs(a - b) != gap, f"row{i}", f"row{j}")
            for i, j in combinations(range(n), 2)
        ],
    )


if __name__ == "__main__":
    for column in queens(8).first().values():
        print(*("Q" if square == column else "." for square in range(8)))
    print(queens(8).count(), "solutions")

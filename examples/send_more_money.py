"""SEND + MORE = MONEY, where each letter is a different digit."""

from fourfold.amb import Step, all_different, constrain, require, restrict


def number(digits: tuple[int, ...]) -> int:
    return sum(digit * 10**place for place, digit in enumerate(reversed(digits)))


def last_columns_add_up(count: int) -> Step:
    send, more, money = "SEND"[-count:], "MORE"[-count:], "MONEY"[-count:]

    def adds_up(*digits: int) -> bool:
        first, second, total = digits[: len(send)], digits[len(send) : -count], digits[-count:]
        return (number(first) + number(second)) % 10**count == number(total)

    return require(adds_up, *send, *more, *money)


# With the letters chosen from the right, each column is tested as soon as its own letters are known.
program = constrain(
    [restrict(letter, range(10)) for letter in "DEYNROSM"],
    all_different(*"DEYNROSM"),
    require(lambda S, M: S != 0 and M != 0),
    [last_columns_add_up(count) for count in range(1, 6)],
)

if __name__ == "__main__":
    for solution in program:
        print("{S}{E}{N}{D} + {M}{O}{R}{E} = {M}{O}{N}{E}{Y}".format(**solution))

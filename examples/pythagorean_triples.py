"""Pythagorean triples, from an infinite domain."""

from itertools import count, islice

from fourfold.amb import choose, nondeterministic


@nondeterministic
def triples() -> tuple[int, int, int]:
    # Only the first choice may be infinite: a depth-first search never comes back from one.
    c = choose(count(1))
    a = choose(range(1, c))
    b = choose(range(a, c), where=lambda b: a * a + b * b == c * c)
    return a, b, c


if __name__ == "__main__":
    for triple in islice(triples(), 8):
        print(*triple)

"""The numerals that given numbers can be written as. The search and the judge both ask here."""

from collections.abc import Iterator, Sequence

from fourfold.expressions import Rational
from fourfold.rules.model import Rules


def numerals(given: Sequence[Rational], rules: Rules) -> Iterator[str]:
    """Each numeral that writes these numbers side by side in this order, plainest first.

    For 4 and 4 under the four-fours rules: `44`, `.44`, `4.4`, `.(44)`, `.4(4)`, `4.(4)`.
    A lone number as it stands is always allowed, and is not among them.
    """
    if any(type(n) is not int or n < 0 for n in given) or (len(given) > 1 and not rules.concatenation):
        return
    parts = [str(n) for n in given]
    # A whole part with a leading zero, such as 07, is not how anyone writes a number.
    points = [at for at in range(len(parts) + 1) if at <= 1 or given[0] != 0]
    if len(parts) > 1 and len(parts) in points:
        yield "".join(parts)
    if not rules.decimals:
        return
    cuts = [("".join(parts[:at]), parts[at:]) for at in points if at < len(parts)]
    for whole, decimals in cuts:
        yield f"{whole}.{''.join(decimals)}"
    if rules.repeating:
        for whole, decimals in cuts:
            for at in range(len(decimals)):
                yield f"{whole}.{''.join(decimals[:at])}({''.join(decimals[at:])})"

"""How far a share seen in a sample can be trusted."""

from math import sqrt

Z_95 = 1.959963984540054


def wilson_interval(hits: int, trials: int, z: float = Z_95) -> tuple[float, float]:
    """Wilson's score interval, which stays sound for few trials and for shares near 0 or 1."""
    spread = z * sqrt(hits * (trials - hits) / trials + z * z / 4)
    centre, scale = hits + z * z / 2, trials + z * z
    return (centre - spread) / scale if hits else 0.0, (centre + spread) / scale if hits < trials else 1.0

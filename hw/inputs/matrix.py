"""Touch calibration in libinput's form: six numbers that take a raw place to one on the screen."""

from collections.abc import Iterable, Sequence
from math import dist

import msgspec

from hw.settings import Matrix
from hw.viewport import Place

IDENTITY: Matrix = 1, 0, 0, 0, 1, 0
_WORST_MISS = 0.03  # the furthest that a fitted touch may be off, as a fraction of the screen
_LEAST_SPREAD = 1e-8  # the touches must not lie on one line


def _mean(values: Iterable[float]) -> float:
    """Return the mean, without the statistics module, which is slow to import."""
    numbers = [*values]
    return sum(numbers) / len(numbers)


def apply(matrix: Matrix, place: Place) -> Place:
    """Transform a raw place into a place on the screen."""
    (a, b, c, d, e, f), (x, y) = matrix, place
    return a * x + b * y + c, d * x + e * y + f


def parse(text: str) -> Matrix | None:
    """Parse a LIBINPUT_CALIBRATION_MATRIX. Return None if malformed, as libinput ignores it."""
    try:
        matrix: Matrix = msgspec.convert([*map(float, text.split())], Matrix)
    except ValueError:
        return None
    return matrix


def fit(raw: Sequence[Place], wanted: Sequence[Place]) -> Matrix | None:
    """Find by least squares the matrix that takes the raw touches to the wanted places.

    Return None if the touches lie on one line, or do not agree with each other.
    """
    mid_x, mid_y = map(_mean, zip(*raw, strict=True))
    xs, ys = [x - mid_x for x, _ in raw], [y - mid_y for _, y in raw]

    def product(first: Sequence[float], second: Sequence[float]) -> float:
        """Return the mean of the products of two sequences' items."""
        return _mean(a * b for a, b in zip(first, second, strict=True))

    xx, xy, yy = product(xs, xs), product(xs, ys), product(ys, ys)
    if (spread := xx * yy - xy * xy) < _LEAST_SPREAD:
        return None
    factors = []
    for goal in zip(*wanted, strict=True):
        by_x = (product(xs, goal) * yy - product(ys, goal) * xy) / spread
        by_y = (product(ys, goal) * xx - product(xs, goal) * xy) / spread
        factors += [by_x, by_y, _mean(goal) - by_x * mid_x - by_y * mid_y]
    matrix = parse(" ".join(f"{each:.5f}" for each in factors))
    pairs = zip(raw, wanted, strict=True)
    agree = matrix and all(dist(apply(matrix, at), goal) <= _WORST_MISS for at, goal in pairs)
    return matrix if agree else None

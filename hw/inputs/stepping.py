"""Chooses the rectangle that a stick steps to next, in such a way that it can reach them all."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from math import dist, hypot

from pygame import Rect

Point = tuple[int, int]
Box = tuple[int, int, int, int]  # left, top, right, bottom
Routes = list[dict[str, int]]  # for each stop, where each direction leads
Cost = Callable[[Box, Box], float | None]  # the cost of a step to the right; None if it is not one

DIRECTIONS = "right", "down", "left", "up"


def _rotations(rect: Rect) -> list[Box]:
    """Return a rectangle's box once for each of DIRECTIONS, turned so that way is to the right."""
    x, y = rect.center
    across, down = rect.width // 2, rect.height // 2
    boxes = [(x - across, y - down, x + across, y + down)]
    for _ in range(3):
        left, top, right, bottom = boxes[-1]
        boxes.append((top, -right, bottom, -left))
    return boxes


def _offset(start: Box, end: Box) -> tuple[float, float]:
    """Return how far one box's centre is to the right of another's, and how far below."""
    return (end[0] + end[2] - start[0] - start[2]) / 2, (end[1] + end[3] - start[1] - start[3]) / 2


def _in_line(start: Box, end: Box) -> float | None:
    """Return the cost of a step to the right, or None if `end` does not lie that way.

    The cost favours what a player expects: the next stop in this row, or else one not far off it.
    """
    ahead, aside = _offset(start, end)
    off_row = max(end[1] - start[3], start[1] - end[3])
    if ahead <= 0 or 2 * end[0] < start[0] + start[2] - (end[2] - end[0]) * (off_row < 0):
        return None
    return max(end[0] - start[2], 0) + (20 + 3 * off_row) * (off_row >= 0) + abs(aside) / 4


def _in_quadrant(start: Box, end: Box) -> float | None:
    """Return the distance to `end` if it is in the right-hand quarter of the compass, or None.

    Stepping to the nearest stop in each quarter makes a Yao graph, which is always connected.
    """
    ahead, aside = _offset(start, end)
    return hypot(ahead, aside) if -ahead < aside <= ahead else None


def _best(start: list[Box], stops: list[list[Box]], way: int, cost: Cost) -> int | None:
    """Return the index of the cheapest stop in one direction, or None if there is none."""
    costs = ((cost(start[way], end[way]), index) for index, end in enumerate(stops))
    return min((each for each in costs if each[0] is not None), default=(0, None))[1]


def cut_off(routes: Routes) -> set[int]:
    """Return the stops that cannot be reached from the first, or that cannot reach it."""
    onward = [set(route.values()) for route in routes]
    back = [{n for n, ends in enumerate(onward) if stop in ends} for stop in range(len(routes))]
    missed: set[int] = set()
    for links in onward, back:
        unseen, frontier = set(range(len(routes))), {0}
        while frontier := frontier & unseen:
            unseen -= frontier
            frontier = set().union(*(links[stop] for stop in frontier))
        missed |= unseen
    return missed


@lru_cache(maxsize=8)
def _routes(rects: tuple[tuple[int, ...], ...]) -> Routes:
    """Work out where each direction leads from each stop.

    Steps follow rows and columns, unless that would cut a stop off. Then they go by quadrant.
    """
    stops = [_rotations(Rect(*rect)) for rect in rects]
    for cost in _in_line, _in_quadrant:
        routes = [
            {
                direction: end
                for way, direction in enumerate(DIRECTIONS)
                if (end := _best(start, stops, way, cost)) is not None
            }
            for start in stops
        ]
        if not cut_off(routes):
            break
    return routes


def _under(rects: Sequence[Rect], point: Point) -> int | None:
    """Return the index of the rectangle at a point: one centred on it, or else the last."""
    hit = [index for index, rect in enumerate(rects) if rect.collidepoint(point)]
    return max(hit, key=lambda index: (rects[index].center == point, index), default=None)


def step(rects: Sequence[Rect], point: Point, way: str) -> Point:
    """Return the centre of the rectangle that one step from `point` leads to.

    `way` is a direction, or "next" or "previous" in the order of the list.
    """
    if not rects:
        return point
    here = _under(rects, point)
    if way not in DIRECTIONS:
        index = 0 if here is None else here + (1 if way == "next" else -1)
        return rects[index % len(rects)].center
    if here is not None:
        return rects[_routes(tuple(map(tuple, rects)))[here].get(way, here)].center
    start, stops = _rotations(Rect(point, (1, 1))), [*map(_rotations, rects)]
    if (ahead := _best(start, stops, DIRECTIONS.index(way), _in_line)) is not None:
        return rects[ahead].center
    return min((rect.center for rect in rects), key=lambda centre: dist(centre, point))

"""Where a stick goes from one rectangle among others. It can always reach them all."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from math import dist, hypot

from pygame import Rect

Point = tuple[int, int]
Box = tuple[int, int, int, int]  # left, top, right, bottom
Routes = list[dict[str, int]]  # for each stop, where each direction leads
Cost = Callable[[Box, Box], float | None]  # of a step to the right, if it is one

DIRECTIONS = "right", "down", "left", "up"


def _facing(rect: Rect) -> list[Box]:
    """The rectangle, turned so that each direction in turn is to the right."""
    x, y = rect.center
    across, down = rect.width // 2, rect.height // 2
    boxes = [(x - across, y - down, x + across, y + down)]
    for _ in range(3):
        left, top, right, bottom = boxes[-1]
        boxes.append((top, -right, bottom, -left))
    return boxes


def _offset(start: Box, end: Box) -> tuple[float, float]:
    return (end[0] + end[2] - start[0] - start[2]) / 2, (end[1] + end[3] - start[1] - start[3]) / 2


def _in_line(start: Box, end: Box) -> float | None:
    """What a player expects: the next in this row, or else one not far off it."""
    ahead, aside = _offset(start, end)
    off_row = max(end[1] - start[3], start[1] - end[3])
    if ahead <= 0 or 2 * end[0] < start[0] + start[2] - (end[2] - end[0]) * (off_row < 0):
        return None
    return max(end[0] - start[2], 0) + (20 + 3 * off_row) * (off_row >= 0) + abs(aside) / 4


def _in_quadrant(start: Box, end: Box) -> float | None:
    """The nearest in each quarter of the compass. That is a Yao graph, which is connected."""
    ahead, aside = _offset(start, end)
    return hypot(ahead, aside) if -ahead < aside <= ahead else None


def _best(start: list[Box], stops: list[list[Box]], way: int, cost: Cost) -> int | None:
    costs = ((cost(start[way], end[way]), index) for index, end in enumerate(stops))
    return min((each for each in costs if each[0] is not None), default=(0, None))[1]


def _cut_off(routes: Routes) -> set[int]:
    """The stops that cannot be reached from the first, or from which it cannot be."""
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
    stops = [_facing(Rect(*rect)) for rect in rects]
    for cost in _in_line, _in_quadrant:
        routes = [
            {
                direction: end
                for way, direction in enumerate(DIRECTIONS)
                if (end := _best(start, stops, way, cost)) is not None
            }
            for start in stops
        ]
        if not _cut_off(routes):
            break
    return routes


def _under(rects: Sequence[Rect], point: Point) -> int | None:
    hit = [index for index, rect in enumerate(rects) if rect.collidepoint(point)]
    return max(hit, key=lambda index: (rects[index].center == point, index), default=None)


def step(rects: Sequence[Rect], point: Point, way: str) -> Point:
    """`way` is a direction, or "next" or "previous" in the order of the list."""
    if not rects:
        return point
    here = _under(rects, point)
    if way not in DIRECTIONS:
        index = 0 if here is None else here + (1 if way == "next" else -1)
        return rects[index % len(rects)].center
    if here is not None:
        return rects[_routes(tuple(map(tuple, rects)))[here].get(way, here)].center
    start, stops = _facing(Rect(point, (1, 1))), [*map(_facing, rects)]
    if (ahead := _best(start, stops, DIRECTIONS.index(way), _in_line)) is not None:
        return rects[ahead].center
    return min((rect.center for rect in rects), key=lambda centre: dist(centre, point))


def unreachable(rects: Sequence[Rect]) -> list[Rect]:
    """Those that a stick cannot get to and back from, or whose middle hits a later one."""
    centres = [rect.center for rect in rects]
    routes = [
        {way: centres.index(step(rects, centre, way)) for way in DIRECTIONS} for centre in centres
    ]
    cut_off = _cut_off(routes)
    return [
        rect
        for index, rect in enumerate(rects)
        if index in cut_off or Rect(rect.center, (1, 1)).collidelist(rects[index + 1 :]) >= 0
    ]

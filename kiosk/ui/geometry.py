"""Rectangles worked out from other rectangles: parts, neighbours, rows and grids."""

from pygame import Rect

Size = tuple[int, int]


def inset(box: Rect, across: int, down: int | None = None) -> Rect:
    """Return `box` shrunk by `across` at each side, and by `down` at the top and bottom.

    `down` defaults to `across`. A negative amount makes the rectangle larger.
    """
    return box.inflate(-2 * across, -2 * (across if down is None else down))


def centred(size: Size, box: Rect) -> Rect:
    return Rect((0, 0), size).move_to(center=box.center)


def top_of(box: Rect, height: int) -> Rect:
    return Rect(box.x, box.y, box.width, height)


def bottom_of(box: Rect, height: int) -> Rect:
    return Rect(box.x, box.bottom - height, box.width, height)


def left_of(box: Rect, width: int) -> Rect:
    return Rect(box.x, box.y, width, box.height)


def right_of(box: Rect, width: int) -> Rect:
    return Rect(box.right - width, box.y, width, box.height)


def trimmed(box: Rect, left: int = 0, top: int = 0, right: int = 0, bottom: int = 0) -> Rect:
    """Return `box` with the given number of pixels cut off each side."""
    return Rect(box.x + left, box.y + top, box.width - left - right, box.height - top - bottom)


def below(box: Rect, height: int, gap: int = 0) -> Rect:
    """Return a rectangle under `box`, of the same width."""
    return Rect(box.x, box.bottom + gap, box.width, height)


def beside(box: Rect, width: int, gap: int = 0) -> Rect:
    """Return a rectangle to the right of `box`, of the same height."""
    return Rect(box.right + gap, box.y, width, box.height)


def stack(first: Rect, count: int, gap: int = 0) -> list[Rect]:
    """Return `count` rectangles of one size in a column that starts with `first`."""
    return grid(first, count, 1, (0, gap))


def grid(first: Rect, count: int, columns: int, gap: Size = (0, 0)) -> list[Rect]:
    """Return `count` rectangles of one size in a grid, row by row, starting with `first`."""
    return [_cell(first, index % columns, index // columns, gap) for index in range(count)]


def grid_by_columns(first: Rect, count: int, rows: int, gap: Size = (0, 0)) -> list[Rect]:
    """Return `count` rectangles of one size in a grid, column by column, starting with `first`."""
    return [_cell(first, index // rows, index % rows, gap) for index in range(count)]


def _cell(first: Rect, column: int, row: int, gap: Size) -> Rect:
    return first.move(column * (first.width + gap[0]), row * (first.height + gap[1]))


def rows_for(count: int, columns: int) -> int:
    """Return how many rows `count` items need, which is always at least one."""
    return max(-(-count // columns), 1)

"""The three tables from which one is chosen for a game file, by what has to fit on it.

- Columns: the other piles stand in a row above them.
- Wings: the columns have the stage's whole height, and the other piles stand on both sides.
- Fans: as wings, but with the columns in two rows.
"""

from collections.abc import Sequence

from kiosk.screens.table.spot import DOWN, FAN, ROW_GAP, TOP, Spot
from kiosk.ui.geometry import rows_for
from kiosk.ui.measures import CARD_HEIGHT, CARD_WIDTH, GAP, MARGIN, STAGE

Places = dict[str, Spot]

_PITCH = CARD_WIDTH + 3  # the least step from one pile to the next
_ABREAST, _DEEP = STAGE.width // _PITCH, STAGE.height // (CARD_HEIGHT + ROW_GAP)
_DEEPEST = 9  # piles in a strip, beyond which the columns had better overlap each other
_WIDEST_PITCH = CARD_WIDTH + 31
_COLUMNS_Y = TOP + CARD_HEIGHT + MARGIN
_HEADROOM = 30  # by which a long column may reach up over the foot of the pile above it
_MOST_FANNED = 3  # cards of the waste


def _xs(count: int, left: int, right: int) -> list[int]:
    """Return the x of so many piles, evenly spaced and centred between `left` and `right`."""
    pitch = min((right - left - CARD_WIDTH) // max(count - 1, 1), _WIDEST_PITCH)
    first = (left + right - CARD_WIDTH - pitch * (count - 1)) // 2
    return [first + pitch * at for at in range(count)]


def _columns(columns: Sequence[str], hand: Sequence[str], home: Sequence[str], draw: int) -> Places:
    """Lay the columns out under one row, with `hand` on its left and `home` on its right."""
    slots = max(len(hand) + (draw > 1) + len(home) + 1, len(columns))
    xs = _xs(min(slots, _ABREAST), 2, STAGE.right - 2)
    places, left = {}, iter(xs)
    for pile in hand:
        places[pile] = Spot(next(left), TOP + 1)
        if pile == "waste" and draw > 1:
            shows = min(draw, _MOST_FANNED)
            across = min(FAN, (next(left) - places[pile].x) // (shows - 1))
            width = CARD_WIDTH + across * (shows - 1)
            places[pile] = places[pile]._replace(across=across, shows=shows, width=width)
    places |= {pile: Spot(x, TOP + 1) for pile, x in zip(home, xs[-len(home) :], strict=True)}
    below = zip(columns, _xs(len(columns), 2, STAGE.right - 2), strict=True)
    return places | {c: Spot(x, _COLUMNS_Y, down=DOWN, headroom=_HEADROOM) for c, x in below}


def _wing(piles: Sequence[str], left: int, depth: int) -> Places:
    """Lay piles out in strips of `depth`. In a strip of more than four they overlap."""
    depth = rows_for(len(piles), rows_for(len(piles), depth)) if piles else 1
    step = min((STAGE.height - 2 * TOP - CARD_HEIGHT) // max(depth - 1, 1), CARD_HEIGHT + ROW_GAP)
    strips = (divmod(at, depth) for at in range(len(piles)))
    spots = (Spot(left + strip * _PITCH, TOP + row * step) for strip, row in strips)
    return dict(zip(piles, spots, strict=True))


def _between_wings(
    rows: Sequence[Sequence[str]], hand: Sequence[str], home: Sequence[str]
) -> Places:
    """Lay rows of columns out between `hand` on the left and `home` on the right."""
    spare, depth = _ABREAST - len(rows[0]), _DEEP
    while rows_for(len(hand), depth) + rows_for(len(home), depth) > spare and depth < _DEEPEST:
        depth += 1
    left, right = (_PITCH * rows_for(len(each), depth) for each in (hand, home))
    air = min(max(STAGE.width - left - right - _PITCH * len(rows[0]), 0) // 2, 2 * MARGIN)
    places = _wing(hand, 2, depth) | _wing(home, STAGE.right - right + 1, depth)
    xs = _xs(len(rows[0]), left + air + 1, STAGE.right - right - air - 1)
    height = STAGE.height // len(rows)
    for at, row in enumerate(rows):
        first = Spot(
            0,
            at * height + 2,
            down=DOWN,
            floor=(at + 1) * height - (GAP if at < len(rows) - 1 else 1),
        )
        places |= {column: first._replace(x=x) for column, x in zip(row, xs, strict=False)}
    return places


def arranged(
    columns: Sequence[str], hand: Sequence[str], home: Sequence[str], draw: int, tall: bool
) -> Places:
    """Return the places of all piles, by the first template that holds them.

    `hand` has the piles that cards are played from, and `home` those that they must reach. `draw`
    is how many cards turn at once. Wings come first for a game whose columns grow `tall`.
    """
    in_a_row = max(len(columns), len(hand) + (draw > 1) + len(home)) <= _ABREAST
    strips = rows_for(len(hand), _DEEP) + rows_for(len(home), _DEEP)
    if len(columns) + strips <= _ABREAST and (not in_a_row or (tall and draw == 1)):
        return _between_wings([columns], hand, home)
    if in_a_row:
        return _columns(columns, hand, home, draw)
    if len(columns) <= _ABREAST // 2 + 1:  # so few that the wings had better overlap
        return _between_wings([columns], hand, home)
    half = rows_for(len(columns), 2)
    upper, lower = [*columns[:half]], [*columns[half:]]
    if [*home] == ["waste"] and len(lower) < half and half % 2:  # the hole fills the middle place
        places = _between_wings(
            [upper, [*lower[: half // 2], "waste", *lower[half // 2 :]]], hand, []
        )
        return places | {"waste": Spot(places["waste"].x, places["waste"].y + 2 * DOWN)}
    return _between_wings([upper, lower], hand, home)

"""Where a stick steps among rectangles."""

from hypothesis import given, settings
from hypothesis import strategies as st
from pygame import Rect

from hw.inputs.stepping import step
from tests.helpers.reach import unreachable

GRID = [Rect(x, y, 50, 20) for y in (0, 30, 60) for x in (0, 200, 400)]


def test_a_stick_keeps_to_its_row_and_column_and_stops_at_the_edge():
    ends = [step(GRID, GRID[4].center, way) for way in ("left", "right", "up", "down")]
    assert ends == [GRID[index].center for index in (3, 5, 1, 7)]
    assert step(GRID, GRID[5].center, "right") == GRID[5].center


def test_from_between_the_stops_it_goes_the_way_it_is_pushed_or_else_to_the_nearest():
    assert step(GRID, (120, 40), "right") == GRID[4].center
    assert step(GRID, (600, 70), "right") == GRID[8].center


def test_the_check_finds_a_stop_whose_middle_is_covered():
    hidden = Rect(10, 10, 20, 20)
    assert unreachable([hidden, Rect(0, 0, 100, 100)]) == [hidden]


@settings(max_examples=150)
@given(
    st.lists(st.builds(Rect, *[st.integers(0, 300)] * 2, *[st.integers(1, 90)] * 2), max_size=25)
)
def test_any_stops_whose_middles_are_free_can_be_reached(rects):
    free = [
        r for n, r in enumerate(rects) if not any(o.collidepoint(r.center) for o in rects[n + 1 :])
    ]
    assert not unreachable(free)

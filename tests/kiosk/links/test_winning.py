"""Every game is won by pointer alone, through the real command's socket."""

import pytest

from tests.helpers.records import WINS, flags_for, variant_name


@pytest.mark.parametrize("record", WINS, ids=variant_name)
def test_each_game_is_won_through_the_control_socket(launch, record):
    cabinet = launch(*flags_for(record))
    cabinet.win(record)
    assert {"new", "replay", "undo"} <= set(cabinet.targets)

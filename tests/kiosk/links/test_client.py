"""The installed client of the control socket."""

import pytest

from kiosk.rig.client import Client, Process
from tests.helpers.records import win_of


def test_a_second_client_sees_the_same_cabinet_and_closing_saves_the_last_move(tmp_path):
    with Process(tmp_path, "--game", "klondike", "--deal", 617) as cabinet:
        with Client(cabinet.path) as other:
            other.gesture("TURN")
            assert other.screenshot().startswith(b"\x89PNG")
        assert cabinet.moves == ["turn"]
    with Process(tmp_path) as cabinet:
        assert cabinet.moves == []
        cabinet.click("start", "resume")
        assert cabinet.moves == ["turn"]


def test_a_slip_is_named_at_once(launch, tmp_path):
    cabinet = launch("--game", "freecell", "--deal", "99")
    with pytest.raises(KeyError, match="table has no target nowhere"):
        cabinet.click("nowhere")
    with pytest.raises(ValueError, match="primary"):
        cabinet.click("t1", button="primary")
    with pytest.raises(ValueError, match="move"):
        cabinet.win(win_of("freecell"))
    with pytest.raises(TimeoutError, match="the screen is table"):
        cabinet.wait(lambda state: state["credits"], seconds=0)
    with pytest.raises(TimeoutError, match="no cabinet is listening"):
        Client(tmp_path / "none", seconds=0)

"""The Arduino sketch, compiled for this computer, and read by the game's own decoder."""

import shutil
import subprocess
from pathlib import Path

import pytest

from hw.inputs.protocols import NAMES, Lines


@pytest.fixture(scope="module")
def board(tmp_path_factory):
    if not shutil.which("g++"):
        pytest.skip("needs g++")
    program, source = (
        tmp_path_factory.mktemp("sketch") / "board",
        Path(__file__).parent / "board.cpp",
    )
    subprocess.run(["g++", "-std=gnu++11", "-Wall", "-Werror", "-o", program, source], check=True)

    def run(*changes, until):
        script = "".join(f"{at} {pin} {level}\n" for at, pin, level in [*changes, (until, 0, 0)])
        return Lines().feed(subprocess.check_output([program], input=script.encode()))

    return run


def test_each_pin_is_the_button_of_the_wiring_diagram(board):
    readings = board(*((100 + 10 * n, 2 + n, 0) for n in range(len(NAMES))), until=300)
    assert [each.held for each in readings] == [{*NAMES[: n + 1]} for n in range(len(NAMES))]


def test_a_bouncing_20_ms_pulse_is_one_closure(board):
    edges = enumerate([100, 101, 102, 120, 121, 123])
    readings = board(*((at, 9, number % 2) for number, at in edges), until=300)
    assert [each.held for each in readings] == [{"coin"}, set()]


def test_it_speaks_at_least_once_a_second(board):
    assert len(board(until=5000)) >= 5


def test_a_wheel_counts_both_ways(board):
    forward = [(100, 15, 0), (102, 14, 0), (104, 15, 1), (106, 14, 1)]
    backward = [(200, 16, 0), (202, 17, 0)]
    motions = [each.motion for each in board(*forward, *backward, until=300)]
    assert [*map(sum, zip(*motions, strict=True))] == [4, -2]

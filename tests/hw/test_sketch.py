"""The Arduino sketch, compiled as the Arduino tools do it, and run on a simulated Uno."""

import re
import subprocess
from pathlib import Path
from typing import get_args

import pytest

from hw.inputs.protocols import NAMES, Lines
from hw.settings import Lamp
from tests.helpers.commands import needs

CORE = Path("/usr/share/arduino/hardware/arduino/avr")
SKETCH = Path(__file__).parents[2] / "tools/panel/panel.ino"
WIRED = NAMES[:11]
MS = 1000
UNO = "standard", "-mmcu=atmega328p"
LEONARDO = "leonardo", "-mmcu=atmega32u4", "-DUSB_VID=0x2341", "-DUSB_PID=0x8036"


def compile_for(folder, variant, *flags):
    needs("avr-g++", CORE, "/usr/include/simavr")
    core = CORE / "cores/arduino"
    flags += "-Os", "-flto", "-DF_CPU=16000000L", "-DARDUINO=10807", "-DDECIMAL_DIG=9"
    flags += "-ffunction-sections", "-fdata-sections", f"-I{core}", f"-I{CORE}/variants/{variant}"
    plus = "-std=gnu++11", "-fno-exceptions", "-fno-threadsafe-statics"
    names = (
        "main",
        "HardwareSerial[01]",
        "HardwareSerial",
        "Print",
        "abi",
        "USBCore",
        "CDC",
        "Plug*",
    )
    sources = [each for name in names for each in core.glob(f"{name}.cpp")]
    sketch = "-Wall", "-Werror", "-include", "Arduino.h", "-x", "c++", SKETCH
    for command in [
        ["avr-gcc", *flags, "-c", *core.glob("wiring*.c"), core / "hooks.c"],
        ["avr-g++", *flags, *plus, "-c", *sources],
        ["avr-g++", *flags, *plus, "-c", *sketch],
    ]:
        subprocess.run(command, cwd=folder, check=True)
    link = ["avr-gcc", *flags, "-Wl,--gc-sections", "-o", "panel.elf", *folder.glob("*.o")]
    subprocess.run(link, cwd=folder, check=True)
    return folder / "panel.elf"


@pytest.fixture(scope="module")
def board(tmp_path_factory):
    """Runs changes of (microseconds, pin, level). It gives the readings, and the lamps' changes."""
    firmware = compile_for(folder := tmp_path_factory.mktemp("uno"), *UNO)
    source = Path(__file__).with_name("board.c")
    subprocess.run(["gcc", "-O2", "-o", folder / "board", source, "-lsimavr"], check=True)

    def run(*changes, until):
        script = "".join(f"{at} {pin} {to}\n" for at, pin, to in [*sorted(changes), (until, 0, 1)])
        command = [folder / "board", firmware]
        done = subprocess.run(command, input=script.encode(), capture_output=True, check=True)
        latches = re.findall(rb"LAMPS (\d+) (\d+)", done.stderr)
        lamps = [
            (int(at) / MS, {name for n, name in enumerate(get_args(Lamp)) if int(bits) >> n & 1})
            for at, bits in latches
        ]
        return Lines().feed(done.stdout), lamps

    return run


def says(at, text):
    return [(at + 100 * n, -1, byte) for n, byte in enumerate(text)]


def turning(pin, edges, a_second):
    """Forward, from 50 ms on."""
    return [(50 * MS + n * 10**6 // a_second, pin + 1 - n % 2, n // 2 % 2) for n in range(edges)]


def moved(readings):
    return [*map(sum, zip(*(each.motion for each in readings), strict=True))]


def test_each_pin_is_the_button_of_the_wiring_diagram(board):
    readings, _ = board(*(((100 + 10 * n) * MS, 2 + n, 0) for n in range(11)), until=300 * MS)
    assert [each.held for each in readings] == [{*WIRED[: n + 1]} for n in range(11)]


def test_a_bouncing_20_ms_pulse_is_one_closure(board):
    edges = enumerate([100, 101, 102, 120, 121, 123])
    readings, _ = board(*((at * MS, 9, number % 2) for number, at in edges), until=300 * MS)
    assert [each.held for each in readings] == [{"coin"}, set()]


def test_it_speaks_at_least_once_a_second(board):
    assert len(board(until=3000 * MS)[0]) >= 3


def test_a_wheel_counts_both_ways(board):
    backward = [(200 * MS, 16, 0), (202 * MS, 17, 0)]
    assert moved(board(*turning(14, 4, 500), *backward, until=300 * MS)[0]) == [4, -2]


@pytest.mark.parametrize("a_second", [2000, 10000, 30000])
def test_no_count_is_lost_while_buttons_and_lamps_keep_it_busy(board, a_second):
    edges = a_second // 2
    buttons = [((60 + 12 * n) * MS, pin, n % 2) for n in range(40) for pin in range(2, 13)]
    line = Lines().lamps({*get_args(Lamp)})
    chatter = [each for n in range(10) for each in says((60 + 50 * n) * MS, line)]
    wheels = turning(14, edges, a_second) + turning(16, edges, a_second)
    readings, lamps = board(*wheels, *buttons, *chatter, until=700 * MS)
    assert moved(readings) == [edges, edges]
    assert [names for _, names in lamps[1:]] == [{*get_args(Lamp)}] * 10


def test_each_lamp_has_its_output_and_noise_lights_none(board):
    lines = [Lines().lamps({name}) for name in get_args(Lamp)]
    lines += [b"\xff" * 300 + b"\n", b"HELD coin\n", b"lit later Win\r\n", b"LIT\n"]
    script = [each for n, line in enumerate(lines, 1) for each in says(50 * n * MS, line)]
    _, lamps = board(*script, until=700 * MS)
    assert [names for _, names in lamps] == [set(), *({n} for n in get_args(Lamp)), {"win"}, set()]


def test_three_seconds_of_silence_put_out_the_lockout_and_all_else(board):
    _, (_, (on, lit), (off, dark)) = board(*says(50 * MS, b"LIT coin start\n"), until=3200 * MS)
    assert (lit, dark) == ({"coin", "start"}, set())
    assert off - on == pytest.approx(3000, abs=5)


def test_it_compiles_for_a_leonardo(tmp_path):
    assert compile_for(tmp_path, *LEONARDO).stat().st_size

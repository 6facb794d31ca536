import random
import threading
import tracemalloc
from contextlib import ExitStack, closing

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hw.faults import Trouble
from hw.inputs.panel import BACKLOG, RETRY, SILENCE
from hw.inputs.protocols import VERSION, Firmata, Lines
from hw.inputs.reading import Reading
from kiosk.model.machine.faults import FaultKind
from tests.helpers.wired import PINS, Line, pump

NOISE = random.Random(1).randbytes(3000)


@pytest.fixture
def connect(bench, reactor):
    with ExitStack() as stack:
        yield lambda port, **settings: stack.enter_context(
            closing(Line(port, bench.hub, reactor, bench.pass_time, **settings))
        )


@pytest.fixture
def board(connect, firmata):
    return connect(firmata, protocol="firmata", pins=PINS)


def test_lines_may_be_typed_by_hand():
    held = frozenset(["up", "primary"])
    readings = Lines().feed(b" held  Up\tPRIMARY \r\nMove -3 +4\nHELD\n")
    assert readings == [Reading(held), Reading(held, (-3, 4)), Reading()]


@pytest.mark.parametrize(
    "line",
    [b"HELD prim", b"HELDup", b"\xffHELD up", b"MOVE 1", b"MOVE 1.5 2", b"x" * 300 + b" HELD up"],
)
def test_any_other_line_is_ignored(line):
    assert Lines().feed(line + b"\nHELD\n") == [Reading()]


@given(
    st.lists(st.sampled_from([b"HELD", b" up", b"\n", b"MOVE 1 2", b" " * 150, b"\0"])), st.data()
)
def test_where_the_bytes_are_cut_makes_no_difference(words, data):
    stream, lines = b"".join(words), Lines()
    cut = data.draw(st.integers(0, len(stream)))
    assert lines.feed(stream[:cut]) + lines.feed(stream[cut:]) == Lines().feed(stream)


@pytest.mark.parametrize("decoder", [Lines(), Firmata([2], bytes)], ids=["line", "firmata"])
def test_an_endless_line_does_not_grow_memory(decoder):
    decoder.feed(b"\xf0")
    tracemalloc.start()
    for _ in range(200):
        decoder.feed(b"a" * 1000)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 20_000


def test_noise_before_the_first_line_presses_nothing(bench, connect, panel):
    line = connect(panel)
    line.send(NOISE + b"\n")
    assert not bench.events
    line.held("start")
    assert bench.named == ["start"]


def test_silence_lets_go_without_a_click(bench, connect, panel):
    line = connect(panel)
    for _ in range(3):
        line.held("primary")
        bench.pass_time(SILENCE - 0.5)
    assert bench.pointer.buttons
    line.send(b"rubbish\n")
    bench.pass_time(0.5)
    line.send(b"MOVE 5 5\n")
    assert (len(bench.presses), bench.releases, bench.pointer.buttons) == (1, [], set())


def test_a_flood_is_taken_a_little_at_a_time_and_none_is_lost(bench, reactor, connect, panel):
    connect(panel)
    flood = threading.Thread(target=panel.send, args=[b"MOVE 1 0\nMOVE -1 0\n" * 3000], daemon=True)
    flood.start()
    while (before := len(bench.events)) < 6000:
        reactor.wait(60)
        assert len(bench.events) - before <= BACKLOG
    flood.join()


def test_a_missing_port_is_reported_once_and_taken_when_it_comes(bench, connect, panel):
    panel.unplug()
    line = connect(panel)
    bench.pass_time(60)
    (fault,) = bench.faults
    assert fault == (Trouble.CANNOT_OPEN, f"{panel.path}: No such file or directory", False)
    line.plug()
    line.held("hint")
    assert (bench.named, bench.faults[1:]) == (["hint"], [fault._replace(over=True)])


def test_a_port_is_not_read_twice(bench, connect, panel):
    connect(panel)
    connect(panel)
    bench.pass_time(10)
    assert "another program" in bench.faults[0].detail


def test_firmata_is_set_up_as_its_protocol_says():
    sent = bytearray()
    decoder = Firmata([15, 2], sent.extend)
    assert decoder.feed(b"\x90\x00\x00") == []
    decoder.feed(b"\xf9\x02\x05")
    assert sent.hex(" ") == "f4 02 0b f4 0f 0b d0 01 d1 01"
    readings = decoder.feed(b"\x90\x00\x00\xe0\x11\x01\x91\x7f\x00\x90\x04\x00\x91\x00\x01")
    assert [each.held for each in readings] == [{"pin 2"}, {"pin 2", "pin 15"}, {"pin 15"}, set()]


def test_firmata_noise_presses_nothing(bench, board):
    board.send(NOISE)
    board.greet()
    assert not bench.events


def test_firmata_buttons_are_debounced(bench, board):
    board.greet()
    for milliseconds, pins in (1, [8]), (1, []), (80, [8]), (2, []), (1, [8]), (50, []):
        board.port.closed(*pins)
        board.sync()
        bench.pass_time(milliseconds / 1000)
    assert len(bench.presses) == len(bench.releases) == 1


def test_a_board_that_does_not_reset_is_asked_for_its_version(bench, reactor, board):
    bench.pass_time(RETRY)
    pump(reactor, lambda: board.port.receive() == bytes([VERSION]))


def test_a_board_that_resets_is_set_up_again_and_makes_no_click(bench, board):
    board.greet()
    board.port.closed(PINS["primary"])
    board.port.boot()
    board.sync()
    bench.pass_time(1)
    assert (len(bench.presses), bench.releases, bench.pointer.buttons) == (1, [], set())
    pump(board.reactor, lambda: board.port.serve() or board.port.pulled_up == {*PINS.values()})


@pytest.mark.parametrize("break_off", ["silence", "unplugging", "restart"])
def test_a_stuck_coin_switch_counts_again_only_once_it_has_opened(wired, panel, break_off):
    def coins():
        return wired.model.audits.record.lifetime["coins"]

    def stay_closed():
        for _ in range(12):
            line.held("coin")
            wired.pass_time(1)

    line = wired.line(panel)
    stay_closed()
    if break_off == "silence":
        for _ in range(int(SILENCE * 2)):
            wired.pass_time(0.5)
    elif break_off == "unplugging":
        line.unplug()
        wired.pass_time(60)
        line.plug()
    else:
        wired.restart()
        panel.sent = 0
        line = wired.line(panel)
    stay_closed()
    assert (coins(), wired.top.coin_slot.invitation()) == (1, "The coin switch is stuck")
    line.held()
    wired.pass_time(1)
    line.held("coin")
    assert (coins(), wired.model.faults.holds(FaultKind.COIN_STUCK)) == (2, False)

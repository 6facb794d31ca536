import fcntl
import os
import random
import struct
from contextlib import closing

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import asdict
from pygame import Rect

from hw.displays import backends, console, describe, framebuffer
from hw.displays.base import DisplayError
from hw.displays.framebuffer import Framebuffer, Layout, layout_from
from hw.settings import DisplaySettings, Picture
from hw.viewport import Viewport
from kiosk.ui.ega.palette import BLACK, BLUE, RED, WHITE, blank
from kiosk.ui.measures import SCREEN

UNTOUCHED = b"\x77"
PICTURES = st.builds(
    Picture,
    st.sampled_from(["integer", "fit", "fill"]),
    st.sampled_from([0, 90, 180, 270]),
    st.integers(0, 20),
)


def canvas(colour=BLUE):
    picture = blank(SCREEN.size, colour)
    picture.set_colorkey(None)
    return picture


def speckled():
    picture = canvas()
    picture.get_buffer().write(bytes(byte % 16 for byte in random.Random(1).randbytes(640 * 350)))
    return picture


class Memory:
    """A plain file in place of /dev/fb0."""

    def __init__(self, folder, width, height, bits=32, padding=24, **picture):
        self.path, self.size, self.step = folder / "fb", (width, height), bits // 8
        self.stride = width * self.step + padding
        self.wipe()
        layout = width, height, bits, self.stride
        self.settings = DisplaySettings(device=str(self.path), layout=layout, **picture)

    def wipe(self):
        with self.path.open("r+b" if self.path.exists() else "wb") as file:
            file.write(UNTOUCHED * self.stride * self.size[1])

    def open(self):
        return closing(Framebuffer(self.settings, pytest.fail))

    def pixel(self, x, y):
        with self.path.open("rb") as file:
            file.seek(y * self.stride + x * self.step)
            return int.from_bytes(file.read(self.step), "little")


@pytest.mark.parametrize(
    ("size", "picture", "rect"),
    [
        ((1920, 1080), Picture(), (0, 15, 1920, 1050)),
        ((3840, 2160), Picture(), (0, 30, 3840, 2100)),
        ((1920, 1080), Picture("integer", margin=5), (320, 190, 1280, 700)),
        ((1080, 1920), Picture(rotation=90), (15, 0, 1050, 1920)),
        ((800, 480), Picture("fit"), (0, 21, 800, 438)),
        ((800, 480), Picture("fill"), (0, 0, 800, 480)),
        ((320, 240), Picture(), (0, 32, 320, 175)),
    ],
)
def test_where_the_picture_lies(size, picture, rect):
    assert Viewport(size, picture).rect == rect


@pytest.mark.parametrize(("bits", "red"), [(16, 0xF800), (24, 0xFF0000), (32, 0xFF0000)])
def test_the_framebuffer_is_sent_only_what_changed_at_any_depth_and_stride(tmp_path, bits, red):
    memory, picture, card = Memory(tmp_path, 1290, 710, bits), canvas(), Rect(10, 20, 55, 73)
    with memory.open() as display:
        display.show(picture, [])
        assert (memory.pixel(4, 5), memory.pixel(5, 5) > 0) == (0, True)
        memory.wipe()
        picture.fill(RED, card)
        display.show(picture, [card])
        assert memory.pixel(25, 45) == memory.pixel(134, 190) == red
        written = memory.stride * 710 - memory.path.read_bytes().count(UNTOUCHED)
        assert written == 4 * 55 * 73 * bits // 8


@given(PICTURES, st.sampled_from([(480, 320), (800, 480), (720, 1280)]), st.data())
def test_parts_join_as_the_whole_does_and_touch_follows(tmp_path_factory, settings, size, data):
    memory = Memory(tmp_path_factory.mktemp("fb"), *size, **asdict(settings))
    picture = SPECKLED.copy()
    spot = Rect(data.draw(st.integers(0, 620)), data.draw(st.integers(0, 330)), 20, 20)
    with memory.open() as display:
        display.show(picture, [])
        picture.fill(RED, spot)
        display.show(picture, [spot])
        by_parts = memory.path.read_bytes()
        display.adjust(settings)
        display.show(picture, [])
        assert memory.path.read_bytes() == by_parts
        x, y = display.viewport.to_screen(spot.center)
        assert memory.pixel(int(x * size[0]), int(y * size[1])) & 0xF0FFFF == 0xF00000
        assert display.viewport.to_picture((x, y)) == spot.center
    memory.path.unlink()


SPECKLED = speckled()


def test_a_running_display_turns_clockwise_and_clears_what_it_leaves(tmp_path):
    memory, picture = Memory(tmp_path, 640, 640), canvas()
    picture.set_at((0, 0), RED)
    with memory.open() as display:
        display.show(picture, [])
        assert memory.pixel(0, 145) == 0xFF0000
        display.adjust(Picture(rotation=90))
        display.show(picture, [])
        assert (memory.pixel(0, 145), memory.pixel(494, 0)) == (0, 0xFF0000)


def test_on_a_small_panel_no_thin_line_is_lost(tmp_path):
    memory, picture = Memory(tmp_path, 320, 240, 16), canvas(BLACK)
    for x in 100, 201:
        picture.fill(WHITE, (x, 0, 1, 350))
    with memory.open() as display:
        display.show(picture, [])
        assert [x for x in range(320) if memory.pixel(x, 100)] == [50, 100]


def test_a_screen_smaller_than_its_tiles_is_no_error(tmp_path):
    memory = Memory(tmp_path, 8, 8)
    with memory.open() as display:
        display.show(canvas(), [])
        assert memory.pixel(4, 4)


def kernel_answers(red=0, blue=16, alpha=8, stride=2816):
    """Of a 640x350 framebuffer that is panned down a row, laid out as in linux/fb.h."""
    sizes = struct.pack("8I", 640, 350, 640, 700, 0, 1, 32, 0)
    colours = struct.pack("12I", red, 8, 0, 8, 8, 0, blue, 8, 0, 24, alpha, 0)
    long = struct.calcsize("L")
    return (sizes + colours).ljust(160, b"\0"), bytes(40 + long) + struct.pack("I76x", stride)


def test_the_kernels_description_is_read():
    masks = 0xFF, 0xFF00, 0xFF0000, 0xFF000000
    assert layout_from(*kernel_answers()) == Layout(640, 350, 32, 2816, masks, 2816)


def test_red_and_blue_may_be_swapped_and_alpha_is_opaque(tmp_path, monkeypatch):
    answers = dict(zip((0x4600, 0x4602), kernel_answers(), strict=True))
    monkeypatch.setattr(framebuffer.fcntl, "ioctl", lambda file, request, _: answers[request])
    memory = Memory(tmp_path, 640, 351, padding=256)
    memory.settings = DisplaySettings(device=str(memory.path))
    with memory.open() as display:
        display.show(canvas(RED), [])
        assert memory.pixel(639, 350) == 0xFF0000FF
        assert memory.pixel(0, 0) == 0x77777777


def test_a_framebuffer_that_is_replaced_is_noticed(tmp_path):
    memory = Memory(tmp_path, 640, 350)
    with memory.open() as display:
        display.poll()
        memory.path.unlink()
        memory.wipe()
        with pytest.raises(DisplayError):
            display.poll()


@pytest.mark.parametrize(
    ("layout", "cause"),
    [
        (None, "no framebuffer"),
        ((640, 350, 32, 640), "stride"),
        ((640, 999, 32, 2560), "at least 2557440 bytes"),
    ],
)
def test_an_unusable_framebuffer_says_why(tmp_path, layout, cause):
    path = Memory(tmp_path, 640, 350).path
    with pytest.raises(DisplayError, match=cause):
        Framebuffer(DisplaySettings(device=str(path), layout=layout), pytest.fail)


def test_the_console_is_put_into_graphics_mode_and_back(monkeypatch):
    modes, (board, terminal) = [], os.openpty()
    with monkeypatch.context() as patch:
        patch.setattr(os, "open", lambda *_: terminal)
        patch.setattr(fcntl, "ioctl", lambda _, request, mode: modes.append((request, mode)))
        console.Console().close()
    os.close(board)
    assert modes == [(0x4B3A, 1), (0x4B3A, 0)]


@pytest.mark.parametrize(
    ("environment", "expected"),
    [
        ({}, ["framebuffer", "kms"]),
        ({"WAYLAND_DISPLAY": "wayland-0"}, ["window"]),
        ({"SDL_VIDEODRIVER": "KMSDRM"}, ["kms"]),
    ],
)
def test_the_back_end_is_chosen_by_the_surroundings(monkeypatch, environment, expected):
    monkeypatch.setattr(os, "environ", environment)
    assert backends(DisplaySettings()) == expected


def test_an_spi_screen_that_udev_has_not_named_is_not_described_as_there():
    with pytest.raises(DisplayError, match="/dev/spi-screen: No such file"):
        describe("spi", DisplaySettings())

"""The SPI screen, against a model of its chip's three drawing commands."""

import struct

import pygame
import pytest

from hw.displays.base import DisplayError
from hw.displays.spi import DATA_PIN, SIZE, SpiScreen
from hw.settings import Picture


class Chip:
    """It is the bus and the pins."""

    def __init__(self):
        self.levels, self.commands, self.broken = {}, {}, False
        self.glass = pygame.Surface(SIZE, depth=16)

    def light(self, levels):
        self.levels |= levels

    def write(self, data):
        if self.broken:
            raise OSError
        assert len(data) <= 4096
        if not self.levels[DATA_PIN]:
            (self.command,) = struct.unpack(">H", data)
            self.commands[self.command] = b""
            return
        self.commands[self.command] += data
        if self.command == 0x2C:
            self._draw(self.commands[0x2C])

    def _draw(self, pixels):
        (left, right), (top, bottom) = (
            struct.unpack(">2H", self.commands[each][1::2]) for each in (0x2A, 0x2B)
        )
        width = right - left + 1
        if len(pixels) == 2 * width * (bottom - top + 1):
            for at, (value,) in enumerate(struct.iter_unpack(">H", pixels)):
                self.glass.set_at(
                    (left + at % width, top + at // width), self.glass.unmap_rgb(value)
                )


def test_it_is_woken_shows_the_picture_and_sends_only_what_changed():
    chip, picture = Chip(), pygame.Surface((640, 350))
    screen = SpiScreen(Picture(), chip, chip)
    assert {0x11: b"", 0x29: b"", 0x3A: b"\0\x55"}.items() <= chip.commands.items()
    picture.fill("blue")
    screen.show(picture, [])
    screen.show(picture, [picture.fill("red", (576, 300, 64, 50))])
    assert len(chip.commands[0x2C]) <= 2 * 48 * 38
    seen = [chip.glass.get_at(at) for at in ((240, 5), (240, 160), (470, 280))]
    assert [[channel > 200 for channel in each[:3]] for each in seen] == [
        [0, 0, 0], [0, 0, 1], [1, 0, 0]
    ]  # fmt: skip
    chip.broken = True
    screen.show(picture, [picture.get_rect()])
    with pytest.raises(DisplayError):
        screen.poll()

"""The logo on black, which an image shows while it starts, and its icon for Raspberry Pi Imager."""

from pathlib import Path

import pygame

from kiosk.ui.ega.palette import BLACK, blank
from tools.art import cards
from tools.art.logo import logo

_IMAGES = Path(__file__).parents[2] / "images"
FOR_LINUX, FOR_GRUB = _IMAGES / "common/root/usr/local/share/splash.bmp", _IMAGES / "pc/splash.png"


def save() -> None:
    name = logo()
    strip = blank((-(-name.width // 4) * 4, name.height), BLACK)
    strip.blit(name)
    strip.set_colorkey(None)
    pygame.image.save(strip, FOR_LINUX)
    screen = pygame.Surface((640, 400), depth=24)  # GRUB stretches it
    screen.blit(strip, strip.get_rect(center=screen.get_rect().center))
    pygame.image.save(screen, FOR_GRUB)
    pygame.image.save(cards.pictures()["card/KH"].subsurface(0, 0, 40, 40), _IMAGES / "icon.png")

"""The logo on black, which an image shows while it starts, and the icons for other programs."""

import gzip
from pathlib import Path

import pygame

from kiosk.ui.ega.palette import BLACK, blank
from tools.art import backs, cards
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
    band = screen.subsurface(strip.get_rect(center=screen.get_rect().center).move_to(x=0, w=640))
    for scale in 1, 2, 3:  # U-Boot can only copy rows of pixels
        pixels = pygame.image.tobytes(pygame.transform.scale_by(band, scale), "BGRA")
        (_IMAGES / f"pi/splash-{scale}.gz").write_bytes(gzip.compress(pixels, mtime=0))
    pygame.image.save(cards.pictures()["card/KH"].subsurface(0, 0, 40, 40), _IMAGES / "icon.png")
    _launcher_icon()


def _launcher_icon() -> None:
    """Save the king of hearts, lying on a card's back, at three times their size."""
    pair = blank((85, 85))
    pair.blits([(backs.pictures()["back/0"], (2, 2)), (cards.pictures()["card/KH"], (28, 10))])
    icon = pygame.Surface((256, 256), pygame.SRCALPHA)
    icon.blit(pygame.transform.scale_by(pair, 3))
    pygame.image.save(icon, _IMAGES.parent / "kiosk/commands/launcher_files/solitaire-cabinet.png")

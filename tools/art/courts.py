"""The court cards and the ace of spades, each a grid of ink letters in portraits/."""

from pathlib import Path

import pygame

from tools.art.paint import stamp

_PORTRAITS = Path(__file__).with_name("portraits")


def portrait(card: str) -> pygame.Surface:
    return stamp((_PORTRAITS / f"{card}.txt").read_text(encoding="ascii"))

"""Draws docs/pictures/gpio.png, from the [[gpio]] that docs/building.md gives.

python -m tools.generate.wiring
"""

import re
import tomllib
from pathlib import Path

import pygame
from pygame import Rect

from kiosk.ui.ega import panels, text
from kiosk.ui.ega.palette import BLACK, DARK, GOLD, GREEN, MAROON, NAVY, RED, WHITE, YELLOW, blank

DOCS = Path(__file__).parents[2] / "docs"

# A Raspberry Pi's header, from its pin 1, row by row. A number is a GPIO's.
_HEADER = """
3.3V 5V  2 5V  3 GND  4 14  GND 15  17 18  27 GND  22 23  3.3V 24  10 GND
9 25  11 8  GND 7  0 1  5 GND  6 12  13 GND  19 16  26 20  GND 21
"""
_SIZE, _PITCH, _TOP = (480, 420), 17, 28
_WARNING = "3.3 V only. Never let 5 V or 12 V reach a GPIO pin."


def _uses() -> dict[str, tuple[str, int]]:
    block = re.search(r"```toml\n(\[\[gpio\]\].*?)```", (DOCS / "building.md").read_text(), re.S)
    assert block
    (gpio,) = tomllib.loads(block[1])["gpio"]
    uses = {"GND": ("ground", BLACK), "5V": ("5 V: keep away", RED)}
    uses |= {str(pin): (f"{role} switch", GREEN) for role, pin in gpio["pins"].items()}
    return uses | {str(pin): (f"{name} driver", GOLD) for name, pin in gpio["lamp_pins"].items()}


def picture() -> pygame.Surface:
    sheet, uses, middle = blank(_SIZE, WHITE), _uses(), _SIZE[0] // 2
    foot = Rect(0, _SIZE[1] - 36, _SIZE[0], 36)
    sprites = [
        text.label(
            "The header from above, with the card slot at the top", foot.move_to(y=-4), BLACK
        ),
        panels.block(Rect(middle - 22, _TOP - 2, 44, 20 * _PITCH + 2), DARK),
        panels.block(foot, MAROON),
        text.label(_WARNING, foot, YELLOW),
    ]
    for place, name in enumerate(_HEADER.split()):
        side, y = place % 2 * 2 - 1, _TOP + place // 2 * _PITCH
        align: text.Align = "midleft" if side > 0 else "midright"
        words, colour = uses.get(name, ("", WHITE))

        def box(out: int, width: int, side: int = side, y: int = y) -> Rect:
            return Rect(0, y, width, _PITCH - 2).move_to(centerx=middle + side * out)

        sprites.append(panels.block(box(10, 15), colour))
        sprites.append(
            text.label(f"GPIO {name}" if name.isdigit() else name, box(58, 60), NAVY, align)
        )
        sprites.append(text.label(words, box(164, 140), RED if colour == RED else BLACK, align))
    sheet.fblits(sprites)
    return pygame.transform.scale_by(sheet, 2)


if __name__ == "__main__":
    pygame.image.save(picture(), DOCS / "pictures/gpio.png")

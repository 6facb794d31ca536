"""The lamp that says whether the game can still be won."""

import pygame

from kiosk.ui.ega.palette import BLACK, GREEN, RED, WHITE, YELLOW, blank
from tools.art.paint import stamp

_TICK = ".......# ......## #....##. ##..##.. .####... ..##.... ..#....."
_CROSS = "##....## .##..##. ..####.. ...##... ..####.. .##..##. ##....##"
_QUERY = ".####. ##..## ....## ...##. ..##.. ...... ..##.. ..##.."


def _lamp(colour: int, sign: str, ink: int) -> pygame.Surface:
    lamp = blank((16, 16))
    pygame.draw.circle(lamp, WHITE, (8, 8), 8)
    pygame.draw.circle(lamp, colour, (8, 8), 7)
    mark = stamp(sign, {"#": ink})
    lamp.blit(mark, mark.get_rect(center=(8, 8)))
    return lamp


def pictures() -> dict[str, pygame.Surface]:
    return {
        "lamp/winnable": _lamp(GREEN, _TICK, WHITE),
        "lamp/unwinnable": _lamp(RED, _CROSS, WHITE),
        "lamp/unknown": _lamp(YELLOW, _QUERY, BLACK),
    }

"""The pictures on the backs of the cards."""

import pygame

from kiosk.ega.palette import BLACK, blank
from tools.art.paint import blank_card
from tools.art.scenes import shade


def pictures() -> dict[str, pygame.Surface]:
    backs = {}
    for number, inks in enumerate(("nb", "pro", "nbs", "knp", "kn", "sw", "nf", "sb", "si")):
        scene = blank((49, 67), BLACK)
        shade(scene, inks, lambda x, y: y / 67)
        backs[f"back/{number}"] = card = blank_card()
        card.blit(scene, (3, 3))
    return backs

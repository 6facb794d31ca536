"""The picture: its colours, and what is drawn again."""

import base64
import io
import json
from itertools import islice
from random import Random

import pygame
from pygame import Rect

from engine.cards import PACK
from kiosk.ui.ega import sheet
from kiosk.ui.ega.canvas import Canvas
from kiosk.ui.ega.palette import PALETTE
from kiosk.ui.measures import CARD_SIZE, INDEX_HEIGHT
from tools.art.sheet import sheets
from tools.art.title import backdrops
from tools.harness.monkey import antics


def test_a_screenshot_is_indexed_and_in_sixteen_ega_colours(cabinet):
    png = base64.b64decode(cabinet.ask({"ask": "screenshot"})["png"])
    image = pygame.image.load(io.BytesIO(png))
    assert (image.size, image.get_bitsize()) == ((640, 350), 8)
    assert max(image.get_buffer().raw) < 16
    assert len({tuple(colour) for colour in PALETTE}) == 16
    assert {level for colour in image.get_palette() for level in colour[:3]} == {0, 85, 170, 255}


def test_the_sheet_is_what_the_art_program_draws():
    for name, (image, index) in sheets().items():
        assert index == json.loads((sheet.FOLDER / f"{name}.json").read_text())
        saved = pygame.image.load(sheet.FOLDER / f"{name}.png")
        assert image.get_buffer().raw == saved.get_buffer().raw
    for name, drawn in backdrops().items():
        assert drawn.get_buffer().raw == sheet.backdrop(name).get_buffer().raw


def test_every_card_and_back_differs_even_in_the_strip_that_an_overlapped_card_shows():
    def pixels(name, height):
        return pygame.image.tobytes(sheet.picture(name).subsurface(0, 0, 30, height), "P")

    assert len({pixels(f"card/{card}", INDEX_HEIGHT) for card in PACK}) == 52
    assert len({pixels(f"back/{number}", CARD_SIZE[1]) for number in range(9)}) == 9


def test_an_idle_table_draws_nothing_but_its_clock(cabinet):
    cabinet.start("klondike")
    cabinet.pass_time(0.25)
    assert cabinet.app.due == cabinet.time + 0.75
    assert cabinet.pass_time(0.25) == []
    (drawn,) = cabinet.pass_time(0.5)
    assert Rect(590, 324, 50, 26).contains(drawn)


def test_drawing_only_what_changed_gives_the_same_pixels_as_drawing_it_all(cabinet):
    cabinet.start("klondike")
    shown = cabinet.picture().copy()
    for event in islice(
        antics(cabinet.app.navigator, Random(2), ["undo"], avoid=["hint", "show"]), 1500
    ):
        cabinet.app.handle(event)
        for rect in cabinet.pass_time(0.03):
            shown.blit(cabinet.canvas.surface, rect, rect)
        whole = Canvas()
        whole.show(cabinet.app.sprites())
        assert shown.get_buffer().raw == whole.surface.get_buffer().raw

"""The picture: its colours, what is drawn again, and whether every card can be read and hit."""

import base64
import io
import json
from itertools import islice
from random import Random

import pygame
import pytest
from pygame import Rect

from engine.cards import PACK
from engine.games import GAMES
from kiosk.ega import sheet
from kiosk.ega.canvas import Canvas
from kiosk.ega.palette import CARD_SIZE, INDEX_HEIGHT, PALETTE
from kiosk.screens.base import STAGE
from tests.test_rules import wander
from tests.test_table import arranged
from tools.art.sheet import draw
from tools.monkey import antics

RUN = "KS QH JS TH 9S 8H 7S 6H 5S 4H 3S 2H AS"
SPADES = "KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S AS"


def test_a_screenshot_is_indexed_and_in_sixteen_ega_colours(cabinet):
    png = base64.b64decode(cabinet.ask({"ask": "screenshot"})["png"])
    image = pygame.image.load(io.BytesIO(png))
    assert (image.size, image.get_bitsize()) == ((640, 350), 8)
    assert max(image.get_buffer().raw) < 16
    assert len({tuple(colour) for colour in PALETTE}) == 16
    assert {level for colour in image.get_palette() for level in colour[:3]} == {0, 85, 170, 255}


def test_the_sheet_is_what_the_art_program_draws():
    image, index = draw()
    assert index == json.loads(sheet.INDEX.read_text())
    assert image.get_buffer().raw == pygame.image.load(sheet.SHEET).get_buffer().raw


def test_every_card_and_back_differs_even_in_the_strip_that_an_overlapped_card_shows():
    def pixels(name, height):
        return pygame.image.tobytes(sheet.picture(name).subsurface(0, 0, 30, height), "P")

    assert len({pixels(f"card/{card}", INDEX_HEIGHT) for card in PACK}) == 52
    assert len({pixels(f"back/{number}", CARD_SIZE[1]) for number in range(9)}) == 9


def test_an_idle_table_draws_nothing_but_its_clock(cabinet):
    cabinet.start("klondike")
    cabinet.draw()
    assert cabinet.app.due == cabinet.time + 1
    assert cabinet.pass_time(0.5) == []
    (drawn,) = cabinet.pass_time(0.5)
    assert Rect(590, 324, 50, 26).contains(drawn)


def test_drawing_only_what_changed_gives_the_same_pixels_as_drawing_it_all(cabinet):
    cabinet.start("klondike")
    shown = cabinet.picture().copy()
    for event in islice(antics(cabinet.app, Random(2), ["undo"], avoid=["hint", "show"]), 1500):
        cabinet.app.handle(event)
        for rect in cabinet.pass_time(0.03):
            shown.blit(cabinet.canvas.surface, rect, rect)
        whole = Canvas()
        whole.show(cabinet.app.sprites())
        assert shown.get_buffer().raw == whole.surface.get_buffer().raw


def assert_all_in_view_and_reach(cabinet):
    table = cabinet.app.screen
    assert all(STAGE.contains(card.rect) for card in table.scene.cards)
    for target in table.targets():
        assert table.target_at(target.rect.center).id == target.id


@pytest.mark.parametrize("left_handed", [False, True])
@pytest.mark.parametrize(
    ("game", "rest", "column", "cards"),
    [
        ("klondike", "stock", "t7", f"2c 3c 4c 5c 6c 7c {RUN}"),
        ("towers", "f1", "t5", f"2D 3D 4D 5D {SPADES}"),
    ],
)
def test_every_index_shows_in_the_longest_column(cabinet, left_handed, game, rest, column, cards):
    cabinet.app.change_settings(left_handed=left_handed)
    arranged(cabinet, game, rest, **{column: cards})
    cabinet.point((0, 349))
    assert_all_in_view_and_reach(cabinet)
    shown = [card for card in cabinet.app.screen.scene.piles[column] if card.face_up]
    assert len(shown) == sum(card.isupper() for card in cards.split())
    index = Rect(2, 2, 28, INDEX_HEIGHT - 2)
    for card in shown:
        seen = cabinet.picture().subsurface(index.move(card.at))
        drawn = sheet.picture(f"card/{card.card}").subsurface(index)
        assert pygame.image.tobytes(seen, "P") == pygame.image.tobytes(drawn, "P")


@pytest.mark.parametrize("left_handed", [False, True])
@pytest.mark.parametrize("kind", GAMES, ids=lambda kind: kind.name)
def test_every_pile_that_a_move_needs_is_a_target_even_after_cheats(cabinet, kind, left_handed):
    cabinet.app.change_settings(left_handed=left_handed)
    for play in islice(wander(kind(), 7, 7, 200, cheats=0.25), 0, None, 8):
        cabinet.start(**play.record())
        table = cabinet.app.screen
        names = {target.id for target in table.targets()}
        for move in play.legal:
            lifted = [f"{move.source}:{move.size}"] if move.size > 1 else []
            assert names >= {*move.piles, *lifted, *["redeal"] * (move.verb == "redeal")}
        assert_all_in_view_and_reach(cabinet)
        table.toggle_cheat()
        assert_all_in_view_and_reach(cabinet)

"""Whether every card can be read and hit."""

from itertools import islice

import pygame
import pytest
from pygame import Rect

from engine.games import GAMES
from kiosk.ui.ega import sheet
from kiosk.ui.measures import INDEX_HEIGHT, STAGE
from tests.helpers.playing import arranged
from tests.helpers.records import wander

RUN = "KS QH JS TH 9S 8H 7S 6H 5S 4H 3S 2H AS"
SPADES = "KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S AS"


def assert_all_in_view_and_reach(cabinet):
    table = cabinet.top
    assert all(STAGE.contains(card.rect) for card in table.view.scene.cards)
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
    cabinet.model.setup.change(left_handed=left_handed)
    arranged(cabinet, game, rest, **{column: cards})
    cabinet.point((0, 349))
    assert_all_in_view_and_reach(cabinet)
    shown = [card for card in cabinet.top.view.scene.piles[column] if card.face_up]
    assert len(shown) == sum(card.isupper() for card in cards.split())
    index = Rect(2, 2, 28, INDEX_HEIGHT - 2)
    for card in shown:
        seen = cabinet.picture().subsurface(index.move(card.at))
        drawn = sheet.picture(f"card/{card.card}").subsurface(index)
        assert pygame.image.tobytes(seen, "P") == pygame.image.tobytes(drawn, "P")


@pytest.mark.parametrize("left_handed", [False, True])
@pytest.mark.parametrize("kind", GAMES, ids=lambda kind: kind.name)
def test_every_pile_that_a_move_needs_is_a_target_even_after_cheats(cabinet, kind, left_handed):
    cabinet.model.setup.change(left_handed=left_handed)
    for play in islice(wander(kind(), 7, 7, 200, cheats=0.25), 0, None, 8):
        cabinet.start(**play.record())
        table = cabinet.top
        names = {target.id for target in table.targets()}
        for move in play.legal:
            lifted = [f"{move.source}:{move.size}"] if move.size > 1 else []
            assert names >= {*move.piles, *lifted, *["redeal"] * (move.verb == "redeal")}
        assert_all_in_view_and_reach(cabinet)
        assert table.push("cheat")
        assert_all_in_view_and_reach(cabinet)

"""Whether every card can be read and hit."""

from itertools import islice, pairwise

import pygame
import pytest
from pygame import Rect

from kiosk.screens.table.scene import grip_of
from kiosk.ui.ega import sheet
from kiosk.ui.measures import INDEX_HEIGHT, STAGE
from tests.helpers.playing import arranged
from tests.helpers.records import GAMES, wander
from tests.helpers.sprites import where_drawn

RUN = "KS QH JS TH 9S 8H 7S 6H 5S 4H 3S 2H AS"
SPADES = "KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S AS"


def assert_all_in_view_and_reach(cabinet):
    table = cabinet.top
    assert all(STAGE.contains(card.rect) for card in table.view.scene.cards)
    assert_all_in_reach(table)


def assert_all_in_reach(table):
    for target in table.targets():
        assert min(target.rect.size) > 0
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


def test_a_card_that_is_picked_from_a_crowded_pile_leaves_every_target_a_size(cabinet):
    cheats = "t12 t3", "t11 t6 3", "t9 t3 2", "t3 t7 7", "t9 t6"
    cabinet.start("scrooge", 952273003, [f"cheat {move}" for move in cheats])
    cabinet.click("cheat")
    for name in [name for name in cabinet.targets if name.startswith("t6")]:
        cabinet.click(name)
        assert cabinet.top.hand.picked
        assert_all_in_reach(cabinet.top)
        cabinet.click("cheat", "cheat")


@pytest.mark.parametrize("large", [False, True])
@pytest.mark.parametrize("kind", GAMES, ids=lambda kind: kind.name)
def test_every_target_has_a_size_and_a_middle_with_any_card_picked_up(cabinet, kind, large):
    cabinet.model.setup.change(large=large, movement=False)
    for play in islice(wander(kind(), 3, 3, 120, cheats=0.5), 0, None, 30):
        cabinet.start(**play.record())
        table = cabinet.top
        table.push("cheat")
        for grip in [grip_of(target.id) for target in table.view.targets]:
            if play.position.piles.get(grip.pile):
                table.hand.chosen = [grip]
                table.view.catch_up()
                assert_all_in_reach(table)


def test_a_pile_with_no_room_is_spread_while_it_is_pointed_at(cabinet):
    cabinet.start("scrooge", 1, ["cheat t1 t8 4", "cheat t2 t8 3", "cheat t3 t4"])

    def unreadable():
        ys = [max(where_drawn(cabinet, card), default=(0, 0))[1] for card in cabinet.piles["t8"]]
        return sum(lower - upper < INDEX_HEIGHT for upper, lower in pairwise(ys))

    cabinet.point("t12")
    assert unreadable()
    cabinet.point("t8")
    assert not unreadable()


@pytest.mark.parametrize("left_handed", [False, True])
def test_the_piles_lie_where_players_know_them(cabinet, left_handed):
    cabinet.model.setup.change(left_handed=left_handed)

    def places(game):
        cabinet.start(game)
        spots = cabinet.top.view.layout.spots.items()
        return {
            pile: s.rect.move_to(right=640 - s.x) if left_handed else s.rect for pile, s in spots
        }

    at = places("klondike")
    assert at["stock"].x < at["waste"].x < 260 < at["f1"].x
    assert at["stock"].y == at["f4"].y < at["f4"].bottom < at["t1"].y
    at = places("astra")
    assert at["t1"].bottom < at["stock"].y == at["waste"].y
    assert at["stock"].right < at["waste"].x < 160
    at = places("scrooge")
    assert at["f1"].y == at["f4"].y < at["t1"].y == at["t6"].y < at["t7"].y == at["t12"].y
    at = places("calculation")
    assert at["f1"].bottom == at["f4"].bottom < at["t1"].y == at["t5"].y
    at = places("kingnace")
    assert at["stock"].y == at["waste"].y > 200
    assert 460 < at["stock"].right < at["waste"].x

"""Large print on the cards."""

from itertools import pairwise

import pytest

from kiosk.ui.measures import INDEX_HEIGHT, STAGE
from tests.helpers.records import GAMES, win_of


def test_the_page_of_aids_shows_its_effect_at_once(cabinet):
    cabinet.click("start", "aids")
    before = cabinet.pixels()
    cabinet.click("large")
    assert cabinet.model.setup.settings.large
    assert cabinet.pixels() != before


@pytest.mark.parametrize("kind", GAMES, ids=lambda kind: kind.name)
def test_no_card_falls_back_to_small_print_without_a_mark_on_its_column(cabinet, kind):
    record = win_of(kind.name)
    cabinet.model.setup.change(large=True)
    for made in range(0, len(record["moves"]), 25):
        cabinet.start(**record | {"moves": record["moves"][:made]})
        scene = cabinet.app.navigator.stack[0].view.scene
        for pile in scene.piles:
            cards = scene.face_up_column(pile)
            steps = [over.at[1] - card.at[1] for card, over in pairwise(cards)]
            assert scene.is_crowded(pile) or all(step >= INDEX_HEIGHT for step in steps)
            assert not (made == 0 and kind.name == "freecell" and scene.is_crowded(pile))
            assert all(card.at[1] + INDEX_HEIGHT < STAGE.bottom for card in cards)

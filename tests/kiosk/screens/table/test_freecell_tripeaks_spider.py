"""What is particular to the tables of FreeCell, TriPeaks and Spider."""

from itertools import pairwise

import pytest

from kiosk.ui.measures import STAGE
from tests.helpers.playing import arranged
from tests.helpers.records import win_of
from tests.helpers.sprites import where_drawn

RANKS = "KQJT98765432A"


def spades(ranks):
    return " ".join(f"{rank}S" for rank in ranks)


def test_a_freecell_run_moves_in_one_gesture_or_is_told_how_many_cards_could(cabinet):
    others = {f"t{n}": card for n, card in enumerate(["KC", "KD", "KH", "KS", "QC"], 4)}
    cards = {"t1": "JD 9H 8S 7D", "t2": "TS", "c1": "QD", "c2": "QH", **others}
    cabinet.model.setup.change(safe_cards=False)
    arranged(cabinet, "freecell", "t3", **cards)
    cabinet.drag("t1:3", "t2")
    assert cabinet.moves == ["t1 t2 3"]
    arranged(cabinet, "freecell", "t3", **cards, c3="QS")
    cabinet.drag("t1:3", "t2")
    assert cabinet.moves == []
    assert "2 can move" in cabinet.app.ui.notice.words


@pytest.mark.parametrize(("game", "follows"), [("freecell", ["t1 f3"]), ("towers", [])])
def test_safe_cards_go_home_by_default_only_in_freecell(cabinet, game, follows):
    arranged(cabinet, game, "t3", t1="KD AH 9C", t3="QS")
    cabinet.drag("t1", "c1")
    assert cabinet.moves == ["t1 c1", *follows]
    cabinet.click("undo")
    assert cabinet.moves == []


def test_a_tripeaks_card_turns_up_as_it_comes_free(cabinet):
    arranged(cabinet, "tripeaks", "stock", t10="KH", t19="5C", t20="6C", t28="9D", waste="4D")

    def face_up():
        cabinet.settle()
        return bool(where_drawn(cabinet, "KH"))

    cabinet.click("t19")
    assert not face_up()
    cabinet.click("t20")
    assert face_up()


def test_a_tripeaks_tap_plays_at_once_while_cards_fly(cabinet):
    record = win_of("tripeaks")
    cabinet.begin(record)
    for move in record["moves"][:12]:
        cabinet.click(move.split()[0].replace("turn", "stock"))
        assert cabinet.state["busy"]
    assert cabinet.moves == record["moves"][:12]


@pytest.mark.parametrize("hidden", [0, 5])
def test_ten_spider_columns_of_25_cards_can_be_read(cabinet, hidden):
    cards = ["2s"] * hidden + spades((RANKS[:12] * 3)[: 25 - hidden]).split()
    arranged(cabinet, "spider", "stock", t4=" ".join(cards))
    scene = cabinet.top.view.scene
    assert all(STAGE.contains(card.rect) for card in scene.cards)
    assert not scene.squared("t4")
    assert min(low.at[1] - high.at[1] for high, low in pairwise(scene.face_up_column("t4"))) >= 8


def test_a_longer_spider_column_can_be_inspected_and_played(cabinet):
    arranged(cabinet, "spider", "stock", t1=spades(RANKS[:12] * 3), t2="4S")
    cabinet.point((0, 349))
    at_rest = len(cabinet.app.sprites())
    cabinet.point(cabinet.top.view.scene.piles["t1"][0].rect.move(4, 2).topleft)
    assert len(cabinet.app.sprites()) >= at_rest + 36
    cabinet.drag("t1:2", "t2")
    assert cabinet.moves == ["t1 t2 2"]


def test_a_finished_suit_flies_off_after_its_last_card_lands(cabinet):
    arranged(cabinet, "spider", "stock", t1=spades(RANKS[:12]), t2="5S AS")
    cabinet.click("t2")
    assert len(cabinet.piles["out"]) == 13
    places = []
    while cabinet.state["busy"]:
        places += where_drawn(cabinet, "QS")
        cabinet.pass_time(0.02)
    assert places[0][0] < 20
    assert any(100 < x < 500 for x, _ in places)

"""The keys, clicks, scores and free aid that a desktop player expects."""

import pytest

from engine.cards import PACK
from hw.inputs import codes
from hw.rig import parts
from kiosk.screens.shared.wording import card_name
from kiosk.screens.table.figure import Figure
from tests.helpers.playing import PUBLIC, arranged, scores, tallies, win
from tests.helpers.records import GAMES, win_of


def five_of_hearts(cabinet):
    """It fits its foundation and a black six, while a black four is still out."""
    arranged(cabinet, "klondike", "stock", t1="kd 5H", t2="6S", f3="AH 2H 3H 4H", t3="qc kc AS")


def test_a_click_picks_up_a_card_that_is_not_safe_at_home_and_fits_a_column(cabinet):
    five_of_hearts(cabinet)
    cabinet.click("t1")
    assert cabinet.moves == []
    cabinet.click("t2", "t3")
    assert cabinet.moves == ["t1 t2", "t3 f4"]


def test_a_double_click_sends_that_card_home(cabinet):
    five_of_hearts(cabinet)
    cabinet.mice.move(*cabinet.middle("t1"))
    for buttons in ["left"], [], ["left"], []:
        cabinet.mice.hold("mouse", buttons)
    assert cabinet.moves == ["t1 f3"]


def test_on_a_cabinet_a_right_click_on_that_card_asks_to_leave(cabinet):
    five_of_hearts(cabinet)
    cabinet.click("t1", button="right")
    assert (cabinet.screen, cabinet.moves) == ("leave", [])


@pytest.mark.parametrize(
    ("keys", "moves"),
    [
        ("12", ["t1 t2"]),
        ("11", ["t1 f3"]),
        ("1F", ["t1 f3"]),
        ("13", []),
        ("2112", ["t1 t2"]),
        ("ddu", ["turn"]),
        ("D\b", []),
        ("a", ["t1 f3", "t3 f4"]),
        ("au", []),
        ("1ff2", ["t1 f3", "f3 t2"]),
        ("9?é", []),
    ],
)
def test_keys_move_cards(cabinet, keys, moves):
    five_of_hearts(cabinet)
    cabinet.type(keys)
    assert sorted(cabinet.moves) == sorted(moves)


def test_c_parks_a_card_and_then_goes_through_the_cells(cabinet):
    arranged(cabinet, "freecell", "t8", t1="KS 5H", t2="KD 9C", t3="6S", t4="TD")
    cabinet.type("1c2ccc4")
    assert cabinet.moves == ["t1 c1", "t2 c2", "c2 t4"]


@pytest.mark.parametrize("kind", GAMES, ids=lambda kind: kind.name)
def test_no_key_upsets_any_table(cabinet, kind):
    cabinet.start(kind.name, 5)
    cabinet.type("d1d2w3s4f5c6r7890qetanz")
    assert cabinet.state["record"]["game"] == kind.name


def test_a_digit_takes_the_nth_free_card_of_a_pyramid(cabinet):
    record = win_of("pyramid")
    cabinet.begin(record)
    move = next(move for move in cabinet.session.play.legal if move.verb == "take")
    cabinet.type("".join(str(int(pile[1:]) - 21) for pile in move.piles))
    assert cabinet.moves == [str(move)]


def test_an_encoders_keys_keep_their_meaning(wired):
    wired.configure(f'[[device]]\nname = "{parts.KEYBOARD.name}"\nkind = "encoder"\n')
    encoder = wired.plug(parts.KEYBOARD)
    wired.start("klondike", 1, ["turn"])
    for code in codes.KEY_A + 2, codes.KEY_SPACE:  # D does nothing, and Space is its undo
        encoder.key(code, True)
        encoder.key(code, False)
    assert wired.moves == []


def test_what_can_move_lights_cards_and_bars_no_score(cabinet):
    record = win_of("elfer")
    cabinet.begin(record)
    cabinet.click("movable")
    assert set(record["moves"][0].split()[1:]) <= set(cabinet.state["movable"])
    cabinet.gesture(record["moves"][0])
    assert cabinet.state["movable"] == []
    cabinet.win(record)
    assert scores(cabinet, "game") == [("elfer",)]


def test_in_public_the_free_aid_comes_before_the_hint(cabinet):
    cabinet.configure(PUBLIC.format(""))
    cabinet.start("klondike", 4)
    assert "hint" not in cabinet.targets
    cabinet.key("hint")
    assert (bool(cabinet.state["movable"]), "hint" in cabinet.targets) == (True, True)
    cabinet.key("hint")
    assert cabinet.screen == "assist"


def test_the_free_aid_stays_where_the_operator_allows_no_hints(cabinet):
    cabinet.configure(PUBLIC.format("hints = false"))
    cabinet.start("klondike", 4)
    cabinet.key("hint")
    cabinet.key("hint")
    assert (cabinet.screen, bool(cabinet.state["movable"])) == ("table", True)
    cabinet.click("more")
    assert not {"hint", "show"} & cabinet.targets.keys()


@pytest.mark.parametrize(
    "name", ["klondike", "pyramid", "tripeaks", "spider", "canfield", "kingnace"]
)
def test_each_hint_has_a_reason_that_names_no_hidden_card(cabinet, name):
    cabinet.begin(win_of(name))
    assert cabinet.state["reason"] is None
    cabinet.type("hh")
    for _ in range(25):
        state = cabinet.think()
        seen = {card.card for card in cabinet.top.view.scene.cards if card.face_up}
        named = {card for card in PACK if card_name(card, cabinet.top._) in state["reason"]}
        assert named <= seen
        assert state["reason"].split(". ")[0] in cabinet.top.announcement()
        cabinet.gesture(state["hint"])
        cabinet.type("h")


@pytest.mark.parametrize(("price", "shown"), [(0, "Vegas -52"), (1, "Points 0")])
def test_vegas_is_shown_only_where_games_are_free(cabinet, price, shown):
    cabinet.configure(f'[cabinet.setup]\nscoring = "vegas"\n[coins]\nper_game = {price}\n')
    cabinet.start("klondike", 1)
    assert Figure(cabinet.session.play, cabinet.model.setup, cabinet.top._).words() == shown
    cabinet.click("menu", "setup", "games")
    offered = set()
    for _ in range(3):
        offered.add(cabinet.top.button("scoring").label)
        cabinet.click("scoring")
    assert ("Vegas" in offered) == (not price)


def test_the_move_count_is_shown_during_play(cabinet):
    cabinet.start("klondike", 1, ["turn", "turn"])
    assert cabinet.top.counter() == "Moves 2"


def test_statistics_keep_the_longest_streak_and_the_time_through_a_restart(cabinet):
    win(cabinet, seconds=60)
    win(cabinet, seconds=30)
    cabinet.start("elfer", 1, [])
    cabinet.gesture(str(cabinet.session.play.legal[0]))
    cabinet.pass_time(10)
    cabinet.click("new", "accept")
    win(cabinet, win_of("astra"), seconds=20)
    cabinet.restart()
    elfer = next(
        each
        for each in tallies(cabinet, "game", "streak", "longest_streak", "won_seconds")
        if "elfer" in each
    )
    assert elfer == ("elfer", 0, 2, 90)
    total = cabinet.model.statistics.of_all_games()
    assert (total.played, total.won, round(total.seconds)) == (4, 3, 120)


def test_a_run_that_begins_among_the_unreadable_cards_of_a_column_can_be_lifted(cabinet):
    arranged(cabinet, "yukon", "t1", t2="2C")
    move = next(
        each for each in cabinet.session.play.legal if each.target == "t2" and each.size > 45
    )
    cabinet.gesture(str(move))
    assert cabinet.moves == [str(move)]


def test_enter_presses_the_green_button_unless_the_mouse_has_been_aimed(wired):
    wired.click("start")
    over_quit = wired.middle("quit")
    wired.restart()
    keyboard = wired.plug(parts.KEYBOARD)
    wired.point(over_quit)
    keyboard.tap(codes.KEY_ENTER)
    wired.pass_time(1)
    keyboard.tap(codes.KEY_ENTER)
    assert (wired.app.running, wired.screen) == (True, "table")
    wired.click("menu")
    wired.point("games")
    wired.pass_time(1)
    keyboard.tap(codes.KEY_ENTER)
    assert wired.screen == "games"


def test_esc_cancels_setup(wired):
    keyboard, before = wired.plug(parts.KEYBOARD), wired.model.setup.settings
    wired.click("start", "setup", "speed")
    keyboard.tap(codes.KEY_ESC)
    assert (wired.screen, wired.model.setup.settings) == ("menu", before)


def test_the_stock_says_which_of_its_few_passes_this_is(cabinet):
    cabinet.start("klondike", moves=[*["turn"] * 8, "redeal"], options={"passes": 3})
    assert (
        cabinet.top.help_on(cabinet.top.target_at(cabinet.middle("stock")))[:12] == "Pass 2 of 3."
    )

"""The lamps, the lockout and the coin counter, on the rig's GPIO and on the real command."""

import os
import select
from collections import Counter
from random import Random

import pytest

from kiosk.rig.gestures import until
from tests.helpers.commands import launch_with_panel
from tests.helpers.playing import win
from tests.helpers.records import win_of

PRICES = """
[coins]
currency = "GBP"
trains = { 1 = 10, 2 = 20, 5 = 50 }
values = { coin2 = 100, coin3 = 200 }
tiers = { 50 = 1, 100 = 3 }
"""
BUTTONS = {"primary", "secondary", "undo", "hint"}


@pytest.fixture
def arcade(wired):
    wired.configure(PRICES)
    wired.wire_gpio()
    return wired


def test_start_is_lit_once_a_game_is_paid_for(arcade):
    assert arcade.lit == BUTTONS | {"coin"}
    arcade.click("start")
    assert arcade.lit == {"primary", "coin"}
    arcade.pulse("coin2")
    arcade.pass_time(0.1)
    assert arcade.lit == {"primary", "coin", "start"}
    arcade.key("start")
    assert (arcade.screen, arcade.lit) == ("table", {"primary", "secondary", "hint", "coin"})
    arcade.gesture(str(arcade.session.play.legal[0]))
    assert "undo" in arcade.lit


def test_a_button_is_lit_only_where_pressing_it_does_something(wired):
    wired.wire_gpio()
    ways = ["start"], ["start", "games"], ["start", "setup"], ["start", "play"]
    for way in (*ways, ["start", "play", "pause"], ["start", "play", "hint"]):
        for name in "undo", "hint":
            wired.model.factory_reset()
            wired.click(*way)
            before, lit = wired.settle()["screen"], wired.lit
            wired.key(name)
            assert (name in lit) == (wired.screen != before), (way, name)


def test_the_win_lamp_is_lit_for_the_celebration(wired):
    wired.wire_gpio()
    win(wired, win_of("elfer"))
    assert "win" in wired.lit
    wired.pass_time(6)
    assert wired.lit & {"win", "start"} == {"start"}


@pytest.mark.parametrize(
    ("text", "faulty"),
    [("", False), (PRICES + 'free_hours = ["0:00-24:00"]', False), ("[coins]\nper_game = x", True)],
    ids=["free", "free hours", "out of order"],
)
def test_the_lockout_refuses_coins_that_would_buy_nothing(wired, text, faulty):
    wired.configure(text, faulty)
    wired.wire_gpio()
    assert "coin" not in wired.lit


def test_a_stuck_switch_shuts_the_lockout(arcade):
    arcade.close_switches("coin2")
    arcade.pass_time(5)
    assert "coin" not in arcade.lit


def test_the_lamp_test_works_each_output_and_counts_its_steps_apart(arcade):
    arcade.key("service")
    arcade.click("switches", "lamps")
    assert arcade.lit == BUTTONS | {"start", "coin", "win"}
    arcade.click("all", "win", "meter")
    assert arcade.lit == {"win", "meter"}
    assert arcade.export()["audits"]["lifetime"] == {"counter_tests": 1}


def test_an_evening_of_mixed_coins_balances_to_the_penny(arcade):
    dice, box, steps = Random(16), Counter(), 0
    coins = {10: ["coin"], 20: ["coin"] * 2, 50: ["coin"] * 5, 100: ["coin2"], 200: ["coin3"]}
    credits = paid = games = 0  # worked out here: 50p a credit, and one more for each whole pound
    for _ in range(300):
        box[value := dice.choice([*coins])] += 1
        arcade.pulse(*coins[value])
        for _ in range(dice.randint(5, 9)):
            arcade.pass_time(0.1)
        paid += value
        if dice.random() < 0.3 and credits + paid // 50 > games:
            until(lambda: arcade.model.saved)
            arcade.draw()
            arcade.model.dealer.start(arcade.model.selection.shuffled(), confirmed=True)
            credits, paid, games = credits + paid // 50 + paid // 100, paid % 50, games + 1
        if dice.random() < 0.03:
            for _ in range(2):
                arcade.pass_time(0.1)
            steps += arcade.counter_steps
            arcade.restart()
            arcade.wire_gpio()
    export = arcade.export()
    meters = export["audits"]["lifetime"]
    assert meters["money"] == sum(box.elements())
    assert {value: meters[f"coins/{value}"] for value in coins} == box
    assert meters["coins"] == steps + arcade.counter_steps == 300
    assert export["credits"] == credits + paid // 50 + paid // 100 - games
    assert (meters["plays"], "pulses_expired" in meters) == (games, False)


def test_the_real_command_lights_a_panel_and_leaves_it_dark(launch, tmp_path):
    panel, port = os.openpty()
    config = tmp_path / "cabinet.toml"
    config.write_text(f'{PRICES}[[panel]]\nport = "{os.ttyname(port)}"\nlamps = true\n')
    cabinet, said = launch_with_panel(launch, config, panel, port), bytearray()

    def hears(words):
        while select.select([panel], [], [], 0)[0]:
            said.extend(os.read(panel, 4096))
        return words in said

    os.write(panel, b"HELD coin2\nHELD\n")
    until(lambda: hears(b"meter\n") and hears(b"LIT start"))
    assert cabinet.state["credits"] == 3
    cabinet.process.terminate()
    assert cabinet.process.wait(60) == 0
    until(lambda: hears(b"") and said.endswith(b"LIT\n"))

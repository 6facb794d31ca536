"""Money, scores, idling and saving, on the model with no screen."""

import re
import subprocess
import sys
from math import inf
from pathlib import Path

from engine.games import game_named
from kiosk.model.events import CoinTaken, CreditsAdded, GameEnded, LeftWithScore
from kiosk.model.machine.modes import Mode, ModeEntered
from kiosk.model.play.outcomes import NeedsConfirmation, NeedsCredits, Started
from kiosk.model.scores.tables import Ranking
from tests.helpers.model import deal_of, paid
from tests.helpers.records import win_of

ELFER, PYRAMID = win_of("elfer"), win_of("pyramid")


def test_the_architecture_pages_example_plays_a_paid_game_without_pygame(tmp_path):
    page = (Path(__file__).parents[3] / "docs/architecture.md").read_text()
    (example,) = re.findall(r"```python\n(.*?)```", page, re.S)
    check = "import sys; assert not {'pygame', 'gettext'} & sys.modules.keys()"
    subprocess.run([sys.executable, "-c", example + check], cwd=tmp_path, check=True)


def test_a_game_needs_its_price_and_takes_it(machine):
    cabinet = machine.restart(paid(per_game=2))
    machine.insert()
    assert cabinet.dealer.start(deal_of(ELFER)) == NeedsCredits(2)
    assert (cabinet.open_games.current, cabinet.modes.current) == (None, Mode.TITLE)
    machine.insert(2)
    assert isinstance(cabinet.dealer.start(deal_of(ELFER)), Started)
    machine.pass_time(0)
    assert (cabinet.credits.balance, cabinet.modes.current) == (1, Mode.GAME)


def test_a_credit_is_announced_only_after_its_coin_and_survives_a_restart(machine):
    cabinet = machine.restart(paid(pulses=2))
    for _ in range(3):
        cabinet.insert_coin()
    assert (machine.heard, cabinet.credits.can_afford(1)) == ([CoinTaken()], False)
    machine.pass_time(0)
    assert machine.heard == [CoinTaken(), CreditsAdded(1)]
    machine.restart()
    machine.insert()
    assert machine.cabinet.credits.balance == 2


def test_a_paid_game_is_given_up_only_when_that_is_confirmed(machine):
    cabinet = machine.restart(paid())
    machine.insert(2)
    first = cabinet.dealer.start(deal_of(ELFER)).session
    assert cabinet.dealer.start(deal_of(ELFER)) == NeedsConfirmation("elfer", 1)
    assert (cabinet.open_games.current, cabinet.audits.record.credits) == (first, 1)
    assert cabinet.dealer.start(deal_of(ELFER), confirmed=True).session is not first
    assert cabinet.audits.record.credits == 0


def test_paid_time_runs_only_in_the_game_and_more_can_be_bought(machine):
    cabinet = machine.restart(paid(minutes=1))
    machine.insert()
    session = cabinet.dealer.start(deal_of(ELFER)).session
    machine.pass_time(40)
    cabinet.modes.enter(Mode.MENU)
    machine.pass_time(1000)
    cabinet.dealer.resume()
    assert session.seconds_left == 20
    machine.pass_time(20)
    assert (session.time_is_up, cabinet.dealer.buy_time()) == (True, NeedsCredits(1))
    machine.insert()
    assert (cabinet.dealer.buy_time(), session.seconds_left) == (Started(session), 60)


def test_a_win_is_counted_ranked_and_announced_once(machine):
    cabinet = machine.cabinet
    session = cabinet.dealer.start(deal_of(ELFER)).session
    machine.pass_time(30)
    machine.play(ELFER)
    session.undo()
    machine.play(ELFER)
    cabinet.dealer.leave()
    cabinet.signing.sign("Eve")
    assert machine.events(GameEnded) == [GameEnded(session.game, True, True, 30)]
    cabinet, elfer = machine.restart(), game_named("elfer")
    assert [(row.name, row.seconds) for row in cabinet.scores.table(Ranking(elfer))] == [
        ("Eve", 30)
    ]
    assert (cabinet.statistics.of(elfer).won, cabinet.audits.record.lifetime["wins"]) == (1, 1)


def test_leaving_pyramid_with_points_is_news(machine):
    machine.cabinet.dealer.start(deal_of(PYRAMID))
    machine.play(PYRAMID, moves=1)
    machine.cabinet.dealer.leave()
    assert machine.heard[-2:] == [LeftWithScore(), ModeEntered(Mode.MENU)]


def test_the_next_start_has_the_same_moves_clock_and_redo(machine):
    session = machine.cabinet.dealer.start(deal_of(ELFER)).session
    machine.play(ELFER, moves=3)
    machine.pass_time(42)
    session.undo()
    again = machine.restart().dealer.resume().session
    assert (again.play.moves, again.play.undone) == (session.play.moves, session.play.undone)
    assert (len(again.play.moves), again.seconds) == (2, 42)


def test_a_public_cabinet_falls_idle_forgets_its_player_drops_the_game_and_goes_dark(machine):
    cabinet = machine.restart(paid(0, public=True, keep_game=100, dark_after=200))
    cabinet.setup.change(back=5)
    cabinet.dealer.start(deal_of(ELFER))
    cabinet.modes.enter(Mode.MENU)
    assert cabinet.due == 60
    machine.pass_time(60)
    assert (cabinet.modes.current, cabinet.setup.settings.back) == (Mode.ATTRACT, 0)
    assert (cabinet.selection.next_game.name, cabinet.due) == ("pyramid", 160)
    machine.pass_time(100)
    assert (cabinet.open_games.current, cabinet.modes.dark, cabinet.due) == (None, False, inf)
    machine.pass_time(100)
    assert cabinet.modes.dark
    machine.insert()
    assert (cabinet.modes.current, cabinet.modes.dark) == (Mode.MENU, False)


def test_only_the_service_mode_is_privileged_in_public(machine):
    modes = machine.restart(paid(public=True)).modes
    for mode in Mode:
        modes.enter(mode)
        assert modes.privileged == (mode is Mode.SERVICE)

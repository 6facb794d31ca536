"""The ways to play, and one that the model has never heard of."""

from msgspec.structs import replace

from engine.games import game_named
from engine.moves import TURN
from kiosk.model.play.outcomes import NeedsCredits, NeedsSearch, Started
from kiosk.model.play.ways import Aids, HandedIn, ShuffledGame
from kiosk.model.scores.tables import Ranking
from kiosk.rig.gestures import until
from tests.helpers.model import deal_of, paid
from tests.helpers.records import win_of

ASTRA = game_named("astra")


class TimedRound(ShuffledGame):
    def price(self, coins):
        return 2 * coins.per_game

    def aids(self, offered):
        return Aids()

    def progress(self, coins):
        return replace(super().progress(coins), allowance=180)


def test_a_new_way_has_its_own_price_and_time_limit(machine):
    cabinet = machine.restart(paid())
    machine.insert(2)
    cabinet.dealer.start(deal_of(win_of("elfer")))
    assert cabinet.dealer.start(TimedRound(ASTRA)) == NeedsCredits(2)
    machine.insert()
    cabinet.dealer.start(TimedRound(ASTRA)).session.make(TURN)
    machine.pass_time(100)
    cabinet = machine.restart()
    assert cabinet.dealer.return_to("elfer").session.game.name == "elfer"
    machine.pass_time(500)
    timed = cabinet.dealer.return_to("astra").session
    assert (timed.play.moves, timed.seconds_left) == ([TURN], 80)
    machine.pass_time(80)
    assert (timed.time_is_up, cabinet.open_games.waiting("elfer").seconds) == (True, 500)


def test_the_table_offers_only_what_the_way_allows(cabinet):
    cabinet.model.dealer.start(TimedRound(ASTRA))
    cabinet.click("stock")
    assert not {"undo", "hint", "show", "cheat"} & set(cabinet.targets)
    cabinet.pass_time(180)
    assert cabinet.screen == "time-up"


def test_a_game_that_is_handed_in_is_free_but_its_replay_is_not(machine):
    cabinet = machine.restart(paid())
    outcome = cabinet.dealer.start(HandedIn(deal_of(win_of("astra")).deal(None)))
    assert isinstance(outcome, Started)
    assert cabinet.dealer.start(cabinet.selection.replay(outcome.session)) == NeedsCredits(1)


def test_a_replay_of_the_deal_of_the_day_ranks_as_one_only_on_that_day(machine):
    cabinet = machine.cabinet
    cabinet.dealer.start(cabinet.selection.deal_of_the_day("elfer"))
    late = []
    for seconds in 0, 86400:
        machine.pass_time(seconds)
        cabinet = machine.restart()
        way = cabinet.selection.replay(cabinet.open_games.current)
        late.append(cabinet.dealer.start(way).session.progress.late)
    assert late == [False, True]
    assert cabinet.scores.table(Ranking(game_named("elfer"), daily=True)) == []


def test_options_with_no_list_need_a_search_which_costs_nothing(machine):
    cabinet = machine.restart(paid())
    outcome = cabinet.dealer.start(ShuffledGame(game_named("klondike", {"passes": 3}), "easy"))
    assert isinstance(outcome, NeedsSearch)
    assert until(outcome.search.poll).game.variant == {"passes": 3}
    assert cabinet.audits.record.lifetime == {}

"""Whatever is done to a cabinet, in any order, its credits balance."""

import tempfile
from pathlib import Path

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from kiosk.model.machine.modes import Mode
from kiosk.model.play.outcomes import NeedsCredits, Started
from tests.helpers.model import Machine, deal_of, paid
from tests.helpers.records import win_of

RECORDS = {game: win_of(game) for game in ("elfer", "pyramid")}


class Evening(RuleBasedStateMachine):
    """It keeps its own count of what went in and what was sold, beside the cabinet's."""

    def __init__(self):
        super().__init__()
        self._folder = tempfile.TemporaryDirectory()
        config = paid(minutes=1, pulses=2, public=True, keep_game=300)
        self.machine = Machine(Path(self._folder.name), config)
        self.price, self.pulses, self.credits, self.games = 1, 0, 0, 0

    def teardown(self):
        self.cabinet.close()
        self._folder.cleanup()

    @property
    def cabinet(self):
        return self.machine.cabinet

    @property
    def at_the_table(self):
        return self.cabinet.modes.current is Mode.GAME

    @rule(pulses=st.integers(1, 7))
    def insert_coins(self, pulses):
        coins = (self.pulses + pulses) // 2 - self.pulses // 2
        self.pulses += pulses
        self.credits += coins if self.price else 0
        self.machine.insert(pulses)

    @rule()
    def give_a_service_credit(self):
        self.credits += 1
        self.cabinet.credits.give_service_credit()

    @rule(price=st.integers(0, 3))
    def set_the_price(self, price):
        self.price = price
        self.cabinet.operator.set("coins", per_game=price)

    @rule(game=st.sampled_from([*RECORDS]), confirmed=st.booleans())
    def ask_for_a_game(self, game, confirmed):
        outcome = self.cabinet.dealer.start(deal_of(RECORDS[game]), confirmed)
        assert (outcome == NeedsCredits(self.price)) == (self.credits < self.price)
        if isinstance(outcome, Started):
            self.credits -= self.price
            self.games += 1

    @precondition(lambda self: self.at_the_table)
    @rule(moves=st.sampled_from([1, 3, 99]))
    def play(self, moves):
        self.machine.play(RECORDS[self.cabinet.open_games.current.game.name], moves)

    @precondition(lambda self: self.at_the_table and self.cabinet.open_games.current.play.moves)
    @rule()
    def undo(self):
        self.cabinet.open_games.current.undo()

    @precondition(lambda self: self.at_the_table and self.cabinet.open_games.current.time_is_up)
    @rule()
    def buy_time(self):
        if isinstance(self.cabinet.dealer.buy_time(), Started):
            self.credits -= min(self.price, 1)

    @precondition(lambda self: self.at_the_table)
    @rule()
    def leave(self):
        self.cabinet.dealer.leave()

    @precondition(lambda self: self.cabinet.open_games.current)
    @rule()
    def resume(self):
        self.cabinet.dealer.resume()

    @rule(seconds=st.sampled_from([1, 59, 400]), present=st.booleans())
    def wait(self, seconds, present):
        self.machine.time += seconds
        if present:
            self.cabinet.modes.note_activity()

    @rule()
    def switch_off_and_on(self):
        self.machine.restart()

    @rule()
    def reset_the_recent_meters(self):
        self.cabinet.audits.reset_recent()

    @invariant()
    def the_credits_balance(self):
        self.machine.pass_time(0)
        meter = self.cabinet.audits.record.lifetime.get
        assert self.cabinet.credits.balance == self.credits >= 0
        assert (meter("coins", 0), meter("plays", 0)) == (self.pulses // 2, self.games)

    @invariant()
    def no_game_counts_twice(self):
        tallies = [self.cabinet.statistics.of(deal_of(each).game) for each in RECORDS.values()]
        assert sum(tally.played for tally in tallies) <= self.games
        wins = self.cabinet.audits.record.lifetime.get("wins", 0)
        assert sum(tally.won for tally in tallies) == wins


TestEvening = Evening.TestCase
TestEvening.settings = settings(max_examples=40, stateful_step_count=40)

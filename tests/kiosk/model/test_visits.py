"""Whatever guests and players do, nothing of one is changed by another, or dropped unasked."""

import tempfile
from contextlib import contextmanager
from functools import cache
from itertools import count
from pathlib import Path

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule

from engine.games import game_named
from engine.solve import solve
from kiosk.model.machine.modes import Mode
from kiosk.model.play.outcomes import NeedsConfirmation, Started
from kiosk.model.play.rush import Rush
from kiosk.model.scores.tables import TOP, merit
from kiosk.storage.saved_games import SaveSlot
from kiosk.storage.schema import ACCOUNT, Stage
from tests.helpers.model import Machine, deal_of, paid
from tests.helpers.records import win_of

GAMES, NAMES = ("pyramid", "elfer", "astra"), ("Ann", "Bob")
HOUSEHOLD, KEEP_GAME = "the household", 300


@cache
def winning_line(game, deal):
    rules = game_named(game)
    return solve(rules, rules.deal(deal), lambda: False).solution


class Visitors(RuleBasedStateMachine):
    """Keeps its own account of who is there, and of who has paid for, earned and seen what.

    A person is a player's name, the household, or a number for each stranger.
    """

    @initialize(public=st.sampled_from([True, True, False]), keeps=st.booleans())
    def switch_on(self, public, keeps):
        self._folder, self.public, self.keeps = tempfile.TemporaryDirectory(), public, keeps
        config = paid(public=public, attract_after=60, keep_game=KEEP_GAME * keeps)
        self.machine, self._strangers = Machine(Path(self._folder.name), config), count()
        self.person = self.next_guest()
        self.paid = {}  # the person who has paid, by the owner of the documents and the game
        self.earners = {}  # the person behind each signature on a row
        self.advised = {}  # deals, by person
        self.dealt = dict.fromkeys(NAMES, 0)
        self.guests_games = 0  # that the present guest could take into a new name
        self.note_signature()

    def teardown(self):
        if hasattr(self, "machine"):
            self.cabinet.close()
            self._folder.cleanup()

    def next_guest(self):
        return next(self._strangers) if self.public else HOUSEHOLD

    @property
    def cabinet(self):
        return self.machine.cabinet

    @property
    def session(self):
        """The game that can be played just now."""
        return self.cabinet.open_games.current if self.cabinet.modes.current is Mode.GAME else None

    @property
    def owner(self):
        return self.person if self.person in NAMES else "guest"

    # What is stored

    def documents(self, owner):
        store = self.cabinet._store
        return store.guest if owner == "guest" else store.of_owner(self.cabinet.roster.named(owner))

    def players_things(self):
        everyone = {name: self.documents(name) for name in NAMES if self.cabinet.roster.named(name)}
        return {
            name: {key: own.json(key) for key in own.all_keys() if key != ACCOUNT}
            for name, own in everyone.items()
        }

    def rows(self):
        return [row for _game, row in self.cabinet.scores.records.rows()]

    def playable(self, owner):
        """The games in that owner's documents that can still be played, by name or as `rush`."""
        saved = filter(
            None, (SaveSlot(self.documents(owner), slot).load() for slot in ("", *GAMES))
        )
        return {
            "rush" if each.progress.rush else each.play.game.name
            for each in saved
            if each.progress.stage is not Stage.TIME_UP
        }

    @contextmanager
    def step(self, may_drop=lambda owner, game, payer: False):
        """Checks what one action, by whoever is there before it, has done to everybody else."""
        actor, things, rows = self.person, self.players_things(), self.rows()
        others = [row for row in rows if self.earners[row.by] != actor]
        self.machine.time += 1
        yield
        self.cabinet.modes.note_activity()
        now = self.players_things()
        for name in things.keys() - {actor}:
            assert now[name] == things[name], f"{actor} has changed {name}'s things"
        self.check_rows(actor, others)
        for (owner, game), payer in [*self.paid.items()]:
            if game not in self.playable(owner):
                assert may_drop(owner, game, payer), f"{payer}'s paid {game} is gone"
                del self.paid[owner, game]
        assert self.cabinet.roster.present_name == (self.person if self.person in NAMES else None)
        if self.person in NAMES:
            played = sum(self.cabinet.statistics.of(game_named(game)).played for game in GAMES)
            assert played <= self.dealt[self.person]

    def check_rows(self, actor, others):
        after = self.rows()
        for row in (row for row in others if row not in after):
            assert self.was_beaten(row, after), f"{actor} has changed or removed {row}"
        self.note_signature()
        assert all(row.by in self.earners for row in after)

    def note_signature(self):
        """No two people may have the same one."""
        signature = self.cabinet.visits.current.signature
        assert self.earners.setdefault(signature, self.person) == self.person

    def was_beaten(self, row, rows):
        if not hasattr(row, "deal"):
            return sum(getattr(each, "points", 0) >= row.points for each in rows) >= 10
        table = [
            each
            for each in rows
            if hasattr(each, "deal") and (each.game, each.daily) == (row.game, row.daily)
        ]
        return sum(merit(each) <= merit(row) for each in table) >= TOP

    def is_departed(self, payer):
        return isinstance(payer, int) and payer != self.person

    def end_visit(self, person):
        if self.person not in NAMES:
            self.advised.pop(self.person, None)
        self.person, self.guests_games = person, 0

    def guests_rush(self, owner, game, payer):
        return isinstance(payer, int) and game == "rush"

    # The rules. Each is a run of steps, as single ones would seldom get far into a game.

    @rule(
        arrives=st.sampled_from(["stays", "stays", "later", "much later", "restart", *NAMES]),
        kind=st.sampled_from(["single", "daily", "rush", "resume", "resume", "choose"]),
        game=st.sampled_from(["pyramid", *GAMES]),
        gives_up=st.booleans(),
        hint=st.sampled_from([False, False, False, True]),
        moves=st.sampled_from([5, 9, 200, 0]),
        leaves=st.sampled_from(["leave", "menu", "time", "not"]),
        signs=st.sampled_from(["Zed", None, *NAMES]),
    )
    def play_a_game(self, arrives, kind, game, gives_up, hint, moves, leaves, signs):
        if arrives == "restart":
            self.restart()
        elif arrives in NAMES:
            self.sign_in_or_out(None)
            self.sign_in_or_out(arrives)
        elif arrives != "stays":
            self.walk_away(long=arrives == "much later")
        if kind in ("resume", "choose"):
            self.resume(game if kind == "choose" else None)
        else:
            self.insert_coins()
            self.ask_for_a_game(kind, game, gives_up)
        if not self.session:
            return
        if hint and self.session.way.one_deal:
            self.take_a_hint()
        self.play(moves)
        if leaves in ("leave", "menu"):
            self.go_to_the_menu(counts=leaves == "leave")
        elif leaves == "time" and self.cabinet.open_games.rush:
            self.play_until_the_rush_is_over()
        if signs and self.cabinet.open_games.scorer:
            self.sign(signs)

    @rule(
        price=st.sampled_from([1, 0]),
        games=st.sampled_from([[], [], ["pyramid", "astra"]]),
        back=st.integers(0, 8),
        signs_out=st.booleans(),
    )
    def change_settings(self, price, games, back, signs_out):
        with self.step():
            self.cabinet.operator.set("coins", per_game=price)
            self.cabinet.operator.set("cabinet", games=games)
            self.cabinet.setup.change(back=back)
            self.machine.pass_time(0)
        if signs_out:
            self.sign_in_or_out(None)

    def insert_coins(self):
        with self.step():
            self.machine.insert()

    # Games

    def ask_for_a_game(self, kind, game, gives_up):
        cabinet, asked = self.cabinet, []
        way = {
            "single": lambda: deal_of(win_of(game)),
            "daily": lambda: cabinet.selection.deal_of_the_day(game),
            "rush": lambda: Rush(game_named(game)),
        }[kind]()
        name, credits = "rush" if kind == "rush" else game, cabinet.audits.record.credits

        rush = cabinet.open_games.rush

        def named(lost):
            title = rush.game.name if lost == "rush" else lost
            return any(title in (each.game, each.also) for each in asked)

        def may_drop(owner, lost, payer):
            return owner == self.owner and (self.is_departed(payer) or named(lost))

        with self.step(may_drop):
            if isinstance(outcome := cabinet.dealer.start(way), NeedsConfirmation) and gives_up:
                asked.append(outcome)
                outcome = cabinet.dealer.start(way, confirmed=True)
            if isinstance(outcome, Started):
                payer = self.paid.pop((self.owner, name), None)
                assert payer is None or named(name) or self.is_departed(payer)
                if cabinet.audits.record.credits < credits:
                    self.paid[self.owner, name] = self.person
                self.note_deal(outcome.session, kind)

    def note_deal(self, session, kind):
        seen = (session.game.name, session.play.deal) in self.advised.get(self.person, ())
        assert session.progress.assisted == (seen and kind != "rush")
        self.guests_games += 1
        if self.person in NAMES:
            self.dealt[self.person] += 1

    def resume(self, game):
        dealer, current = self.cabinet.dealer, self.cabinet.open_games.current
        with self.step():
            if game and dealer.is_waiting(game):
                dealer.return_to(game)
            elif not game and current and current.unfinished:
                dealer.resume()
            else:
                return
            self.guests_games += len(GAMES)
            for key in (key for key in self.paid if key[0] == self.owner):
                self.paid[key] = self.person

    def play(self, moves):
        session = self.session
        play = session.play
        with self.step():
            for move in winning_line(play.game.name, play.deal)[len(play.moves) :][:moves]:
                if session.status == "playing" and session.play is play:
                    session.make(move)
            if session.status != "playing":
                self.paid.pop(
                    (self.owner, session.game.name if session.way.one_deal else "rush"), 0
                )

    def take_a_hint(self):
        with self.step():
            self.session.mark_advised()
            deal = self.session.game.name, self.session.play.deal
            self.advised.setdefault(self.person, set()).add(deal)

    def go_to_the_menu(self, counts):
        with self.step(lambda owner, game, payer: counts and (owner, game) == (self.owner, "rush")):
            self.cabinet.dealer.leave() if counts else self.cabinet.modes.enter(Mode.MENU)

    def play_until_the_rush_is_over(self):
        with self.step(lambda owner, game, payer: (owner, game) == (self.owner, "rush")):
            self.machine.time += 400
            self.cabinet.modes.note_activity()
            self.machine.pass_time(0)

    # People

    def sign(self, name):
        with self.step():
            if name == "Zed":
                self.cabinet.signing.sign(name)
            elif self.cabinet.signing.may_keep and not self.cabinet.roster.named(name):
                self.become(name, lambda: self.cabinet.signing.sign(name, keep=True))

    def become(self, name, act):
        before = self.playable("guest")
        act()
        for game in before - self.playable("guest"):
            if ("guest", game) in self.paid:
                assert not self.is_departed(self.paid.pop(("guest", game)))
                self.paid[name, game] = name
        if self.public:
            self.advised[name] = self.advised.get(self.person, set())
            self.earners[self.cabinet.visits.current.id] = name
        self.dealt[name] = self.guests_games if self.public else 1
        self.end_visit(name)

    def sign_in_or_out(self, name):
        players, player = self.cabinet.players, name and self.cabinet.roster.named(name)
        with self.step(self.guests_rush):
            self.cabinet.modes.enter(Mode.MENU)
            if self.person in NAMES:
                self.end_visit(self.next_guest())
                players.sign_out()
            elif player:
                self.end_visit(name)
                players.sign_in(player)
            elif name:
                self.become(name, lambda: players.enrol(name))

    # Time

    def walk_away(self, long):
        at_a_rush = self.session and self.cabinet.open_games.rush

        def may_drop(owner, game, payer):
            ran_out = at_a_rush and (owner, game) == (self.owner, "rush")
            kept_no_longer = self.keeps and long and owner == "guest"
            return ran_out or kept_no_longer or self.guests_rush(owner, game, payer)

        with self.step(may_drop):
            if self.public:
                self.end_visit(self.next_guest())
            self.machine.pass_time(180)
            self.machine.pass_time(KEEP_GAME * long)
            self.cabinet.modes.wake()

    def restart(self):
        with self.step():
            if self.public:
                advised = self.advised.get(self.person) if self.person not in NAMES else None
                self.end_visit(self.next_guest())
                self.advised[self.person] = advised or set()
            self.machine.restart()


TestVisitors = Visitors.TestCase
TestVisitors.settings = settings(max_examples=30, stateful_step_count=25)

"""The model alone, on a clock that the test turns."""

from datetime import datetime, timedelta
from random import Random

from engine.games import game_named
from engine.moves import parse_move
from engine.play import Play
from hw.computer import TimeSource
from kiosk.model.cabinet import Cabinet
from kiosk.model.events import Event
from kiosk.model.machine.clock import Clock
from kiosk.model.play.ways import ChosenDeal
from kiosk.rig.gestures import until
from kiosk.settings.mistakes import OperatorFile
from kiosk.settings.operator import CabinetSettings, CoinSettings, Config

NOON = datetime(2027, 3, 1, 12)
BUILT = datetime(2027, 1, 1)  # the image


def paid(per_game=1, minutes=0, pulses=1, **cabinet):
    return Config(CabinetSettings(**cabinet), CoinSettings(per_game, minutes, pulses))


def deal_of(record):
    """The way to play a record's deal."""
    return ChosenDeal(Play(game_named(record["game"], record["options"]), record["deal"]))


class Machine:
    """A cabinet that can be switched off and on. `heard` has the events of its present run."""

    def __init__(self, folder, config=None):
        self.folder, self.time, self.wall_error = folder, 0.0, 0
        self.source, self.boots = TimeSource.SYSTEM, 1
        self.switch_on(config or Config())

    def switch_on(self, config):
        clock = Clock(
            lambda: self.time,
            lambda: NOON + timedelta(seconds=self.time + self.wall_error),
            lambda: self.source,
            BUILT.timestamp(),
            str(self.boots),
        )
        self.config, self.heard = config, []
        file = config if isinstance(config, OperatorFile) else OperatorFile(config)
        self.cabinet = Cabinet(self.folder, file, clock, Random(1))
        self.cabinet.events.listen(Event, self.heard.append)

    def restart(self, config=None):
        self.cabinet.close()
        self.switch_on(config or self.config)
        return self.cabinet

    def lose_the_date(self):
        """As an image with no battery clock does in a power cut."""
        self.source, self.boots = TimeSource.NONE, self.boots + 1
        self.wall_error = (BUILT - NOON).total_seconds() - self.time
        return self.restart()

    def pass_time(self, seconds):
        self.time += seconds
        until(lambda: self.cabinet.saved, pause=0.0002)
        self.cabinet.tick()

    def insert(self, pulses=1):
        for _ in range(pulses):
            self.cabinet.insert_coin()
        self.pass_time(0)

    def play(self, record, moves=None):
        """Goes on by a winning record, to its end or for so many moves."""
        session = self.cabinet.open_games.current
        for move in record["moves"][len(session.play.moves) :][:moves]:
            if session.unfinished:
                session.make(parse_move(move))

    def events(self, kind):
        return [event for event in self.heard if isinstance(event, kind)]

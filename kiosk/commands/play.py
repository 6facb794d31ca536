"""`cabinet`: the game itself."""

import json
import time
from argparse import Namespace
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from random import Random

from msgspec.structs import replace

from engine.errors import RecordError
from engine.game import Game
from engine.games import game_named
from engine.play import Play
from engine.record import MAX_RECORD, read_record
from hw.computer import errand_helper
from hw.displays.base import DisplayError
from hw.sound.speaker import Speaker, is_chosen_outside
from kiosk.app.loop import Loop
from kiosk.commands import CommandError, data_folder, open_text
from kiosk.commands.config import load, own_games
from kiosk.model.cabinet import Cabinet, StoreInUseError
from kiosk.model.machine.clock import SYSTEM_CLOCK
from kiosk.model.machine.faults import Fault, FaultKind
from kiosk.model.play.advice.question import POLL
from kiosk.model.play.advice.search import DealSearch
from kiosk.model.play.deal_lists import playable
from kiosk.model.play.rush import RUSH_GAMES, FreeRush
from kiosk.model.play.ways import HandedIn
from kiosk.settings.operator import Flags
from kiosk.ui import sounds

_LONGEST_SEARCH = 30  # seconds


def run(arguments: Namespace) -> int:
    try:
        with ExitStack() as stack:
            _play(arguments, stack)
    except (DisplayError, RecordError, StoreInUseError) as error:
        raise CommandError(error) from None
    return 0


def _play(arguments: Namespace, stack: ExitStack) -> None:
    """Build the cabinet and run its main loop. `stack` collects whatever must be closed."""
    games = own_games(arguments)
    flags = Flags(arguments.fullscreen, arguments.wait, tuple(arguments.panel))
    file = replace(load(arguments.config), flags=flags)
    speaker = stack.enter_context(closing(Speaker()))
    cabinet = Cabinet(data_folder(arguments.data), file, SYSTEM_CLOCK, Random(), errand_helper())
    stack.callback(cabinet.close)
    way = _rush(arguments) if arguments.rush else _single_game(arguments, cabinet)
    loop = Loop(cabinet, speaker, stack)
    if loop.display and loop.display.console and not is_chosen_outside():
        from hw.sound.cards import Cards  # late, since a desktop chooses the output itself

        speaker.route(Cards(), lambda: cabinet.operator.config.cabinet.sound_output)
    if arguments.control:
        _listen(arguments.control, loop, stack)
    if way:
        cabinet.dealer.start(way, confirmed=True)
    loop.draw()
    if bad_files := games.faults():  # after the first picture, so that many files do not delay it
        for fault in bad_files:
            cabinet.faults.report(Fault(FaultKind.GAME_FILE, fault))
        loop.draw()
    loop.app.tick()
    if not way and not loop.app.ui.sounds.music:  # otherwise the title's tune says so
        loop.app.ui.sounds.play(sounds.READY)
    loop.run()


def _listen(path: Path, loop: Loop, stack: ExitStack) -> None:
    """Open the control socket at `path`."""
    from kiosk.links.line_server import LineServer  # imported late: only a test rig needs it

    answer = loop.app.control(loop.draw)
    try:
        stack.enter_context(closing(LineServer(path, loop.reactor, answer)))
    except OSError as error:
        raise CommandError(f"cannot listen on {path}: {error.strerror or error}") from None


def _rush(arguments: Namespace) -> FreeRush:
    """Return the Rush that the flags ask for. Raise CommandError if they do not fit a Rush."""
    if arguments.record or arguments.option:
        raise CommandError("a Rush has the default options, and takes no --record")
    game = game_named(RUSH_GAMES[0] if arguments.game is None else arguments.game)
    if game.name not in RUSH_GAMES:
        raise CommandError(f"{game.name} has no Rush. These have: {', '.join(RUSH_GAMES)}")
    return FreeRush(game, arguments.deal)


def _single_game(arguments: Namespace, cabinet: Cabinet) -> HandedIn | None:
    """Return the game that the flags ask for, or None if they ask for none."""
    dealing = arguments.game is not None or arguments.deal is not None or arguments.option
    if arguments.record:
        if dealing:
            raise CommandError("--record names its own game, deal and options")
        with open_text(arguments.record) as stream:
            return HandedIn(read_record(stream.read(MAX_RECORD + 1)))
    if not dealing:
        return None
    named = arguments.game is not None
    name = (game_named(arguments.game) if named else cabinet.selection.next_game).name
    options = cabinet.selection.game(name).options | dict(map(_option, arguments.option))
    game = game_named(name, options)
    return HandedIn(_deal(game, cabinet) if arguments.deal is None else Play(game, arguments.deal))


def _deal(game: Game, cabinet: Cabinet) -> Play:
    """Deal a game as Play would, by Setup's `deals`.

    Options that have no list need the solver. If it finds no winnable deal in time, any is taken.
    """
    way = cabinet.selection.shuffled(game)
    if play := way.deal(cabinet.chance):
        return play
    search, end = DealSearch(game, way.grade, cabinet.chance), time.monotonic() + _LONGEST_SEARCH
    while not (play := search.poll()) and time.monotonic() < end:
        time.sleep(POLL)
    search.pause()
    return play or Play(game, playable(game, cabinet.chance))


def _option(text: str) -> tuple[str, object]:
    """Split an --option's KEY=VALUE, reading the value as JSON if possible and else as text."""
    key, equals, value = text.lower().partition("=")
    if not equals:
        raise CommandError(f"--option takes KEY=VALUE, such as draw=1, not {text!r}")
    with suppress(ValueError, RecursionError):
        return key.strip(), json.loads(value)
    return key.strip(), value

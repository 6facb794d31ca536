"""`cabinet`: the game itself."""

import json
import time
from argparse import Namespace
from contextlib import ExitStack, closing, suppress

from msgspec.structs import replace

from engine.errors import RecordError
from engine.games import game_named
from engine.play import Play
from engine.record import MAX_RECORD, read_record
from hw.displays.base import DisplayError
from hw.speaker import Speaker
from kiosk import sounds
from kiosk.advice.deals import playable
from kiosk.app import App
from kiosk.commands import CommandError, data_folder, open_text
from kiosk.config import Config, load, with_panels
from kiosk.loop import Loop
from kiosk.storage.store import StoreInUseError


def run(arguments: Namespace) -> int:
    try:
        with ExitStack() as stack:
            _play(arguments, stack)
    except (DisplayError, RecordError, StoreInUseError) as error:
        raise CommandError(error) from None
    return 0


def _play(arguments: Namespace, stack: ExitStack) -> None:
    config, problems = load(arguments.config)
    config = _overridden(config, arguments)
    speaker = stack.enter_context(closing(Speaker()))
    app = App(data_folder(arguments.data), time.monotonic, speaker.play, config)
    stack.callback(app.shut_down)
    for problem in problems:
        app.faults.report(problem)
    play = _asked_for(arguments, app)
    loop = Loop(app, stack)
    if arguments.control:
        from kiosk.control import Control
        from kiosk.line_server import LineServer

        answer = Control(app, loop.mice, loop.draw).answer
        try:
            stack.enter_context(closing(LineServer(arguments.control, loop.reactor, answer)))
        except OSError as error:
            cause = error.strerror or error
            raise CommandError(f"cannot listen on {arguments.control}: {cause}") from None
    if play:
        app.dealer.start(play)
    loop.draw()
    if not play:
        app.sound(sounds.READY)
    loop.run()


def _overridden(config: Config, arguments: Namespace) -> Config:
    display = config.display
    if arguments.fullscreen is None:
        display = replace(display, fullscreen=display.fullscreen or config.cabinet.public)
    elif arguments.fullscreen:
        display = replace(display, fullscreen=True)
    else:
        display = replace(display, fullscreen=False, backend="window")
    return with_panels(replace(config, display=display), arguments.panel)


def _asked_for(arguments: Namespace, app: App) -> Play | None:
    """The game that the flags name, if they name one."""
    dealing = arguments.game is not None or arguments.deal is not None or arguments.option
    if arguments.record:
        if dealing:
            raise CommandError("--record names its own game, deal and options")
        with open_text(arguments.record) as stream:
            return read_record(stream.read(MAX_RECORD + 1))
    if not dealing:
        return None
    name = app.dealer.next_game.name if arguments.game is None else game_named(arguments.game).name
    options = app.settings.rules.get(name, {}) | dict(map(_option, arguments.option))
    game = game_named(name, options)
    return Play(game, playable(game) if arguments.deal is None else arguments.deal)


def _option(text: str) -> tuple[str, object]:
    key, equals, value = text.lower().partition("=")
    if not equals:
        raise CommandError(f"--option takes KEY=VALUE, such as draw=1, not {text!r}")
    with suppress(ValueError, RecursionError):
        return key.strip(), json.loads(value)
    return key.strip(), value

"""The `cabinet` command line."""

import gc
import os
import sys
from argparse import SUPPRESS, ArgumentParser
from collections.abc import Callable
from importlib import import_module
from io import TextIOWrapper
from pathlib import Path
from types import ModuleType

from kiosk import __version__
from kiosk.commands import CommandError

# pygame imports all its modules, but tolerates missing ones. These slow, unused ones are hidden.
_UNUSED = "font freetype sysfont pkgdata _debug system typing scrap surfarray sndarray"
_LATE = "mixer mixer_music"  # slow too, so hidden until the speaker plays its first tune
_MODULES = {None: "play", "import": "import_", "bench": "bench.command", "fleet": "fleet.command"}


def _add_game_flags(parser: ArgumentParser) -> None:
    add: Callable[..., object] = parser.add_argument
    add("--version", action="version", version=f"Solitaire Cabinet {__version__}")
    add("--game", metavar="G", help="go straight to this game's table")
    add("--deal", metavar="N", type=int, help="with this deal, from 1 to 2147483647")
    add("--option", metavar="KEY=VALUE", action="append", default=[], help="and this option")
    add("--rush", action="store_true", help="play a Rush of that game, beginning with that deal")
    add("--record", metavar="FILE", help="go straight to the table at the end of this record")
    add("--fullscreen", action="store_true", default=None, help="fill the screen")
    add("--windowed", dest="fullscreen", action="store_false", help="play in a window")
    add("--panel", metavar="PORT", action="append", default=[], help="add a serial panel")
    add("--wait", action="store_true", help="wait for a display that is not there yet")
    add("--control", metavar="SOCKET", type=Path, help="open the control socket, for a test rig")
    _add_path_flags(parser, None)


def make_parser() -> ArgumentParser:
    """Build the full parser, with the game's flags and all the subcommands."""
    purpose = "Forty patience games. With no command, it opens the title screen."
    parser = ArgumentParser(prog="cabinet", description=purpose)
    _add_game_flags(parser)
    commands = parser.add_subparsers(dest="command", title="commands with no screen")

    def command(name: str, purpose: str) -> Callable[..., object]:
        """Add a subcommand, and return its `add_argument` method."""
        subparser = commands.add_parser(name, help=purpose, description=purpose)
        # A default here would overwrite a flag that was given before the subcommand.
        _add_path_flags(subparser, SUPPRESS)
        return subparser.add_argument

    records = "records, one a line or a single one (default: standard input)"
    add = command("replay", "print the position at the end of each record")
    add("file", metavar="FILE", nargs="?", default="-", help=records)
    add = command("solve", "say whether each record can still be won, and how")
    add("file", metavar="FILE", nargs="?", default="-", help=records)
    add("--seconds", metavar="S", type=float, default=10.0, help="CPU time for each (default: 10)")
    add = command("games", "list every game")
    add("--json", action="store_true", help="print a line of JSON for each")
    add = command("export", "print the settings, statistics, scores and audits as JSON")
    add("--csv", action="store_true", help="print the audits as CSV instead")
    add("--takings", action="store_true", help="print only the takings, with no name or PIN")
    add("--backup", action="store_true", help="write a ZIP, with the operator's files as well")
    add = command("import", "take over what `cabinet export` printed")
    add("file", metavar="FILE", help="the export or the backup")
    add("--files", metavar="DIR", type=Path, help="unpack a backup's other files into this folder")
    add("--check", action="store_true", help="only say whose it is, and when it was made")
    add("--take-id", action="store_true", help="also take the id of the cabinet that made it")
    command("link", "join this cabinet to the fleet that --config names, until it is stopped")
    _add_fleet_flags(command("fleet", "report on a fleet, from its broker or from exports"))
    add = command("inputs", "print the two-button mouse as the game would get it")
    add("--recording", metavar="FILE", nargs="+", help="read evemu's files, and no live device")
    add("--panel", metavar="PORT", action="append", default=SUPPRESS, help="add a serial panel")
    add = command("doctor", "list the display, sound and input devices, and what is wrong")
    add("--panel", metavar="PORT", action="append", default=SUPPRESS, help="add a serial panel")
    add = command("launcher", "put the game, with its icon, in a Linux desktop's menu")
    add("--remove", action="store_true", help="take it out again")
    command("bench", "measure what a frame, a move and a start cost on this machine")
    return parser


def _add_fleet_flags(add: Callable[..., object]) -> None:
    add("exports", metavar="EXPORT", nargs="*", help="read these files, or folders of them")
    add("--json", action="store_true", help="print a line for each cabinet")
    add("--csv", action="store_true", help="print rows for a spreadsheet")
    add("--html", metavar="FILE", type=Path, help="write a page with charts")
    add("--check", action="store_true", help="print only what is wrong, and fail if anything is")
    add("--statements", action="store_true", help="print a statement for each venue")
    add("--from", metavar="DATE", dest="first", help="report from this day on, such as 2027-03-01")
    add("--to", metavar="DATE", dest="last", help="report up to this day, which is included")
    add("--set", metavar="KEY=VALUE", action="append", default=[], help="such as coins.per_game=2")
    add("--unset", metavar="KEY", action="append", default=[], help="withdraw the order for this")
    add("--cabinet", metavar="ID", help="only this cabinet, or those of the venue of this name")
    add("--scores", action="store_true", help="list the high scores, with their ids")
    add("--delete-score", metavar="ID", help="remove this score everywhere")
    add("--forget", metavar="ID", help="take a cabinet that is gone off the broker")


def _add_path_flags(parser: ArgumentParser, default: str | None) -> None:
    """Add the --data, --config and --games flags."""
    data = "where play is stored (default: your user data folder)"
    parser.add_argument("--data", metavar="DIR", type=Path, default=default, help=data)
    config = "the operator's TOML file"
    parser.add_argument("--config", metavar="FILE", type=Path, default=default, help=config)
    games = "your own game files (default: `games` beside that file, or else in the data folder)"
    parser.add_argument("--games", metavar="DIR", type=Path, default=default, help=games)


def import_command(name: str | None) -> ModuleType:
    """Import and return the module that runs a command, or the game's module for None."""
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    late = {f"pygame.{part}" for part in _LATE.split()} - sys.modules.keys()
    hidden = late | {f"pygame.{part}" for part in _UNUSED.split()}
    hidden.add("evdev.eventio_async")  # evdev does without it, and input would wait for asyncio
    sys.modules.update(dict.fromkeys(hidden))  # type: ignore[arg-type]
    # Imports leave no garbage, and freezing their objects keeps later collections short.
    gc.disable()
    module = import_module(f"kiosk.commands.{_MODULES.get(name, name)}")
    gc.freeze()
    gc.enable()
    for part in late:
        del sys.modules[part]
    return module


def main() -> int:
    """Run the command that the command line names, and return its exit status."""
    if isinstance(sys.stdout, TextIOWrapper):  # a name may have letters that the terminal lacks
        sys.stdout.reconfigure(errors="replace")
    arguments = make_parser().parse_args()
    try:
        status: int = import_command(arguments.command).run(arguments)
    except BrokenPipeError:
        os._exit(1)  # an ordinary exit would complain that it cannot flush
    except KeyboardInterrupt:
        return 130
    except MemoryError:
        sys.exit("cabinet: there is not enough memory")
    except OSError as error:
        cause = f"{error.filename}: {error.strerror}" if error.filename else error
        sys.exit(f"cabinet: {cause}")
    except CommandError as error:
        sys.exit(f"cabinet: {error}")
    return status

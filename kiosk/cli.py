"""The `cabinet` command line."""

import os
import sys
from argparse import ArgumentParser
from importlib import import_module
from pathlib import Path

from kiosk import __version__
from kiosk.commands import CommandError


def _parser() -> ArgumentParser:
    parser = ArgumentParser(
        prog="cabinet",
        description="Ten patience games. With no command, it opens the title screen.",
    )
    add = parser.add_argument
    add("--version", action="version", version=f"Solitaire Cabinet {__version__}")
    add("--game", metavar="G", help="go straight to this game's table")
    add("--deal", metavar="N", type=int, help="with this deal, from 1 to 2147483647")
    add("--option", metavar="KEY=VALUE", action="append", default=[], help="and this option")
    add("--record", metavar="FILE", help="go straight to the table at the end of this record")
    add("--fullscreen", action="store_true", default=None, help="fill the screen")
    add("--windowed", dest="fullscreen", action="store_false", help="play in a window")
    data = "where play is stored (default: your user data folder)"
    add("--data", metavar="DIR", type=Path, help=data)
    config = "the operator's TOML file"
    add("--config", metavar="FILE", type=Path, help=config)
    add("--panel", metavar="PORT", action="append", default=[], help="add a serial panel")
    add("--control", metavar="SOCKET", type=Path, help="open the control socket, for a test rig")

    commands = parser.add_subparsers(dest="command", title="commands with no screen")
    records = "records, one a line or a single one (default: standard input)"
    replay = commands.add_parser("replay", help="print the position at the end of each record")
    replay.add_argument("file", metavar="FILE", nargs="?", default="-", help=records)
    return parser


def main() -> int:
    arguments = _parser().parse_args()
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    try:
        status: int = import_module(f"kiosk.commands.{arguments.command or 'play'}").run(arguments)
    except BrokenPipeError:
        os._exit(1)  # an ordinary exit would complain that it cannot flush
    except KeyboardInterrupt:
        return 130
    except OSError as error:
        cause = f"{error.filename}: {error.strerror}" if error.filename else error
        sys.exit(f"cabinet: {cause}")
    except CommandError as error:
        sys.exit(f"cabinet: {error}")
    return status

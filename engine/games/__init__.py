"""The catalogue of games. A game is loaded only when it is first asked for.

The first thirteen are modules of this package. The other shipped games are the game files in
files/, and an owner's own are added by `use_own`.
"""

from collections.abc import Callable, Mapping
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from engine.errors import GameFileError, RecordError, quote
from engine.game import Game

if TYPE_CHECKING:
    from engine.rules import Rules

_CLASSES = (
    *("Pyramid", "Astra", "Scrooge", "TidyUp", "Elfer", "Shift", "Towers", "KingNAce"),
    *("Calculation", "Klondike", "FreeCell", "TriPeaks", "Spider"),
)
CODED = tuple(name.lower() for name in _CLASSES)
_FILES = Path(__file__).with_name("files")

_own: dict[str, Callable[[], bytes]] = {}
_own_kinds: dict[str, type[Game]] = {}
refused: dict[str, str] = {}  # the own games that have turned out to be bad, with the reasons


@cache
def shipped() -> tuple[str, ...]:
    """Return the names of the games that come with the cabinet, in the order of offer."""
    return *CODED, *sorted(path.stem for path in _FILES.iterdir() if path.suffix == ".toml")


def names() -> list[str]:
    """Return the names of all games, but not those of the owner's that have proved bad."""
    return [*shipped(), *(name for name in _own if name not in refused)]


def use_own(readers: Mapping[str, Callable[[], bytes]]) -> None:
    """Make these the owner's games. Each name has a function that reads its file."""
    for table in _own, _own_kinds, refused:
        table.clear()
    _own.update(readers)


def own_file(name: str) -> bytes | None:
    """Return the file of one of the owner's games, or None for any other game."""
    return _own[name]() if name in _own else None


@cache
def _shipped_kind(name: str) -> type[Game]:
    if name in CODED:
        kind: type[Game] = getattr(import_module(f"{__name__}.{name}"), _CLASSES[CODED.index(name)])
        return kind
    from engine.game_file import read_game  # late, as the first games need no parser

    return read_game(name, (_FILES / f"{name}.toml").read_bytes(), _rules_of)


def _rules_of(name: str) -> "Rules | None":
    """Return the rules of a shipped game, if a game file could state them."""
    return getattr(_shipped_kind(name), "rules", None) if name in shipped() else None


def is_playable(name: str) -> bool:
    """Return whether there is such a game. If the owner's file is bad, `refused` then says why."""
    if name in _own and name not in _own_kinds and name not in refused:
        from engine.game_file import read_game  # late, as above

        try:
            _own_kinds[name] = read_game(name, _own[name](), _rules_of, own=True)
        except GameFileError as error:
            refused[name] = str(error)
    return name in _own_kinds or name in shipped()


def kind_named(name: str) -> type[Game]:
    """Return the class of the game with this name, or raise RecordError."""
    if is_playable(plain := name.strip().lower()):
        return _own_kinds.get(plain) or _shipped_kind(plain)
    if plain in refused:
        raise RecordError(f"{plain}.toml: {refused[plain]}")
    raise RecordError(f"unknown game {quote(name)}: the games are {', '.join(names())}")


def game_named(name: str, options: Mapping[str, object] | None = None) -> Game:
    """Return the game of this name with these options, or raise RecordError."""
    return kind_named(name)(options)

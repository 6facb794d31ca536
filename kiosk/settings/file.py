"""Reads the operator's file. Each mistake is named, and none leaves the cabinet open."""

from pathlib import Path

from msgspec.structs import replace

from kiosk.settings.doubts import hidden_in
from kiosk.settings.lines import KeyPath, Lines
from kiosk.settings.mistakes import Cause, Doubt, Mistake, OperatorFile
from kiosk.settings.operator import Config
from kiosk.settings.values import Values, tables_with, wanted

MOST_CHARACTERS = 65536

_PATHS = {
    Doubt.PUBLIC: ("cabinet", "public"),
    Doubt.PRICE: ("coins", "per_game"),
    Doubt.PIN: ("service", "pin"),
}


def read(path: Path) -> OperatorFile:
    try:
        with path.open(encoding="utf-8-sig", errors="replace") as file:
            text = file.read(MOST_CHARACTERS + 1)
    except FileNotFoundError:
        return _unusable(Cause.MISSING, path)
    except OSError as error:
        return _unusable(Cause.UNREADABLE, error.strerror)
    if len(text) > MOST_CHARACTERS:
        return _unusable(Cause.TOO_LONG, MOST_CHARACTERS)
    lines = Lines(text)
    if lines.document is None:
        return _unusable(Cause.NOT_TEXT)
    values = Values(lines.document)
    doubts = lines.doubts | values.doubts | hidden_in("", lines.discarded)
    for doubt, key in _PATHS.items():
        doubts |= doubt if lines.garbled and key not in values.stated else Doubt.NONE
    mistakes = [*map(_explained, lines.mistakes), *_located(values, lines)]
    mistakes.sort(key=lambda mistake: mistake.line)
    config = values.config
    if config.display.layout and ("display", "scaling") not in values.stated:  # a rig counts pixels
        config = replace(config, display=replace(config.display, scaling="integer"))
    if config.fleet.ca:
        config = replace(config, fleet=replace(config.fleet, ca=str(path.parent / config.fleet.ca)))
    if config.coins.counts_money and not values.stated & {_PATHS[Doubt.PRICE]}:
        price = 0 if Doubt.PRICE in doubts else 1
        config = replace(config, coins=replace(config.coins, per_game=price))
    if config.coins.lacks and not mistakes:
        mistakes.append(Mistake(Cause.INCOMPLETE, (config.coins.lacks,)))
    file_read = _closed(config, mistakes, doubts, _PATHS[Doubt.PRICE] in values.stated)
    right, wrong = (
        {str(path[1]) for path in paths if path[0] == "coins" and len(path) > 1}
        for paths in (values.stated, [path for path, _ in values.complaints])
    )
    coin_keys = frozenset(right - wrong)
    return replace(file_read, coin_keys=coin_keys, empty=not text.strip())


def _unusable(cause: Cause, *blanks: object) -> OperatorFile:
    return _closed(Config(), [Mistake(cause, blanks)], Doubt.ALL, states_price=False)


def _closed(
    config: Config, mistakes: list[Mistake], doubts: Doubt, states_price: bool
) -> OperatorFile:
    """A guard that was read after all is not in doubt. If `public` is, the cabinet is public."""
    read = config.cabinet.public, config.coins.per_game, config.service.pin
    for doubt, value in zip(_PATHS, read, strict=True):
        doubts &= ~doubt if value else Doubt.ALL
    if Doubt.PUBLIC in doubts:
        config = replace(config, cabinet=replace(config.cabinet, public=True))
    return OperatorFile(config, tuple(mistakes), doubts, states_price and Doubt.PRICE not in doubts)


def _explained(mistake: Mistake) -> Mistake:
    """A line that begins with a key has a bad value, so it is told what that key takes."""
    if mistake.cause is not Cause.BAD_LINE or not mistake.key:
        return mistake
    tables = tables_with(mistake.key.lower())
    complaints = {wanted(kind, None) for _, kind in tables}
    cause, blanks = complaints.pop() if len(complaints) == 1 else (Cause.BAD_VALUE, ())
    if cause is Cause.NOT_A_CHOICE and '"' in str(blanks[0]):  # the choices are words
        cause, blanks = Cause.NOT_QUOTED, ()
    return replace(mistake, cause=cause, blanks=blanks)


def _located(values: Values, lines: Lines) -> list[Mistake]:
    numbers = lines.numbers() if values.complaints else {}

    def line_of(path: KeyPath) -> int:
        return numbers.get(path) or (line_of(path[:-1]) if path else 1)

    def name_of(path: KeyPath) -> str:
        return "".join(f"[{each}]" if isinstance(each, int) else f".{each}" for each in path)[1:]

    return [Mistake(*what, line_of(path), name_of(path)) for path, what in values.complaints]

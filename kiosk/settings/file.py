"""Reading of the operator's file. Each mistake is reported, and none leaves a cabinet unguarded."""

from pathlib import Path

from msgspec.structs import replace

from kiosk.settings.doubts import hidden_in
from kiosk.settings.lines import KeyPath, Lines
from kiosk.settings.mistakes import Cause, Doubt, Mistake, OperatorFile
from kiosk.settings.operator import Config
from kiosk.settings.values import Values, tables_with, wanted

MOST_CHARACTERS = 65536

_GUARD_PATHS = {
    Doubt.PUBLIC: ("cabinet", "public"),
    Doubt.PRICE: ("coins", "per_game"),
    Doubt.PIN: ("service", "pin"),
}


def read(path: Path) -> OperatorFile:
    """Read the operator's file, and return its usable settings together with its mistakes.

    A file that is missing or unreadable is reported as a mistake, and raises nothing.
    """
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
    for doubt, key in _GUARD_PATHS.items():
        doubts |= doubt if lines.garbled and key not in values.stated else Doubt.NONE
    mistakes = [*map(_explained, lines.mistakes), *_located(values, lines)]
    mistakes.sort(key=lambda mistake: mistake.line)
    config = values.config
    # A test rig counts pixels, so a stated layout makes integer scaling the default.
    if config.display.layout and ("display", "scaling") not in values.stated:
        config = replace(config, display=replace(config.display, scaling="integer"))
    if config.fleet.ca:
        config = replace(config, fleet=replace(config.fleet, ca=str(path.parent / config.fleet.ca)))
    if config.coins.counts_money and not values.stated & {_GUARD_PATHS[Doubt.PRICE]}:
        price = 0 if Doubt.PRICE in doubts else 1
        config = replace(config, coins=replace(config.coins, per_game=price))
    if config.coins.lacks and not mistakes:
        mistakes.append(Mistake(Cause.INCOMPLETE, (config.coins.lacks,)))
    file_read = _fail_safe(config, mistakes, doubts, _GUARD_PATHS[Doubt.PRICE] in values.stated)
    right, wrong = (
        {str(path[1]) for path in paths if path[0] == "coins" and len(path) > 1}
        for paths in (values.stated, [path for path, _ in values.complaints])
    )
    coin_keys = frozenset(right - wrong)
    return replace(file_read, coin_keys=coin_keys, empty=not text.strip())


def _unusable(cause: Cause, *blanks: object) -> OperatorFile:
    """Return the result for a file that cannot be used at all, with every guard in doubt."""
    return _fail_safe(Config(), [Mistake(cause, blanks)], Doubt.ALL, states_price=False)


def _fail_safe(
    config: Config, mistakes: list[Mistake], doubts: Doubt, states_price: bool
) -> OperatorFile:
    """Build the result of reading the file, making the cabinet public if `public` is in doubt.

    A guard that did get a value (public, a price above 0, or a PIN) is no longer in doubt.
    """
    read = config.cabinet.public, config.coins.per_game, config.service.pin
    for doubt, value in zip(_GUARD_PATHS, read, strict=True):
        doubts &= ~doubt if value else Doubt.ALL
    if Doubt.PUBLIC in doubts:
        config = replace(config, cabinet=replace(config.cabinet, public=True))
    return OperatorFile(config, tuple(mistakes), doubts, states_price and Doubt.PRICE not in doubts)


def _explained(mistake: Mistake) -> Mistake:
    """Return a mistake with a more helpful cause, if it is an unparsable line that has a key.

    The fault in such a line lies in its value, so the new cause says what the key takes.
    """
    if mistake.cause is not Cause.BAD_LINE or not mistake.key:
        return mistake
    tables = tables_with(mistake.key.lower())
    complaints = {wanted(kind, None) for _, kind in tables}
    cause, blanks = complaints.pop() if len(complaints) == 1 else (Cause.BAD_VALUE, ())
    if cause is Cause.NOT_A_CHOICE and '"' in str(blanks[0]):  # the choices are words
        cause, blanks = Cause.NOT_QUOTED, ()
    return replace(mistake, cause=cause, blanks=blanks)


def _located(values: Values, lines: Lines) -> list[Mistake]:
    """Return the complaints about values as mistakes, each with its line number and key."""
    numbers = lines.numbers() if values.complaints else {}

    def line_of(path: KeyPath) -> int:
        return numbers.get(path) or (line_of(path[:-1]) if path else 1)

    def name_of(path: KeyPath) -> str:
        return "".join(f"[{each}]" if isinstance(each, int) else f".{each}" for each in path)[1:]

    return [Mistake(*what, line_of(path), name_of(path)) for path, what in values.complaints]

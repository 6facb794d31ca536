"""Reading of the operator's file. Each mistake is reported, and none leaves a cabinet unguarded."""

from pathlib import Path

from msgspec.structs import replace

from kiosk.settings.doubts import in_broken_text
from kiosk.settings.mistakes import Cause, Doubt, Mistake, OperatorFile
from kiosk.settings.operator import CabinetSettings, Config
from kiosk.settings.prices import absurdity
from kiosk.settings.syntax import KeyPath, line_numbers, parse
from kiosk.settings.values import Values

MOST_CHARACTERS = 65536


def read(path: Path) -> OperatorFile:
    """Read the operator's file, and return its usable settings together with its mistakes.

    A file that is missing or unreadable is reported as a mistake, and raises nothing.
    """
    try:
        with path.open(encoding="utf-8-sig", errors="replace") as file:
            text = file.read(MOST_CHARACTERS + 1)
    except FileNotFoundError:
        return _unusable(Mistake(Cause.MISSING, (path,)))
    except OSError as error:
        return _unusable(Mistake(Cause.UNREADABLE, (error.strerror,)))
    if len(text) > MOST_CHARACTERS:
        return _unusable(Mistake(Cause.TOO_LONG, (MOST_CHARACTERS,)))
    if "\0" in text:
        return _unusable(Mistake(Cause.NOT_TEXT))
    if isinstance(parsed := parse(text), Mistake):
        doubts = in_broken_text(text, parsed.line) if parsed.line else Doubt.ALL
        return replace(_unusable(parsed, doubts), refused=_keys([*line_numbers(text)]))
    values = Values(parsed)
    config = _completed(values, path.parent)
    if cause := absurdity(config.coins):
        values.complaints.append((("coins", "tiers"), (cause, ())))
    mistakes = _located(values, text)
    coins = config.coins
    valueless = (f"values.{each}" for each in coins.cashless if not coins.has_value(each))
    if (lacks := coins.lacks or next(valueless, "")) and not mistakes:
        mistakes.append(Mistake(Cause.INCOMPLETE, (lacks,)))
    doubts = values.doubts & ~_guards_in(config)
    if Doubt.PUBLIC in doubts:
        config = replace(config, cabinet=replace(config.cabinet, public=True))
    refused = _keys([path for path, _ in values.complaints])
    stated = _keys([*values.stated]) - refused
    return OperatorFile(config, tuple(mistakes), doubts, True, True, stated, refused)


def _unusable(mistake: Mistake, doubts: Doubt = Doubt.ALL) -> OperatorFile:
    """Return the result for a file that cannot be used at all."""
    config = Config(CabinetSettings(public=Doubt.PUBLIC in doubts))
    return OperatorFile(config, (mistake,), doubts, given=True, usable=False)


def _completed(values: Values, folder: Path) -> Config:
    """Return the file's settings, with the defaults that depend on other keys or on its folder."""
    config = values.config
    if config.fleet.ca:
        config = replace(config, fleet=replace(config.fleet, ca=str(folder / config.fleet.ca)))
    if config.cabinet.logo:
        logo = str(folder / config.cabinet.logo)
        config = replace(config, cabinet=replace(config.cabinet, logo=logo))
    if config.coins.counts_money and ("coins", "per_game") not in values.stated:
        price = 0 if Doubt.PRICE in values.doubts else 1
        config = replace(config, coins=replace(config.coins, per_game=price))
    return config


def _guards_in(config: Config) -> Doubt:
    """Return the guards that these settings switch on, which are therefore not in doubt."""
    guards = Doubt.PUBLIC if config.cabinet.public else Doubt.NONE
    guards |= Doubt.PRICE if config.coins.per_game else Doubt.NONE
    return guards | Doubt.PIN if config.service.pin else guards


def _keys(paths: list[KeyPath]) -> frozenset[str]:
    """Return the table and key with which each path begins, such as coins.values."""
    return frozenset(".".join(map(str, path[:2])) for path in paths)


def _located(values: Values, text: str) -> list[Mistake]:
    """Return the complaints about values as mistakes, in the order of their lines."""
    numbers = line_numbers(text) if values.complaints else {}

    def line_of(path: KeyPath) -> int:
        return numbers.get(path) or (line_of(path[:-1]) if path else 1)

    def name_of(path: KeyPath) -> str:
        return "".join(f"[{each}]" if isinstance(each, int) else f".{each}" for each in path)[1:]

    mistakes = (Mistake(*what, line_of(path), name_of(path)) for path, what in values.complaints)
    return sorted(mistakes, key=lambda mistake: mistake.line)

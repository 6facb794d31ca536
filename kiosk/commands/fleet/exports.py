"""Reading of export files as the members of a fleet."""

from pathlib import Path

import msgspec
from msgspec.structs import replace

from kiosk import log
from kiosk.commands import open_text
from kiosk.commands.fleet.summary import Member
from kiosk.model.fleet.snapshot import Report
from kiosk.model.transfer import MAX_EXPORT


def _read(name: str) -> Report:
    """Read an export as a report. If it has no cabinet id, the file's name stands for one."""
    with open_text(name, "strict") as stream:
        if len(text := stream.read(MAX_EXPORT + 1)) > MAX_EXPORT:
            raise ValueError(f"it is too large: the limit is {MAX_EXPORT} characters")
    report = msgspec.json.decode(text, type=Report)
    return report if report.cabinet else replace(report, cabinet=Path(name).name[:200])


def _is_later(one: Report, other: Report) -> bool:
    """Return whether report `one` was made after `other`.

    The time from a board that has lost the date cannot be trusted. In that case the lifetime meters
    decide, as they only ever go up.
    """
    used = [sum(each.audits.lifetime.values()) for each in (one, other)]
    if one.time and other.time and one.time_known and other.time_known:
        return (one.time, used[0]) > (other.time, used[1])
    return used[0] > used[1]


def read_exports(names: list[str]) -> tuple[list[Member], bool]:
    """Return each cabinet's latest export, and whether all the files could be read.

    A folder stands for the .json files in it. An export of version 1 has no cabinet id, and goes by
    the name of its file.
    """
    found = (sorted(Path(n).glob("*.[jJ][sS][oO][nN]")) if Path(n).is_dir() else [n] for n in names)
    latest: dict[str | None, Report] = {}
    all_read = True
    for name in (str(each) for files in found for each in files):
        try:
            report = _read(name)
        except (OSError, ValueError, RecursionError) as error:
            cause = getattr(error, "strerror", None) or f"it is no export: {error!s:.200}"
            cause = "save it as UTF-8" if isinstance(error, UnicodeError) else cause
            log.warn(__name__, f"{name} is left out: {cause}")
            all_read = False
            continue
        if report.cabinet not in latest or _is_later(report, latest[report.cabinet]):
            latest[report.cabinet] = report
    return [Member(report) for report in latest.values()], all_read

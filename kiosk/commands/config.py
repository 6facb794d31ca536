"""The operator's file, as the commands that take `--config` read it."""

from pathlib import Path

from kiosk.model.faults import Fault, FaultKind
from kiosk.settings.operator import Config


def load(path: Path | None) -> tuple[Config, list[Fault]]:
    """The settings, and what is wrong with the file."""
    if not path:
        return Config(), []
    from kiosk.settings.file import read  # late: a desktop's start has no file

    config, problems = read(path)
    return config, [Fault(FaultKind.OPERATOR_FILE, problem) for problem in problems]

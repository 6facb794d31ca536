"""`cabinet launcher`: an entry with an icon in a Linux desktop's menu of programs."""

import re
import shutil
import sys
from argparse import Namespace
from pathlib import Path

from platformdirs import user_data_path

from hw.displays.desktop import APP_ID
from kiosk.commands import CommandError

_FILES = Path(__file__).with_name("launcher_files")


def _quoted(program: str) -> str:
    """Return a program's path as the Exec key of a desktop entry must have it."""
    escaped = re.sub(r'(["`$\\])', r"\\\1", program)
    return f'"{escaped}"'.replace("\\", "\\\\").replace("%", "%%")


def run(arguments: Namespace) -> int:
    if sys.platform != "linux":
        raise CommandError("a launcher entry is for Linux desktops")
    entry = user_data_path() / "applications" / f"{APP_ID}.desktop"
    icon = user_data_path() / "icons/hicolor/256x256/apps" / f"{APP_ID}.png"
    if arguments.remove:
        entry.unlink(missing_ok=True)
        icon.unlink(missing_ok=True)
        print("Solitaire Cabinet is no longer in the desktop's menu.")
        return 0
    for folder in entry.parent, icon.parent:
        folder.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(_FILES / icon.name, icon)
    program = _quoted(str(Path(sys.argv[0]).absolute()))  # a desktop's PATH may lack pipx's folder
    text = (_FILES / entry.name).read_text("utf-8")
    entry.write_text(text.replace("Exec=cabinet", f"Exec={program}"), "utf-8")
    print(f"Solitaire Cabinet is now in the desktop's menu, by {entry}")
    return 0

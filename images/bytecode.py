"""Writes the bytecode of all that the game's start imports, as one file for cabinet-packed.

The image's own Python runs it. A module that it misses is only slower: it is found as usual.
"""

import marshal
import os
import sys
from importlib import import_module
from importlib.machinery import SourceFileLoader

# The game's command, and what it imports late on a board.
_START = """kiosk.commands.cli kiosk.commands.play kiosk.settings.file kiosk.model.errands
    hw.displays.framebuffer hw.sound.cards hw.inputs.nodes urllib.parse"""


def main() -> None:
    os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
    sys.path[0] = "/usr/lib/solitaire-cabinet"
    for name in _START.split():
        import_module(name)
    specs = (getattr(module, "__spec__", None) for module in list(sys.modules.values()))
    packed = {
        spec.name: (
            spec.origin,
            spec.submodule_search_locations,
            marshal.dumps(spec.loader.get_code(spec.name)),
        )
        for spec in specs
        if spec and isinstance(spec.loader, SourceFileLoader)
    }
    marshal.dump(packed, sys.stdout.buffer)


if __name__ == "__main__":
    main()

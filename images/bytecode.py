"""Writes the bytecode of all that the game's start imports, as one file for cabinet-packed.

The image's own Python runs it. A module that it misses is only slower: it is found as usual.
"""

import marshal
import sys
from importlib import import_module
from importlib.machinery import SourceFileLoader

# What the game imports only once it knows that it is on a board.
_LATE = """kiosk.settings.file kiosk.model.machine.root_helper hw.displays.framebuffer
    hw.sound.cards hw.inputs.nodes urllib.parse"""


def main() -> None:
    sys.path[0] = "/usr/lib/solitaire-cabinet"
    from kiosk.commands.cli import import_command

    import_command(None)
    for name in _LATE.split():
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

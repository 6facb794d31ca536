"""Hot keys and typing, for real keyboards only."""

from collections.abc import Set

from hw.events import Event, Named, Typed
from hw.inputs import codes
from hw.inputs.reading import key

CONSOLE = "console"  # with its number, the name of Ctrl+Alt and a function key

_CONSOLES = [*map(key, range(codes.KEY_F1, codes.KEY_F10 + 1))]
_CONTROLS = {key(codes.KEY_LEFTCTRL), key(codes.KEY_RIGHTCTRL)}
_HOT = {key(codes.KEY_F1): "help", key(codes.KEY_F2): "new", key(codes.KEY_F3): "exit"}
_WITH_CONTROL = {"z": "undo", "y": "redo", "p": "pause"}
_TEXT = {key(codes.KEY_SPACE): " ", key(codes.KEY_ENTER): "\n", key(codes.KEY_KPENTER): "\n"}


def _control(held: Set[str]) -> bool:
    return bool(held & _CONTROLS) and key(codes.KEY_RIGHTALT) not in held  # Windows's AltGr


def of_key(switch: str, held: Set[str], takes_text: bool) -> Event | None:
    """What this key does in place of being a button."""
    if switch == key(codes.KEY_UNDO):
        return Named("redo" if _control(held) else "undo")
    if switch in _CONSOLES and _control(held) and key(codes.KEY_LEFTALT) in held:
        return Named(f"{CONSOLE}{_CONSOLES.index(switch) + 1}")
    if switch in _HOT:
        return Named(_HOT[switch])
    return Typed(_TEXT[switch]) if takes_text and switch in _TEXT else None


def of_text(typed: str, held: Set[str]) -> list[Event]:
    if _control(held):
        return [Named(_WITH_CONTROL[each]) for each in typed.lower() if each in _WITH_CONTROL]
    return [Typed(each) for each in typed if each != " "]  # Space is decided as a key

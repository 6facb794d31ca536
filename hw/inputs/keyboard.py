"""Hot keys and typing, for real keyboards only."""

from collections.abc import Set

from hw.events import Event, Named, Typed
from hw.inputs import codes
from hw.inputs.reading import key

CONSOLE = "console"  # Ctrl+Alt+F2 sends the named event "console2", and so on

_CONSOLES = [*map(key, range(codes.KEY_F1, codes.KEY_F10 + 1))]
_CONTROLS = {key(codes.KEY_LEFTCTRL), key(codes.KEY_RIGHTCTRL)}
_HOT = {key(codes.KEY_F1): "help", key(codes.KEY_F2): "new", key(codes.KEY_F3): "exit"}
_HOT[key(codes.KEY_F5)] = "speech"
_WITH_CONTROL = {"z": "undo", "y": "redo", "p": "pause", "n": "new"}
_WITH_SHIFT_TOO = _WITH_CONTROL | {"z": "redo"}
_SHIFTS = {key(codes.KEY_LEFTSHIFT), key(codes.KEY_RIGHTSHIFT)}
_DIGITS = {key(codes.KEY_1 + at): digit for at, digit in enumerate("1234567890")}
_TEXT = {key(codes.KEY_SPACE): " ", key(codes.KEY_ENTER): "\n", key(codes.KEY_KPENTER): "\n"}


def _control(held: Set[str]) -> bool:
    """Return whether Ctrl is held, other than as part of AltGr."""
    # Windows sends AltGr as Ctrl and the right Alt.
    return bool(held & _CONTROLS) and key(codes.KEY_RIGHTALT) not in held


def event_for_key(switch: str, held: Set[str], takes_text: bool) -> Event | None:
    """Return the event for a hot key or a text key, or None if the key acts as a button."""
    if switch == key(codes.KEY_UNDO):
        return Named("redo" if _control(held) else "undo")
    if switch in _CONSOLES and _control(held) and key(codes.KEY_LEFTALT) in held:
        return Named(f"{CONSOLE}{_CONSOLES.index(switch) + 1}")
    if switch in _HOT:
        return Named(_HOT[switch])
    return Typed(_TEXT[switch]) if takes_text and switch in _TEXT else None


def digit_of(pressed: Set[str]) -> str:
    """Return the digit on one of these keys, or "". A French keyboard types it only with Shift."""
    return next((_DIGITS[switch] for switch in pressed if switch in _DIGITS), "")


def events_for_text(typed: str, held: Set[str]) -> list[Event]:
    """Return the events for typed characters, which are hot keys while Ctrl is held."""
    if _control(held):
        names = _WITH_SHIFT_TOO if held & _SHIFTS else _WITH_CONTROL
        return [Named(names[each]) for each in typed.lower() if each in names]
    return [Typed(each) for each in typed if each != " "]  # `event_for_key` handles Space

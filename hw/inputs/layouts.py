"""What each switch of a common device means, until the operator says otherwise."""

from hw.inputs import codes as c
from hw.inputs.description import Description
from hw.inputs.reading import axis, key
from hw.settings import Kind


def _layout(**roles: tuple[int, ...]) -> dict[str, str]:
    return {key(code): role for role, codes in roles.items() for code in codes}


_AXES = {
    axis(code, sign): role
    for codes, roles in [
        ((c.ABS_X, c.ABS_HAT0X), ("left", "right")),
        ((c.ABS_Y, c.ABS_HAT0Y), ("up", "down")),
    ]
    for code in codes
    for sign, role in zip("-+", roles, strict=True)
}
MOUSE = _layout(primary=(c.BTN_LEFT,), secondary=(c.BTN_RIGHT,))
USUAL = MOUSE | _layout(
    up=(c.KEY_UP, c.BTN_DPAD_UP),
    down=(c.KEY_DOWN, c.BTN_DPAD_DOWN),
    left=(c.KEY_LEFT, c.BTN_DPAD_LEFT),
    right=(c.KEY_RIGHT, c.BTN_DPAD_RIGHT),
    primary=(c.KEY_SPACE, c.KEY_ENTER, c.KEY_KPENTER, c.BTN_0, c.BTN_TRIGGER, c.BTN_SOUTH),
    secondary=(c.KEY_ESC, c.BTN_1, c.BTN_THUMB, c.BTN_EAST),
    undo=(c.BTN_THUMB2, c.BTN_WEST),
    hint=(c.BTN_TOP, c.BTN_NORTH),
    coin=(c.BTN_BASE3, c.BTN_SELECT),
    start=(c.BTN_BASE4, c.BTN_START),
    service=(c.BTN_BASE6, c.BTN_MODE),
)
PAD = USUAL | _AXES
GAMEPAD = {key(c.BTN_MODE): ""}  # its Home button is in the player's hand
MAME = _layout(
    primary=(c.KEY_LEFTCTRL,),
    secondary=(c.KEY_LEFTALT,),
    undo=(c.KEY_SPACE,),
    hint=(c.KEY_LEFTSHIFT,),
    start=(c.KEY_1, c.KEY_2),
    coin=(c.KEY_5, c.KEY_6),
    service=(c.KEY_9,),
)


def when_guarded(layout: dict[str, str], pad: Description, said: Kind | None) -> dict[str, str]:
    """The roles of a pad that change where there is a price or a PIN. `said` is the file's kind.

    A player may be holding a gamepad, so it gives no credit and opens no menu. A device with a
    joystick's buttons may as well be an encoder: it keeps its coin, and must ask for the PIN.
    """
    is_gamepad = said == "pad" or c.BTN_SOUTH in pad.keys
    changes = {"coin": "", "service": ""} if is_gamepad else {"service": "unlock"}
    return {switch: changes[role] for switch, role in layout.items() if role in changes}

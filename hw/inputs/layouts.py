"""What each switch of a common device means, until the operator says otherwise."""

from hw.inputs import codes as c
from hw.inputs.description import Description
from hw.inputs.reading import axis, key
from hw.settings import COIN_SWITCHES, Kind


def _layout(**roles: tuple[int, ...]) -> dict[str, str]:
    """Build a table from switch to role, given the key codes of each role."""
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
USUAL |= _layout(  # a television's remote
    primary=(c.KEY_OK, c.KEY_SELECT),
    secondary=(c.KEY_BACK, c.KEY_EXIT),
    undo=(c.KEY_RED,),
    start=(c.KEY_GREEN,),
    hint=(c.KEY_YELLOW,),
)
PAD = USUAL | _AXES
_GAMEPAD = {key(c.BTN_MODE): ""}  # Home does nothing, because it is in the player's hand
# Most pads send BTN_X and BTN_Y for the buttons that an Xbox pad labels so, and those are the
# codes of north and west, crossed. Sony, Nintendo, and pads with no maker's id go by position.
_BY_LABEL = _layout(undo=(c.BTN_NORTH,), hint=(c.BTN_WEST,))
_MAKERS_BY_POSITION = "054c", "057e", "0000", "0001"
MAME = _layout(
    primary=(c.KEY_LEFTCTRL,),
    secondary=(c.KEY_LEFTALT,),
    undo=(c.KEY_SPACE,),
    hint=(c.KEY_LEFTSHIFT,),
    start=(c.KEY_1, c.KEY_2),
    coin=(c.KEY_5, c.KEY_6),
    service=(c.KEY_9,),
)


def usual_for(device: Description, kind: Kind) -> dict[str, str]:
    """Return the default role of each switch that a device has, when treated as this kind."""
    layout = PAD if "pad" in (kind, device.kind) or "joystick" in device.classes else USUAL
    if layout is PAD and is_gamepad(device):
        by_position = device.model.startswith(_MAKERS_BY_POSITION)
        layout = layout | _GAMEPAD | ({} if by_position else _BY_LABEL)
    if kind == "encoder":
        layout = layout | MAME
    own = {*map(key, device.keys), *(axis(code, sign) for code in device.axes for sign in "-+")}
    own -= MOUSE.keys() if kind == "touch" else set()  # these only report the finger
    return {switch: role for switch, role in layout.items() if switch in own}


def is_gamepad(device: Description) -> bool:
    """Return whether a device is a gamepad, rather than a joystick or an arcade encoder.

    An encoder with many buttons uses a gamepad's codes too, after those of a joystick.
    """
    return c.BTN_SOUTH in device.keys and not device.buttons_overflow


def when_guarded(layout: dict[str, str], pad: Description, said: Kind | None) -> dict[str, str]:
    """Return the roles of a pad that change when there is a price or a PIN.

    `said` is the kind that the operator's file gives the device, if any.

    A player may be holding a gamepad, so it gives no credit and opens no menu. A device with a
    joystick's buttons may equally be an encoder, so it keeps its coin switch, and its service
    button asks for the PIN.
    """
    barred = dict.fromkeys((*COIN_SWITCHES, "service"), "")
    changes = barred if said == "pad" or is_gamepad(pad) else {"service": "unlock"}
    return {switch: changes[role] for switch, role in layout.items() if role in changes}

"""The three bars that a table can have, each made from the table's commands by their ids."""

from collections.abc import Sequence
from itertools import accumulate, pairwise

from msgspec.structs import replace
from pygame import Rect

from kiosk.ui.buttons import Button, in_a_row
from kiosk.ui.ega import text
from kiosk.ui.measures import BAR, LARGE

Commands = dict[str, Button]


def full_bar(commands: Commands, stuck: bool, room: Rect) -> list[Button]:
    """Return every command, but for those that give way to Rewind at a dead end."""
    left_out = ["deal", "read"]
    if stuck and "rewind" in commands:
        can_redo = "redo" in commands and commands["redo"].action
        left_out += "movable", "show" if can_redo else "redo"
    return in_a_row([each for each in commands.values() if each.id not in left_out], room)


def short_bar(
    commands: Commands, stuck: bool, third: Button | None, more: Button, room: Rect
) -> list[Button]:
    """Return four buttons. None of them moves, so a second press never meets another one."""
    middle = (commands.get("rewind"), commands["new"]) if stuck else (commands["movable"], third)
    return _in_slots([commands.get("undo"), *middle, more], (5, 7, 4, 4), room)


def simple_bar(commands: Commands, stuck: bool) -> list[Button]:
    """Return a simple table's three buttons, and with speech a fourth. New can lose nothing."""
    middle = commands["new"] if stuck else commands.get("hint") or commands["movable"]
    spoken = [commands["read"]] if "read" in commands else []
    buttons = [commands.get("undo"), middle, *spoken, commands["menu"]]
    row = _in_slots(buttons, [1] * len(buttons), BAR)
    return [
        replace(each, scale=text.fitting(each.label, each.rect.width - 8, LARGE)) for each in row
    ]


def _in_slots(buttons: Sequence[Button | None], shares: Sequence[int], room: Rect) -> list[Button]:
    """Return buttons with words on them, each in its share of the room. A slot may be empty."""
    edges = (room.x + room.width * each // sum(shares) for each in accumulate(shares, initial=0))
    slots = (room.move_to(x=left, width=right - left) for left, right in pairwise(edges))
    return [
        replace(each, rect=slot, icon="") for each, slot in zip(buttons, slots, strict=True) if each
    ]

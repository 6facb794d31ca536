"""A player who presses everything."""

import random
from collections.abc import Iterator, Sequence

from hw.events import HEIGHT, LEFT, RIGHT, WIDTH, Event, Named, Pointer, Typed
from kiosk.screens.table.screen import TableScreen
from kiosk.ui.navigator import Navigator
from kiosk.ui.screen import Screen

KEYS = "start", "undo", "redo", "hint", "pause", "help", "new"

_BUTTONS = [frozenset([LEFT])] * 12 + [frozenset([RIGHT]), frozenset([LEFT, RIGHT])]


def antics(
    screens: Navigator[Screen],
    chance: random.Random,
    keys: Sequence[str] = KEYS,
    avoid: Sequence[str] = (),
) -> Iterator[Event]:
    """Clicks, drags, cancelled drags, keys and typing, for ever. It aims at what is there now."""

    def somewhere() -> tuple[int, int]:
        targets = [each for each in screens.top.targets() if each.id not in avoid]
        if isinstance(screens.top, TableScreen) and chance.random() < 0.85:
            buttons = {each.id for each in screens.top.buttons()}
            targets = [each for each in targets if each.id not in buttons]
        if targets and chance.random() < 0.9:
            return chance.choice(targets).rect.center
        return chance.randrange(WIDTH), chance.randrange(HEIGHT)

    while True:
        luck, held, start = chance.random(), chance.choice(_BUTTONS), somewhere()
        if (target := screens.top.target_at(start)) and target.id in avoid:
            continue
        if luck < 0.03:
            yield Named(chance.choice(keys))
        elif luck < 0.06:
            yield Typed(chance.choice("aZ7 ß'{%\b\n"))
        else:
            yield Pointer(*start, held)
            end = start if luck < 0.7 else somewhere()
            if end != start:
                yield Pointer(*end, held)
            if luck > 0.98:
                yield Named(chance.choice(keys))
            yield Pointer(*end, cancel=0.96 < luck < 0.98)

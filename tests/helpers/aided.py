"""Players with a tremor or with one switch, who make the drivers' gestures in their own way."""

from random import Random

from hw.inputs import codes
from hw.inputs.description import Description
from hw.rig import parts


def clicks_for(move):
    """The targets to choose for a move, when nothing is played at once."""
    match move.split():
        case ["turn"]:
            return ["stock"]
        case ["take", *piles]:
            return piles
        case [source, target, size]:
            return [f"{source}:{size}", target]
    return move.split()


def win_by(choose, cabinet, record):
    """Plays a winning record with `choose`, which is given one target after another."""
    cabinet.model.setup.change(safe_cards="never", single_click=False)
    cabinet.begin(record)
    for number, move in enumerate(record["moves"]):
        if len(cabinet.settle()["record"]["moves"]) == number:
            for target in clicks_for(move):
                if len(cabinet.moves) == number:
                    choose(target)
    cabinet.wait(lambda state: state["screen"] == "won")


class Tremor:
    """A finger that slides up to 45 pixels from where it lands, and often lands twice."""

    def __init__(self, cabinet):
        self.cabinet, self.finger = cabinet, cabinet.plug(parts.TOUCHSCREEN)
        self.chance = Random(7)

    def _near(self, at, reach):
        return [max(each + self.chance.randint(-reach, reach), 0) for each in at]

    def choose(self, target):
        at = self.cabinet.middle(target)
        for _ in range(self.chance.choice([1, 2, 3])):
            self.finger.touch(*self._near(at, 4))
            for _ in range(4):
                self.cabinet.pass_time(self.chance.choice([0.02, 0.1]))
                self.finger.touch(*self._near(at, 45))
            self.finger.lift()
            self.cabinet.pass_time(0.2)
        self.cabinet.pass_time(1)


class OneSwitch:
    """A player who waits for the scan to reach a target, and counts their presses."""

    def __init__(self, cabinet):
        self.cabinet, self.presses = cabinet, 0
        self.switch = cabinet.plug(Description("One switch", {codes.BTN_0}))

    def press(self):
        self.presses += 1
        self.switch.tap(codes.BTN_0)

    def choose(self, target):
        cabinet = self.cabinet
        if cabinet.hub.stick.resting:
            self.press()
        for _ in range(100):
            if (here := cabinet.top.target_at(cabinet.at)) and here.id == target:
                return self.press()
            cabinet.pass_time(1.5)
        raise AssertionError(f"the scan never came to {target}")

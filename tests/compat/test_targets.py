"""Each screen that a script could reach in release a804c44 is reached the same way, with its ids.

A route starts the game with its `flags`, or at the end of its `record`, and takes its legs in turn.
A leg has steps, the `screen` that they lead to, and the `targets` on it. A step is the id of a
target to click, or `right-click`, or `service-button`. The chooser and the keys for a name have
changed, and `upgraded` takes the steps that the changelog gives for them.
"""

import json
import re

import pytest

from tests.compat.support import frozen, ids, reach

ROUTES = json.loads(frozen("routes.json"))
STATE_KEYS = {"screen", "busy", "pointer", "targets", "record", "credits", "hint"}


def upgraded(leg):
    """A game is now played, or its deal of the day, from a page of its own."""
    steps = " ".join(leg["steps"]).replace("games klondike", "games klondike play")
    steps = steps.replace("daily pyramid", "pyramid daily").split() if steps != "daily" else []
    if leg["screen"] == "games":
        return leg | {"steps": steps, "targets": ["pyramid", "klondike", "help", "back"]}
    if leg["screen"] == "name":  # digits are behind `figures`, and English has no umlauts
        return leg | {
            "steps": steps,
            "targets": [each for each in leg["targets"] if not re.fullmatch("key-[^A-Z-]", each)],
        }
    return leg | {"steps": steps}


def start(launch, route, panel, folder):
    flags = [*route.get("flags", ())]
    if "record" in route:
        (folder / "record.json").write_text(json.dumps(route["record"]))
        flags += "--record", folder / "record.json"
    if any("service-button" in leg["steps"] for leg in route["legs"]):
        flags += "--panel", panel.path
    return launch(*flags)


def take(cabinet, panel, step):
    state = cabinet.state
    if step == "service-button":
        panel.tap("service")
    elif step == "right-click":
        cabinet.click(tuple(state["pointer"]), button="right")
    else:
        assert step in ids(state), f"{state['screen']} has no {step}"
        cabinet.click(step)


@pytest.mark.parametrize("name", ROUTES)
def test_a_route_leads_to_the_same_screens_with_at_least_the_same_targets(
    name, launch, panel, tmp_path
):
    cabinet = start(launch, ROUTES[name], panel, tmp_path)
    for leg in map(upgraded, ROUTES[name]["legs"]):
        for step in leg["steps"]:
            take(cabinet, panel, step)
        state = reach(cabinet, leg["screen"], *leg["targets"])
        assert state.keys() >= STATE_KEYS
        assert all(len(target["rect"]) == 4 for target in state["targets"])

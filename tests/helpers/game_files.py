"""Game files that are made up at random."""

import json

from hypothesis import strategies as st

from engine.games import game_named, use_own


def own(text, name="mine"):
    """The game of an owner's file."""
    use_own({name: lambda: text if isinstance(text, bytes) else text.encode()})
    return game_named(name)


def toml(keys):
    return "".join(f"{key} = {json.dumps(value)}\n" for key, value in keys.items())


@st.composite
def game_files(draw, most_columns=18, most_reserve=16, most_cells=8):
    """The text of a game file that breaks no rule."""

    def one_of(*choices):
        return draw(st.sampled_from(choices))

    home = one_of("foundations", "aces", "card", "suits", "hole")
    packs = 1 if home in ("card", "hole") else one_of(1, 1, 2)
    cells, left = draw(st.integers(0, most_cells)), 48 * packs
    filled, count = draw(st.integers(0, cells)), draw(st.integers(1, most_columns))
    reserve = [1] * draw(st.integers(0, most_reserve))
    sizes = [1] * count + reserve
    for at in draw(st.lists(st.integers(0, len(sizes) - 1), max_size=left - sum(sizes) - filled)):
        sizes[at] += 1
    columns, reserve = sizes[:count], sizes[count:]
    keys = {"home": home, "packs": packs, "cells": cells, "filled": filled}
    keys |= {"columns": columns, "reserve": reserve, "draw": one_of(1, 2, 3, 9)}
    keys["hidden"] = [draw(st.integers(0, size - 1)) for size in columns]
    keys["build"] = one_of("alternate", "colour", "suit", "rank", "none")
    keys["lift"] = one_of("one", "run", "suit", "any")
    keys["space"] = one_of("any", "king", "none", *["reserve"] * bool(reserve))
    keys["take_back"] = home in ("foundations", "aces") and one_of(False, True)
    if home != "hole":
        keys |= {"stock": one_of("waste", "columns"), "passes": one_of(1, 0, 2)}
    return toml(keys)

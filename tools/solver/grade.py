"""Writes the graded lists of winnable deals, and a first game's daily list if it has none."""

from argparse import ArgumentParser
from pathlib import Path

from engine.games import CODED
from tools.solver.finding import UNGRADED, Lists, find, find_wins
from tools.solver.variants import VARIANTS, add_names

LISTS = Path(__file__).parents[2] / "kiosk" / "model" / "play" / "deals"
_EACH, _EACH_OF_A_FILE = 500, 100
_FEWER = {
    "calculation": 200,  # still enough for a year of daily deals
    "spider-suits-2": 100,
    "spider-suits-4": 100,
}


def _text(lists: Lists) -> str:
    return "".join(" ".join([grade, *map(str, deals)]) + "\n" for grade, deals in lists.items())


def write_daily(path: Path, lists: Lists) -> bool:
    """False if there is one already: cabinets of different versions must agree for ever."""
    path.parent.mkdir(exist_ok=True)
    try:
        with path.open("x") as file:
            file.write(_text({grade: lists[grade] for grade in ("easy", "medium")}))
    except FileExistsError:
        return False
    return True


def main(arguments: list[str] | None = None) -> None:
    parser = ArgumentParser(description=__doc__)
    add_names(parser)
    parser.add_argument("--each", type=int, help=f"deals of each grade, instead of {_EACH}")
    parser.add_argument("--into", type=Path, default=LISTS)
    args = parser.parse_args(arguments)
    if args.each is not None and args.each < 1:
        parser.error("--each is at least 1")
    args.into.mkdir(parents=True, exist_ok=True)
    for name in args.names:
        game = VARIANTS[name]
        each = args.each or _FEWER.get(name, _EACH if game.name in CODED else _EACH_OF_A_FILE)
        if name in UNGRADED:
            wins = find_wins(game, each)
            lines = (f"{deal},{','.join(map(str, line))}\n" for deal, line in wins.items())
            (args.into / "wins").mkdir(exist_ok=True)
            (args.into / "wins" / f"{name}.txt").write_text("".join(lines))
        lists = {"ungraded": [*wins]} if name in UNGRADED else find(game, each)
        (args.into / f"{name}.txt").write_text(_text(lists))
        reach = ", ".join(
            f"{len(deals)} {grade} up to deal {max(deals, default=0)}"
            for grade, deals in lists.items()
        )
        print(f"{name}: {reach}", flush=True)
        if name in CODED and not write_daily(args.into / "daily" / f"{name}.txt", lists):
            print(f"{name}: the daily list exists, and is never overwritten", flush=True)


if __name__ == "__main__":
    main()

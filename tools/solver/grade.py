"""Writes the graded lists of winnable deals, and the daily list of a game that has none yet."""

from argparse import ArgumentParser
from pathlib import Path

from tools.solver.finding import Lists, find
from tools.solver.variants import VARIANTS, add_names

LISTS = Path(__file__).parents[2] / "kiosk" / "model" / "play" / "deals"
_EACH = 500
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
        lists = find(game, args.each or _FEWER.get(name, _EACH))
        (args.into / f"{name}.txt").write_text(_text(lists))
        reach = ", ".join(f"{grade} up to deal {deals[-1]}" for grade, deals in lists.items())
        print(f"{name}: {reach}", flush=True)
        if not game.variant and not write_daily(args.into / "daily" / f"{name}.txt", lists):
            print(f"{name}: the daily list exists, and is never overwritten", flush=True)


if __name__ == "__main__":
    main()

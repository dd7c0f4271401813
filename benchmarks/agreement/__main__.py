import argparse
from importlib import import_module
from pathlib import Path

DIMENSIONS = ("textuality", "adequacy", "competitiveness")


def main() -> None:
    parser = argparse.ArgumentParser(description="Agreement of the embedded judges with every labelled set.")
    parser.add_argument("--data", type=Path, default=Path("../shared/data"))
    parser.add_argument("--only", choices=DIMENSIONS)
    args = parser.parse_args()
    if not args.data.is_dir():
        parser.error(f"{args.data}: no such folder")
    print("| Measure | Set | Paper | Prototype | Target | crowdjudge | 95% interval | Reached |")
    print("|---|---|---|---|---|---|---|---|")
    for dimension in [args.only] if args.only else DIMENSIONS:
        for row in import_module(f"benchmarks.agreement.{dimension}").rows(args.data):
            figures = ["" if one is None else f"{one:.2f}" for one in (row.paper, row.prototype, row.target)]
            interval = "{:.2f} to {:.2f}".format(*row.interval) if row.interval else ""
            cells = (
                row.measure,
                row.data,
                *figures,
                f"{row.value:.3f}",
                interval,
                "yes" if row.reached else "no",
            )
            print(f"| {' | '.join(cells)} |", flush=True)


main()

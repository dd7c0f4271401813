"""What screening sets aside in real testers' work, how well it matches known issues, and its speed."""

import argparse
import random
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

from crowdjudge.agents.screening.screen import screen
from crowdjudge.domain.campaign import Campaign
from crowdjudge.domain.trees import Point
from crowdjudge.tools.readers import read_campaign, read_points, read_table

KINDS = ("template", "junk", "padding", "suggestion", "instruction", "repeat", "copy")
Sets = dict[str, tuple[Campaign, list[Point]]]


def read_sets(data: Path) -> Iterator[tuple[str, tuple[Campaign, list[Point]]]]:
    for folder in sorted(data.glob("campaigns/*")):
        yield folder.name, (read_campaign([folder / "reports"]), read_points(next(folder.glob("*points.*"))))
    for path in sorted(data.glob("mapping/**/cases.csv")):
        yield path.parent.name, (read_campaign([path]), read_points(path.with_name("requirements.csv")))
    for path in sorted(data.glob("duplicates/**/defects.csv")):
        yield path.parent.name, (read_campaign([path]), [])
    yield "forms", (read_campaign(sorted(data.glob("forms/*.[cx]*"))), [])


def findings(sets: Sets) -> None:
    print(f"| Set | Rows | {' | '.join(KINDS)} | CPU s |\n{'|---' * (len(KINDS) + 3)}|")
    for name, (campaign, points) in sets.items():
        start = time.process_time()
        found = Counter(flag.kind for flag in screen(campaign, points).flags)
        cells = (name, len(campaign.items), *(found[kind] for kind in KINDS))
        print(f"| {' | '.join(map(str, cells))} | {time.process_time() - start:.2f} |")


def against_labels(campaign: Campaign, points: list[Point], labels: dict[str, dict[str, str]]) -> None:
    screening, bugs = screen(campaign, points), defaultdict(list)
    for kind in sorted({label["kind"] for label in labels.values()}):
        rows = [item for item in campaign.defects if labels[item.id]["kind"] == kind]
        print(f"labelled {kind}: {dict(Counter(screening.status(item.key) for item in rows))}")
    for item in campaign.defects:
        bugs[labels[item.id]["cluster"].split(";")[0]].append(item)
    common = [reports for reports in bugs.values() if len(reports) >= 3]
    right = wrong = 0
    for issue, *others in common:
        statuses = screen(campaign, points, known=[issue.headline]).statuses
        known = {key for key, status in statuses.items() if status == "known"} - {issue.key}
        right += len(known & {item.key for item in others})
        wrong += len(known - {item.key for item in others})
    total = sum(len(reports) - 1 for reports in common)
    print(f"{len(common)} known issues, each a report's title: {right} of {total} found, {wrong} wrongly")


def speed(sets: Sets, size: int) -> None:
    """Real rows in both languages, crossed and given random words, so that no two are the same."""
    draw, sources = random.Random(0), [sets["ledger"], sets["notes-en"]]
    chinese = [char for item in sources[0][0].items for char in item.title]
    english = [f" {word}" for item in sources[1][0].items for word in item.steps.split()]

    def varied(text: str, language: int) -> str:
        return text + "".join(draw.choices((chinese, english)[language], k=4))

    items = []
    for number in range(size):
        language = number // 60 % 2
        item, other = draw.sample(sources[language][0].items, 2)
        texts = {"title": item.title, "steps": other.steps, "expected": item.expected, "actual": item.actual}
        fields = {name: varied(text, language) for name, text in texts.items()}
        filing = {"tester": str(number // 60), "kind": "case" if number % 6 else "defect"}
        items.append(item.model_copy(update=fields | filing))
    points = [
        Point(id=str(n), text=varied(draw.choice(sources[n % 2][1]).text, n % 2)) for n in range(size // 120)
    ]
    campaign, start = Campaign.of(items), time.process_time()
    screen(campaign, points)
    print(f"{size} rows, {size // 60} testers, {len(points)} points: {time.process_time() - start:.1f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, default=Path("../shared/data"))
    data = parser.parse_args().data
    if not data.is_dir():
        parser.error(f"{data}: no such folder")
    sets = dict(read_sets(data))
    findings(sets)
    against_labels(
        *sets["video"], {row["id"]: row for row in read_table(data / "campaigns/video/gold/clusters.csv")}
    )
    for size in (30_000, 120_000):
        speed(sets, size)


if __name__ == "__main__":
    main()

"""A custom agent: credit for cases that try wrong input or a limit, not only the happy path.

Add it in crowdjudge.toml with `agents = ["negative_testing.py:negative_testing"]`, or run this file.
"""

import re
from pathlib import Path

from crowdjudge import Desk, Score, assess

SIGNS = re.compile(
    r"\b(invalid|wrong|empty|blank|too (long|short|many)|exceed\w*|limit|max\w*|min(imum)?|zero|negative)\b"
    r"|错误|无效|非法|为空|超过|超长|最大|最小|边界",
    re.IGNORECASE,
)
ENOUGH = 3


def negative_testing(desk: Desk) -> dict[str, Score]:
    scores = {}
    for tester, items in desk.reports.items():
        found = [
            one.headline for one in items if one.kind == "case" and SIGNS.search(f"{one.title} {one.data}")
        ]
        advice = "" if len(found) >= ENOUGH else " Also try empty, wrong and extreme input."
        feedback = f"Negative or boundary cases: {'; '.join(found) or 'none'}.{advice}"
        scores[tester] = Score(value=100 * min(1, len(found) / ENOUGH), feedback=feedback)
    return scores


if __name__ == "__main__":
    campaign = Path(__file__).parent / "campaign"
    for one in assess(
        campaign / "reports", campaign / "requirements.md", agents=[negative_testing]
    ).standings:
        print(one.rank, one.tester, one.overall, one.dimensions)

"""Finding the steps in a cell, and the numbers that the tester gave them."""

import re
import unicodedata
from functools import lru_cache

from crowdjudge.agents.textuality.embedded.passage import Passage, read

_LEADING = re.compile(
    r"(?:step ?|步骤|第)(\d\d?|[一二三四五六七八九十])步?[.、:：)]?"
    r"|[(（]?(\d\d?)(?:[.．:：,， -](?!\d)|[、)）])"
    r"|([①-⑳])",
    re.IGNORECASE,
)
_INLINE = re.compile(
    r"([\d①-⑳](?<![\d.].)\d?)(?:[.．](?!\d)|[、)）]|(?<=[①-⑳])|(?:(?<=tep \d)|(?<=步骤\d))[:：])(?=.)"
)


@lru_cache(maxsize=1024)
def split_steps(text: str) -> tuple[tuple[int, ...], tuple[Passage, ...]]:
    """The numbers, and the steps without them. Without numbers, each line is a step."""
    lines = [_unnumber(line.strip()) for line in text.splitlines()]
    leading = {number for number, _ in lines}
    numbers: list[int] = []
    steps: list[list[str]] = []
    for number, line in lines:
        if number is not None:
            numbers.append(number)
        if number is not None or not numbers:
            steps.append([])
        start, inline = 0, list(_INLINE.finditer(line))
        for marker in inline:
            # Within a line a number may be a value, so it counts only as the next of a sequence.
            following = numbers[-1] + 1 if numbers else 1
            in_sequence = numbers or len(inline) > 1 or following + 1 in leading
            if in_sequence and _value(marker[1]) == following and following not in leading:
                numbers.append(following)
                steps[-1].append(line[start : marker.start()].rstrip(" (（"))
                steps.append([])
                start = marker.end()
        steps[-1].append(line[start:])
    passages = [read("\n".join(step).strip()) for step in steps]
    return tuple(numbers), tuple([step for step in passages if step.given])


def _unnumber(line: str) -> tuple[int | None, str]:
    if marker := _LEADING.match(line):
        return _value(marker[1] or marker[2] or marker[3]), line[marker.end() :]
    return None, line


def _value(figure: str) -> int:
    return int(figure if figure.isdecimal() else unicodedata.numeric(figure[0]))

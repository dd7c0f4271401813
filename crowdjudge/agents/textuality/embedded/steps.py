"""Finding the steps in a cell, and the numbers that the tester gave them."""

import re
import unicodedata

_MARKER = re.compile(
    r"(?P<line>^[ \t]*)?(?:"
    r"(?:step ?|步骤|第)(?P<named>\d\d?|[一二三四五六七八九十])步?[.、:：)]?"
    r"|(?P<circled>[①-⑳])"
    r"|[(（]?(?<![\d.])(?P<plain>\d\d?)(?:[.．:：](?!\d)|[、)）]|(?(line)[ \-,，](?!\d)|(?!)))"
    r")",
    re.IGNORECASE | re.MULTILINE,
)


def split_steps(text: str) -> tuple[list[int], list[str]]:
    """The numbers, and the steps without them. Without numbers, each line is a step."""
    found = [(marker, _number(marker)) for marker in _MARKER.finditer(text)]
    leading = {number for marker, number in found if marker["line"] is not None}
    numbers: list[int] = []
    steps, start = [], 0
    for marker, number in found:
        # Within a line a number may be a value, so it counts only as the next in the sequence.
        follows = number == (numbers[-1] + 1 if numbers else 1) and number not in leading and len(found) > 1
        if marker["line"] is not None or follows:
            numbers.append(number)
            steps.append(text[start : marker.start()])
            start = marker.end()
    steps = [*steps, text[start:]] if numbers else text.splitlines()
    return numbers, [step for step in map(str.strip, steps) if step]


def _number(marker: re.Match[str]) -> int:
    figure = marker["plain"] or marker["named"] or marker["circled"]
    return int(figure if figure.isdecimal() else unicodedata.numeric(figure))

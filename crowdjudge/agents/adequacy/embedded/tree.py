"""From a requirement document to its functional points."""

import re

from crowdjudge.domain.trees import Point

_NUMBERED = re.compile(r"[\s#]*(\d+(?:\.\d+)*)\.?\s+(.+)")


class EmbeddedTreeBuilder:
    def build(self, document: str) -> list[Point]:
        lines = {match[1]: match[2] for line in document.splitlines() if (match := _NUMBERED.match(line))}
        return [
            Point(id=id, text=text, path=tuple(lines[up] for up in lines if id.startswith(f"{up}.")))
            for id, text in lines.items()
            if not any(other.startswith(f"{id}.") for other in lines)
        ]

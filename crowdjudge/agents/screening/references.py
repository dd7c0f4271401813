"""What the organiser may add: the blank form, and the issues that are already known."""

from pathlib import Path

from crowdjudge.domain.campaign import Item
from crowdjudge.tools.readers import read_campaign, read_text


def read_form(path: Path) -> list[Item]:
    return read_campaign([path]).items


def read_known(path: Path) -> list[str]:
    return [line for line in map(str.strip, read_text(path).splitlines()) if line]

"""Prompt templates, the rubric, header synonyms and word lists, as data files."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

FOLDER = Path(__file__).parent


@cache
def data(name: str) -> dict[str, Any]:
    """A TOML file of this folder, such as `words/actions`."""
    return tomllib.loads((FOLDER / f"{name}.toml").read_text(encoding="utf-8"))

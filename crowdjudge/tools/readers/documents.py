"""Requirement documents as Markdown-like text."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from crowdjudge.tools.readers.files import read_text

if TYPE_CHECKING:
    from langchain_core.documents import Document


def read_requirements(path: Path) -> str:
    return read_text(path)


def documents_text(documents: Iterable["Document"]) -> str:
    return "\n\n".join(document.page_content for document in documents)

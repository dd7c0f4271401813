"""Prompt templates: a user's own folder first, then the built-in ones."""

from pathlib import Path
from typing import Any

from crowdjudge import prompts
from crowdjudge.domain.errors import InputError

BUILT_IN = prompts.FOLDER / "templates"


def render(folder: Path | None, name: str, values: dict[str, Any]) -> str:
    import jinja2

    if folder and not folder.is_dir():
        raise InputError(f"prompts: {folder} is not a folder")
    loader = jinja2.FileSystemLoader([*filter(None, [folder]), BUILT_IN], encoding="utf-8-sig")
    environment = jinja2.Environment(
        loader=loader, undefined=jinja2.StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    try:
        return environment.get_template(f"{name}.md").render(values).strip()
    except (jinja2.TemplateError, UnicodeDecodeError) as error:
        raise InputError(f"{(folder or BUILT_IN) / name}.md: {type(error).__name__}: {error}") from None

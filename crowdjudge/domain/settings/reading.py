"""Settings for reading reports."""

from typing import Literal

from pydantic import Field, PositiveInt

from crowdjudge.domain.base import Model
from crowdjudge.domain.campaign import Content, Kind

Column = Literal["id", Content, "case", "date", "attachments", "tester", "kind", "step_number", "ignore"]


class Limits(Model):
    """A file past a limit is not read."""

    file_mb: PositiveInt = Field(200, description="The size of one report or document.")
    unpacked_mb: PositiveInt = Field(500, description="What a zip, a workbook or a docx unpacks to.")
    rows: PositiveInt = Field(500_000, description="Filled rows in one sheet.")
    cells: PositiveInt = Field(20_000_000, description="Rows times columns in one file.")
    cell_characters: PositiveInt = Field(100_000, description="The length of one cell.")
    picture_mb: PositiveInt = Field(5, description="One screenshot; a larger one keeps only its name.")
    pictures_mb: PositiveInt = Field(200, description="All screenshots, shared evenly among testers.")


class Reading(Model):
    """How to read what the readers cannot work out alone."""

    columns: dict[str, Column] = Field({}, description="What a header means, as `Header = 'field'`.")
    kinds: dict[str, Kind | Literal["ignore"]] = Field(
        {}, description="What a sheet or a file holds, by its name or a pattern such as `extra/*`."
    )
    tester_from: Literal["auto", "file", "folder", "sheet", "column"] = Field(
        "auto", description="What names the tester."
    )
    testers: dict[str, str] = Field(
        {}, description="The tester for a name as it was read, or for a file or a pattern of files."
    )
    limits: Limits = Limits()

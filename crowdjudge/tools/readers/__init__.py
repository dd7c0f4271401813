"""Reports, requirements and tables, as people really save them."""

from crowdjudge.tools.readers.campaign import read_campaign, read_form
from crowdjudge.tools.readers.documents import documents_text, read_requirements
from crowdjudge.tools.readers.files import read_text
from crowdjudge.tools.readers.tables import is_table, read_points, read_table

__all__ = [
    "documents_text",
    "is_table",
    "read_campaign",
    "read_form",
    "read_points",
    "read_requirements",
    "read_table",
    "read_text",
]

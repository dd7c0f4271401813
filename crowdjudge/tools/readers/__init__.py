"""Reports, requirements and tables, as people really save them."""

from crowdjudge.tools.readers.campaign import read_campaign
from crowdjudge.tools.readers.documents import documents_text, read_requirements
from crowdjudge.tools.readers.files import read_text
from crowdjudge.tools.readers.tables import read_points, read_table

__all__ = ["documents_text", "read_campaign", "read_points", "read_requirements", "read_table", "read_text"]

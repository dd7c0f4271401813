"""The requirement tree and the mapping of cases, with no model."""

from crowdjudge.agents.adequacy.embedded.mapper import EmbeddedMapper, shortlist
from crowdjudge.agents.adequacy.embedded.tree import EmbeddedTreeBuilder

__all__ = ["EmbeddedMapper", "EmbeddedTreeBuilder", "shortlist"]

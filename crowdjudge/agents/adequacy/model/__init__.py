"""A model builds the requirement tree and maps cases to it."""

from crowdjudge.agents.adequacy.model.mapper import ModelMapper
from crowdjudge.agents.adequacy.model.tree import ModelTreeBuilder

__all__ = ["ModelMapper", "ModelTreeBuilder"]

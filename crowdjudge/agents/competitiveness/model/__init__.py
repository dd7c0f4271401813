"""A model clusters defects into bugs."""

from crowdjudge.agents.competitiveness.model.clusterer import ModelClusterer

__all__ = ["ModelClusterer"]

"""The embedded clusterer: no model, no download."""

from crowdjudge.agents.competitiveness.embedded.clusterer import EmbeddedClusterer, neighbourhoods

__all__ = ["EmbeddedClusterer", "neighbourhoods"]

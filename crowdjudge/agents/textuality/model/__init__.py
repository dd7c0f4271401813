"""Models as the judges and the arbiter of writing."""

from crowdjudge.agents.textuality.model.arbiter import ModelArbiter
from crowdjudge.agents.textuality.model.checker import ModelChecker

__all__ = ["ModelArbiter", "ModelChecker"]

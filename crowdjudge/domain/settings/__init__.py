"""Everything in `crowdjudge.toml`."""

from pathlib import Path

from pydantic import Field

from crowdjudge.domain.settings.models import Models, Roles
from crowdjudge.domain.settings.reading import Reading
from crowdjudge.domain.settings.scoring import Scoring


class Settings(Scoring, Models):
    reading: Reading = Reading()
    rubric: Path | None = Field(None, description="A rubric file to use in place of the built-in one.")
    prompts: Path | None = Field(None, description="A folder of templates that replace the built-in ones.")
    form: Path | None = Field(None, description="The blank form; its sample rows earn nothing.")
    known_issues: Path | None = Field(None, description="Bugs known beforehand; they earn no rarity.")
    agents: list[str] = Field([], description="Custom agents, each as `module:name` or `file.py:name`.")
    without: list[str] = Field([], description="Built-in agents to drop.")
    profiles: dict[str, Roles] = Field({}, description="Sets of judges that a caller may choose by name.")

    @property
    def scoring(self) -> Scoring:
        """Without addresses or paths, so that it may go into state and results."""
        return Scoring(**{name: getattr(self, name) for name in Scoring.model_fields})

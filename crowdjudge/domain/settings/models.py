"""Which model fills which role, and where it is served."""

from typing import Literal

from pydantic import Field

from crowdjudge.domain.base import Model

EMBEDDED = "embedded"
RoleName = Literal["judge_a", "judge_b", "arbiter", "analyst"]


class Provider(Model):
    """An OpenAI-compatible endpoint."""

    base_url: str | None = None
    key_env: str = "OPENAI_API_KEY"
    concurrency: int = Field(8, ge=1)


class Role(Model):
    model: str = Field(min_length=1, description=f"A model's name, or `{EMBEDDED}` for the built-in judge.")
    provider: str = "default"
    temperature: float | None = 0.1
    top_p: float | None = 0.9


class Roles(Model):
    """With none set, the embedded judges do everything."""

    judge_a: Role | None = None
    judge_b: Role | None = None
    arbiter: Role | None = Field(None, description="Rules on disputes; by default the first model.")
    analyst: Role | None = Field(None, description="Builds trees, maps and clusters; by default the arbiter.")


class Budget(Model):
    """The most that one run may spend."""

    requests: int | None = Field(None, ge=0)


class Models(Model):
    """The settings that the gateway reads."""

    providers: dict[str, Provider] = {}
    roles: Roles = Roles()
    budget: Budget = Budget()

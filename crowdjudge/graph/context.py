"""What a caller may choose for one run."""

from pydantic import BaseModel, Field, NonNegativeFloat


class Context(BaseModel):
    profile: str | None = Field(None, description="One of the operator's judge profiles.")
    weights: dict[str, NonNegativeFloat] | None = Field(None, description="By dimension; 1 where not given.")

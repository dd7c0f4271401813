"""What a caller may choose for one run."""

from typing import Annotated

from pydantic import BaseModel, Field

Weight = Annotated[float, Field(ge=0, le=1e9, allow_inf_nan=False)]


class Context(BaseModel):
    profile: str | None = Field(None, description="One of the operator's judge profiles.")
    weights: dict[str, Weight] | None = Field(None, description="By dimension; 1 where not given.")
